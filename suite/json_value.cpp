#include "suite/json_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace soloist {
namespace {

constexpr int kMaxValueDepth = 200;

Value valueAtDepth(const Json& json, int depth);

NamedValues fieldsAtDepth(const Json& object, int depth) {
  NamedValues fields;
  if (!object.is_object()) return fields;
  fields.reserve(object.size());
  for (const auto& [name, field] : object.get_ref<const Json::object_t&>()) {
    fields.push_back({name, valueAtDepth(field, depth)});
  }
  return fields;
}

Value valueAtDepth(const Json& json, int depth) {
  if (depth > kMaxValueDepth) return Value::invalid();
  if (json.is_boolean()) return Value::boolean(json.get<bool>());
  if (json.is_number_unsigned()) return Value::integer(*Number::parse(std::to_string(json.get<std::uint64_t>())));
  if (json.is_number_integer()) return Value::integer(json.get<std::int64_t>());
  if (json.is_number_float()) {
    const double real = json.get<double>();
    return std::isfinite(real) ? Value::real(Number::fromDouble(real)) : Value::invalid();
  }
  if (json.is_string()) return Value::string(json.get<std::string>());
  if (json.is_object()) return Value::record({.fields = fieldsAtDepth(json, depth + 1)});
  if (!json.is_array()) return {};
  std::vector<Value> items;
  items.reserve(json.size());
  for (const Json& item : json) items.push_back(valueAtDepth(item, depth + 1));
  return Value::collection(CollectionKind::Sequence, std::move(items));
}

void appendReal(std::string& out, const Number& number) {
  const double nearest = number.toDouble();
  const std::string digits =
      isWrittenInFull(number) || !std::isfinite(nearest) ? number.floor().toFraction() : fmt::format("{}", nearest);
  out += digits;
  if (digits.find_first_of(".e") == std::string::npos) out += ".0";
}

}  // namespace

bool isWrittenInFull(const Number& real) {
  constexpr double kLongestRow = 1e300;  // The parser refuses the 309 digits of the largest double.
  return real.isInteger() && std::abs(real.toDouble()) < kLongestRow;
}

Json toJson(const Value& value) {
  if (value.is<bool>()) return value.isTrue();
  if (const Number* number = value.asNumber()) {
    const auto whole = value.is<Value::Integer>() ? number->toInt64() : std::nullopt;
    return whole ? Json(*whole) : Json(number->toDouble());
  }
  if (const std::string* text = value.asText()) return *text;
  if (const Record* record = value.asRecord()) return toJson(record->fields);
  if (value.isUndefined()) return nullptr;
  Json items = Json::array();
  for (const Value& item : value.asCollection()->items) items.push_back(toJson(item));
  return items;
}

Json toJson(const NamedValues& values) {
  Json::object_t object;
  object.reserve(values.size());
  for (const auto& [name, value] : values) object.emplace_back(name, toJson(value));
  return object;
}

Value valueFromJson(const Json& json) { return valueAtDepth(json, 0); }

NamedValues namedValuesFromJson(const Json& object) { return fieldsAtDepth(object, 0); }

void appendJson(std::string& out, const Value& value) {
  if (value.is<bool>()) {
    out += value.isTrue() ? "true" : "false";
  } else if (value.is<Value::Integer>()) {
    out += value.asNumber()->toFraction();
  } else if (value.is<Value::Real>()) {
    appendReal(out, *value.asNumber());
  } else if (const std::string* text = value.asText()) {
    appendJsonString(out, *text);
  } else if (const Record* record = value.asRecord()) {
    appendJson(out, record->fields);
  } else if (const Collection* collection = value.asCollection()) {
    out += '[';
    for (const Value& item : collection->items) {
      if (&item != collection->items.data()) out += ", ";
      appendJson(out, item);
    }
    out += ']';
  } else {
    out += "null";
  }
}

void appendJson(std::string& out, const NamedValues& values) {
  out += '{';
  for (const NamedValue& field : values) {
    if (&field != values.data()) out += ", ";
    appendJsonString(out, field.name);
    out += ": ";
    appendJson(out, field.value);
  }
  out += '}';
}

void appendJsonString(std::string& out, std::string_view text) {
  const auto standsForItself = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, standsForItself)) {
    out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  out += '"';
  out += text;
  out += '"';
}

}  // namespace soloist
