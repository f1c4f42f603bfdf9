// Diagnostics as a compiler prints them.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "cli/terminal.h"
#include "model/utf8.h"

namespace soloist::cli {
namespace {

constexpr std::size_t kNotesShownPerCode = 3;
constexpr std::size_t kFaultsShownPerCode = 25;
constexpr std::size_t kExcerptWidth = 110;
constexpr std::size_t kExcerptLead = 40;

/// Empty if the file cannot be read again as UTF-8.
std::string lineAt(const Location& where) {
  std::error_code ignored;
  if (!where.file || where.line <= 0 || !std::filesystem::is_regular_file(*where.file, ignored)) return {};
  std::ifstream in(*where.file, std::ios::binary);
  std::string line;
  for (int number = 0; number < where.line; ++number) {
    if (!std::getline(in, line)) return {};
  }
  return line.find('\0') == std::string::npos ? line : "";
}

/// The text without its first `count` characters.
std::string_view after(std::string_view text, std::size_t count) {
  return {std::ranges::find_if(text, [&](char byte) { return startsCharacter(byte) && count-- == 0; }), text.end()};
}

void printExcerpt(const Location& where) {
  const std::string line = lineAt(where);
  if (line.empty()) return;
  const std::size_t length = countCharacters(line);
  const std::size_t column = std::min(length, static_cast<std::size_t>(std::max(where.column - 1, 0)));
  const std::size_t first = length > kExcerptWidth && column > kExcerptLead ? column - kExcerptLead : 0;
  const std::string_view shown = after(line, first), beyond = after(shown, kExcerptWidth);
  std::string excerpt = first > 0 ? "..." : "";
  const std::size_t caret = excerpt.size() + column - first;
  excerpt.append(shown.begin(), beyond.begin()).append(beyond.empty() ? "" : "...");
  fmt::print(stderr, "{:>5} | {}\n", where.line, printable(excerpt));
  if (where.column > 0) fmt::print(stderr, "      | {:>{}}\n", "^", caret + 1);
}

std::string placeOf(const Location& where) {
  return styled((where.file ? toString(where) : "soloist") + ":", Style::Bold, stderr);
}

void printOne(const Diagnostic& diagnostic) {
  const Style style = diagnostic.severity == Severity::Error     ? Style::Bad
                      : diagnostic.severity == Severity::Warning ? Style::Doubtful
                                                                 : Style::Faint;
  fmt::print(stderr, "{} {} {} [{}]\n", placeOf(diagnostic.where),
             styled(std::string(toString(diagnostic.severity)) + ":", style, stderr), printable(diagnostic.text),
             diagnostic.code);
  if (diagnostic.severity != Severity::Note) printExcerpt(diagnostic.where);
  if (!diagnostic.witness.empty()) fmt::print(stderr, "        for example: {}\n", listValues(diagnostic.witness));
  for (const auto& [where, text] : diagnostic.related) {
    fmt::print(stderr, "        {}{}\n", where.file ? placeOf(where) + " " : "", printable(text));
  }
}

}  // namespace

void printDiagnostics(const std::vector<Diagnostic>& diagnostics, std::string_view command) {
  // The gravest come last, where the eye lands.
  for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
    const std::size_t shown = severity == Severity::Note ? kNotesShownPerCode : kFaultsShownPerCode;
    std::map<std::string, std::size_t> counts;
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity == severity && ++counts[diagnostic.code] <= shown) printOne(diagnostic);
    }
    for (const auto& [code, count] : counts) {
      if (count <= shown) continue;
      fmt::print(stderr, "... and {} [{}]; 'soloist {} --json' lists all\n",
                 counted(count - shown, std::string("more ") + toString(severity)), code, command);
    }
  }
}

}  // namespace soloist::cli
