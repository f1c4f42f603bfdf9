// Names that are written in another way, or misspelt.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace soloist {

/// With its ASCII letters in lower case, whatever the locale.
[[nodiscard]] std::string folded(std::string_view text);

/// The known name that `name` most likely misspells, if any is close. The earliest wins a tie.
[[nodiscard]] std::optional<std::string> nearestName(std::string_view name, std::span<const std::string> known);

/// `; did you mean 'speed'?` to end a message with, or nothing.
[[nodiscard]] std::string didYouMean(std::string_view name, std::span<const std::string> known);

}  // namespace soloist
