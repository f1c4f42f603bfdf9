#include "parser/text/line.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/spelling.h"
#include "model/utf8.h"
#include "parser/resolve/wording.h"

namespace soloist::text {
namespace {

/// Text pasted from a web page is often indented with no-break spaces.
std::string_view withoutBlanks(std::string_view text) {
  constexpr std::string_view kNoBreak = "\xC2\xA0";
  for (;;) {
    const std::string_view trimmed = resolver::trim(text);
    if (trimmed.empty()) return text.substr(0, 0);
    if (!trimmed.starts_with(kNoBreak) && !trimmed.ends_with(kNoBreak)) return trimmed;
    text = trimmed.substr(trimmed.starts_with(kNoBreak) ? kNoBreak.size() : 0, trimmed.size() - kNoBreak.size());
  }
}

Line partOf(std::string_view whole, Location start, std::string_view part) {
  part = withoutBlanks(part);
  if (start.column > 0) start.column += static_cast<int>(countCharacters({whole.data(), part.data()}));
  return {std::string(part), std::move(start)};
}

}  // namespace

Line Line::narrowed(std::string_view part) const { return part.empty() ? Line{"", where} : partOf(text, where, part); }

std::string Line::keyword() const { return folded(leadingWord(text)); }

Lines splitLines(std::string_view text, const Location& file) {
  Lines lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    if (!withoutBlanks(whole).empty()) lines.push_back(partOf(whole, file.at(number, 1), whole));
    text.remove_prefix(std::min(text.size(), whole.size() + 1));
  }
  return lines;
}

std::string_view leadingWord(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && resolver::isWordByte(text[size]) && !text.substr(size).starts_with("\xC2\xA0")) ++size;
  return text.substr(0, size);
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view whole = text.substr(0, text.find_first_of(separators));
    if (const std::string_view part = resolver::trim(whole); !part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(text.size(), whole.size() + 1));
  }
  return parts;
}

std::string takeBetween(std::string& text, std::string_view open, std::string_view close) {
  const std::size_t first = text.find(open);
  const std::size_t last = first == std::string::npos ? first : text.find(close, first + open.size());
  if (last == std::string::npos) return "";
  std::string inside = resolver::oneLine(text.substr(first + open.size(), last - first - open.size()));
  text = resolver::oneLine(text.erase(first, last + close.size() - first));
  return inside;
}

void warnNotUnderstood(const Line& line, std::string_view diagramKind, Diagnostics& diagnostics) {
  diagnostics.warning("not-read", line.where,
                      fmt::format("this line is not understood as part of a {}, so it is left out", diagramKind));
}

}  // namespace soloist::text
