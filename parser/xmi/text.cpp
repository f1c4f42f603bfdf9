#include "parser/xmi/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

namespace soloist::xmi {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view afterLast(std::string_view text, std::string_view separators) {
  return text.substr(text.find_last_of(separators) + 1);
}

std::optional<int> wholeNumber(std::string_view text) {
  int value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<double> realNumber(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    if (!trimmed(part).empty()) parts.push_back(trimmed(part));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return parts;
}

std::string percentDecoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* at = text.data() + i;
    const bool isEscape = *at == '%' && i + 2 < text.size() && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
    result += isEscape ? static_cast<char>(byte) : *at;
    if (isEscape) i += 2;
  }
  return result;
}

bool isFiller(std::string_view name, std::string_view kind) {
  return name.empty() ||
         (name.starts_with(kind) && name.find_first_not_of("0123456789_ ", kind.size()) == std::string_view::npos);
}

}  // namespace soloist::xmi
