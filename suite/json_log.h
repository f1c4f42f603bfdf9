// Picks JSON records out of a program's output, where they stand among lines of other text.
#pragma once

#include <span>
#include <string_view>

#include "suite/json_reader.h"

namespace soloist {

/// Overwrites each escape of half a character with that of U+FFFD. JavaScript writes one for a text that was cut inside
/// an emoji, and Python for a file name that it could not decode.
void replaceHalfCharacters(std::span<char> text);

/// The line from where an object seems to start, or nothing.
[[nodiscard]] std::string_view objectWithin(std::string_view line);

/// Hands over the objects, and arrays of objects, that start a line or follow another; and to `behindText` an object
/// that has other text before it. Throws a JsonFault if one of the first kind is broken.
void readLogRecords(std::string_view text, const ReadJsonNode& alone, const ReadJsonNode& behindText);

}  // namespace soloist
