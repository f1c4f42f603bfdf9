#include "model/utf8.h"

#include <algorithm>

namespace soloist {

std::size_t countCharacters(std::string_view text) { return std::ranges::count_if(text, startsCharacter); }

std::size_t pastBlanks(std::string_view text, std::size_t at, std::string_view blanks) {
  for (;; at += kByteOrderMark.size()) {
    at = std::min(text.find_first_not_of(blanks, at), text.size());
    if (!text.substr(at).starts_with(kByteOrderMark)) return at;
  }
}

}  // namespace soloist
