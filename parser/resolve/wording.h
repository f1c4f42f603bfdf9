// Small jobs on the texts that people type into diagrams.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace soloist::resolver {

[[nodiscard]] std::string_view trim(std::string_view text);
/// Trims the text, and turns each run of white space and line breaks into one space.
[[nodiscard]] std::string oneLine(std::string_view text);

/// A letter of any script, a digit, `_` or `$`.
[[nodiscard]] bool isWordByte(char byte);
[[nodiscard]] bool isWord(std::string_view text);
/// Words joined by dots.
[[nodiscard]] bool isPath(std::string_view text);
[[nodiscard]] bool isDigits(std::string_view text);
/// Takes a name that is quoted as in OCL, `_'place order'`, off the front of the text.
[[nodiscard]] std::optional<std::string> takeQuotedName(std::string_view& text);

/// Hands out each name once. A repeat gets a suffix: `a`, `a_2`, `a_3`.
class UniqueNames {
 public:
  /// False if the name is taken.
  bool reserve(const std::string& name) { return repeats_.emplace(name, 1).second; }
  [[nodiscard]] std::string take(const std::string& name);

 private:
  std::unordered_map<std::string, int> repeats_;
};

}  // namespace soloist::resolver
