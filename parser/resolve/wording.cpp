#include "parser/resolve/wording.h"

#include <algorithm>
#include <cctype>

namespace soloist::resolver {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n\f\v";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool isDigitByte(char byte) { return byte >= '0' && byte <= '9'; }

}  // namespace

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kWhiteSpace) - first + 1);
}

std::string oneLine(std::string_view text) {
  std::string line;
  bool gap = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool noBreak = text.substr(i).starts_with(kNoBreakSpace);
    if (noBreak) ++i;
    if (noBreak || kWhiteSpace.find(text[i]) != std::string_view::npos) {
      gap = !line.empty();
      continue;
    }
    if (gap) line += ' ';
    gap = false;
    line += text[i];
  }
  return line;
}

bool isWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || std::isalnum(code) != 0 || byte == '_' || byte == '$';
}

bool isWord(std::string_view text) {
  return !text.empty() && !isDigitByte(text.front()) && std::ranges::all_of(text, isWordByte);
}

bool isPath(std::string_view text) {
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
    if (!isWord(text.substr(0, dot))) return false;
    text.remove_prefix(dot + 1);
  }
  return isWord(text);
}

bool isDigits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, isDigitByte); }

std::optional<std::string> takeQuotedName(std::string_view& text) {
  if (!text.starts_with("_'")) return std::nullopt;
  std::string name;
  for (std::size_t i = 2; i < text.size(); ++i) {
    if (text[i] == '\'') {
      text = trim(text.substr(i + 1));
      return name;
    }
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    name += text[i];
  }
  return std::nullopt;
}

std::string UniqueNames::take(const std::string& name) {
  std::string candidate = name;
  while (!reserve(candidate)) candidate = name + "_" + std::to_string(++repeats_[name]);
  return candidate;
}

}  // namespace soloist::resolver
