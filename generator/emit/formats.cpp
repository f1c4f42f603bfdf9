#include "generator/emit/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "model/spelling.h"
#include "suite/suite_file.h"

namespace soloist::emit {
namespace {

constexpr std::size_t kBytesAroundChange = 40;

/// One test's lines that are not blank, without their indentation.
struct Passage {
  std::string id;
  std::vector<std::string_view> lines;

  [[nodiscard]] std::string title() const { return std::string(lines.empty() ? "" : lines.front()); }
};

std::vector<Passage> passagesOf(const Format& format, std::string_view text) {
  std::vector<Passage> passages;
  bool inside = false;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ')));
    if (line.starts_with(format.opening)) {
      line.remove_prefix(format.opening.size());
      passages.push_back({std::string(line.substr(0, line.find(' '))), {}});
      inside = true;
    } else if (line.starts_with(format.closing)) {
      inside = false;
    } else if (inside && !line.empty()) {
      passages.back().lines.push_back(line);
    }
  }
  return passages;
}

/// The whole words of `line` that are near the byte `at`.
std::string wordsAround(std::string_view line, std::size_t at) {
  const std::size_t begin = at > 2 * kBytesAroundChange ? line.rfind(' ', at - kBytesAroundChange) + 1 : 0;
  const std::size_t end = line.find(' ', at + kBytesAroundChange);
  return fmt::format("{}{}{}", begin > 0 ? "... " : "", line.substr(begin, end - begin),
                     end < line.size() ? " ..." : "");
}

std::string firstDifference(const Passage& before, const Passage& after) {
  const auto [was, now] = std::ranges::mismatch(before.lines, after.lines);
  if (was == before.lines.end()) return "added: " + wordsAround(*now, 0);
  if (now == after.lines.end()) return "removed: " + wordsAround(*was, 0);
  if (after.lines.size() > before.lines.size() && std::find(now, after.lines.end(), *was) != after.lines.end()) {
    return "added: " + wordsAround(*now, 0);
  }
  if (before.lines.size() > after.lines.size() && std::find(was, before.lines.end(), *now) != before.lines.end()) {
    return "removed: " + wordsAround(*was, 0);
  }
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(*was, *now).in1 - was->begin());
  return fmt::format("{}  ->  {}", wordsAround(*was, at), wordsAround(*now, at));
}

}  // namespace

std::span<const Format> formats() {
  static constexpr std::array kFormats{
      Format{"json", ".json", suiteToJson},
      Format{"gtest", ".cpp", toGoogleTest, "// Test ", "}  // namespace"},
      Format{"gherkin", ".feature", toGherkin, "@", "Rule:"},
      Format{"markdown", ".md", toMarkdown, "### ", "## "},
  };
  return kFormats;
}

const Format& formatOfFile(const std::filesystem::path& file) {
  std::string extension = folded(file.extension().string());
  if (extension == ".cc" || extension == ".cxx") extension = ".cpp";
  if (extension == ".markdown") extension = ".md";
  const std::span all = formats();
  const auto found = std::ranges::find(all, extension, &Format::extension);
  return found != all.end() ? *found : all.front();
}

std::vector<TestChange> changesInText(const Format& format, std::string_view before, std::string_view after) {
  std::map<std::string, Passage> earlier;
  for (const Passage& passage : passagesOf(format, before)) earlier.emplace(passage.id, passage);
  std::vector<TestChange> changes;
  for (const Passage& now : passagesOf(format, after)) {
    const auto was = earlier.extract(now.id);
    if (was.empty()) {
      changes.push_back({TestChange::Kind::New, now.id, now.title()});
    } else if (was.mapped().lines != now.lines) {
      changes.push_back({TestChange::Kind::Changed, now.id, firstDifference(was.mapped(), now)});
    }
  }
  for (const auto& [id, was] : earlier) changes.push_back({TestChange::Kind::Gone, id, was.title()});
  return changes;
}

}  // namespace soloist::emit
