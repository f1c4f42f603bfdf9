// Finding one's way in UTF-8 without decoding it.
#pragma once

#include <cstddef>
#include <string_view>

namespace soloist {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

[[nodiscard]] constexpr bool startsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

[[nodiscard]] std::size_t countCharacters(std::string_view text);

/// Where the blanks at `at` end. A byte-order mark is one, as files that were joined keep theirs.
[[nodiscard]] std::size_t pastBlanks(std::string_view text, std::size_t at, std::string_view blanks = " \t\n");

}  // namespace soloist
