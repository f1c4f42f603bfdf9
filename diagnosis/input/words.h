// Small things that the readers do to words.
#pragma once

#include <string>
#include <string_view>

namespace soloist::words {

/// Without the blanks at its ends, no-break spaces and byte-order marks among them.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Takes the first word off `text`. Empty when there is none.
[[nodiscard]] std::string_view take(std::string_view& text);

/// In quotes and cut short, for a message.
[[nodiscard]] std::string cited(std::string_view text);

}  // namespace soloist::words
