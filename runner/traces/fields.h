// Reads the members of other programs' JSON, which write `null` for what they leave out.
#pragma once

#include <span>
#include <string>

#include "suite/json_reader.h"

namespace soloist::traces {

/// Null if the member is missing or `null`.
[[nodiscard]] inline const JsonNode* given(const JsonNode& object, std::string_view key) {
  const JsonNode* member = object.find(key);
  const bool isNull = member != nullptr && member->kind == JsonNode::Kind::Null;
  return isNull ? nullptr : member;
}

[[nodiscard]] inline std::span<const JsonNode> itemsAt(const JsonNode& object, std::string_view key) {
  const JsonNode* list = given(object, key);
  return list != nullptr ? list->items() : std::span<const JsonNode>();
}

/// A text without its quotes, or another value as OCL writes it.
[[nodiscard]] inline std::string plainText(const Value& value) {
  return value.asText() != nullptr ? *value.asText() : toOcl(value);
}

[[nodiscard]] inline std::string plainTextAt(const JsonNode& object, std::string_view key) {
  const JsonNode* member = given(object, key);
  return member != nullptr ? plainText(member->scalar()) : "";
}

}  // namespace soloist::traces
