// Turns JSON text into nodes.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <string_view>

#include "suite/json_node.h"

namespace soloist {

/// Holds nodes, which all go at once.
using JsonStore = std::pmr::monotonic_buffer_resource;

/// Takes the items of one long array as they are parsed, so that they need not all be in memory.
class JsonItemSink {
 public:
  virtual ~JsonItemSink() = default;
  /// Where the parts of the next item go.
  [[nodiscard]] virtual JsonStore& store() = 0;
  virtual void add(const JsonNode& item) = 0;
};

struct JsonOptions {
  std::size_t deepest = 5000;
  /// Reads a real number as the double that its writer held, so that 0.10000000000000001 is 0.1.
  bool realsAreDoubles = false;
  /// For `NaN` and `Infinity` as Python writes them. JavaScript writes `null` in their place.
  bool nanIsNull = false;
  /// Of the members with one name the last stands, as in JavaScript and Python, unless they are refused.
  bool refusesRepeatedNames = false;
  std::string_view streamKey;  ///< The member of the outermost object whose items go to `stream`, if there is one.
  JsonItemSink* stream = nullptr;
};

/// Reads the one value that the text holds. Throws a JsonFault.
[[nodiscard]] JsonNode parseJson(std::string_view text, JsonStore& store, const JsonOptions& options = {});
/// Reads the value at `start`, whatever follows it, and moves `start` past it. Throws a JsonFault.
[[nodiscard]] JsonNode parseJsonAt(std::string_view text, std::size_t& start, JsonStore& store,
                                   const JsonOptions& options = {});

}  // namespace soloist
