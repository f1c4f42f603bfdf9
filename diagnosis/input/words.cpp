#include "diagnosis/input/words.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/utf8.h"

namespace soloist::words {

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {" ", "\t", "\n", "\xC2\xA0", "\xEF\xBB\xBF"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string_view take(std::string_view& text) {
  const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
  const auto first = std::ranges::find_if_not(text, isBlank);
  const auto last = std::find_if(first, text.end(), isBlank);
  text = {last, text.end()};
  return {first, last};
}

std::string cited(std::string_view text) {
  constexpr std::size_t kMost = 60;
  std::size_t end = std::min(text.size(), kMost);
  while (end < text.size() && !startsCharacter(text[end])) ++end;
  return fmt::format("'{}{}'", text.substr(0, end), end < text.size() ? "..." : "");
}

}  // namespace soloist::words
