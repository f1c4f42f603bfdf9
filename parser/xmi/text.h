// Small operations on the names and texts in an XMI file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace soloist::xmi {

inline constexpr std::string_view kBlanks = " \t\r\n";

[[nodiscard]] std::string_view trimmed(std::string_view text);
/// What follows the last of any of the `separators`, or the whole text if it has none.
[[nodiscard]] std::string_view afterLast(std::string_view text, std::string_view separators);
/// The value of a text that is one whole number and nothing else.
[[nodiscard]] std::optional<int> wholeNumber(std::string_view text);
[[nodiscard]] std::optional<double> realNumber(std::string_view text);
/// The trimmed parts between any of the `separators`, without the empty ones.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// Turns each `%20` into its byte.
[[nodiscard]] std::string percentDecoded(std::string_view text);
/// Whether the name is empty or one that an editor made up: `kind` and perhaps a number, such as `Message9`.
[[nodiscard]] bool isFiller(std::string_view name, std::string_view kind);

}  // namespace soloist::xmi
