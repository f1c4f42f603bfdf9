// One line of JSON from a live program, or from its record.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "suite/json_parser.h"

namespace soloist::runner {

/// A run waits for each line, so a usual one is read without the heap.
class JsonLine {
 public:
  enum class NotANumber : std::uint8_t { Refused, Null };

  /// `text` must outlive this. Throws a JsonFault unless it is one object.
  explicit JsonLine(std::string_view text, NotANumber notANumber = NotANumber::Refused);

  [[nodiscard]] const JsonNode& object() const { return object_; }

 private:
  std::array<std::byte, 2048> buffer_;
  JsonStore store_{buffer_.data(), buffer_.size()};
  std::string mended_;
  JsonNode object_;
};

}  // namespace soloist::runner
