// OCL values as plain JSON, which is how adapters and the files see them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "model/value.h"

namespace soloist {

/// Keeps keys in their order.
using Json = nlohmann::ordered_json;

/// A literal becomes its name, a collection an array, a tuple or an object an object, and `invalid` null.
[[nodiscard]] Json toJson(const Value& value);
[[nodiscard]] Json toJson(const NamedValues& values);

/// An array becomes a Sequence and an object a tuple. What is nested more than 200 deep becomes `invalid`.
[[nodiscard]] Value valueFromJson(const Json& json);
/// Empty unless `object` is one.
[[nodiscard]] NamedValues namedValuesFromJson(const Json& object);

// These write one line of the same JSON without building a document, and keep every digit of an integer.
void appendJson(std::string& out, const Value& value);
void appendJson(std::string& out, const NamedValues& values);
/// In quotes. Bytes that are not UTF-8 become U+FFFD.
void appendJsonString(std::string& out, std::string_view text);

/// Whether `appendJson` writes every digit of this Real, and not the nearest double.
[[nodiscard]] bool isWrittenInFull(const Number& real);

}  // namespace soloist
