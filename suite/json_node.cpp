#include "suite/json_node.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace soloist {
namespace {

[[noreturn]] void failAsNot(const JsonNode& node, std::string_view wanted) {
  node.fail(node.key.empty() ? fmt::format("expected {}", wanted) : fmt::format("\"{}\" must be {}", node.key, wanted));
}

/// The parser lets no number through that is too large, so one that is out of range is all but zero.
Number nearestTo(std::string_view digits) {
  double nearest = 0;
  std::from_chars(digits.begin(), digits.end(), nearest);
  return Number::fromDouble(nearest);
}

}  // namespace

const JsonNode* JsonNode::find(std::string_view name) const {
  for (const JsonNode& member : members()) {
    if (member.key == name) return &member;
  }
  return nullptr;
}

const JsonNode& JsonNode::at(std::string_view name) const {
  const JsonNode* member = find(name);
  if (member == nullptr) fail(fmt::format("this object lacks \"{}\"", name));
  return *member;
}

std::span<const JsonNode> JsonNode::items() const {
  if (kind != Kind::Array) failAsNot(*this, "an array");
  return {children, childCount};
}

std::span<const JsonNode> JsonNode::members() const {
  if (kind != Kind::Object) failAsNot(*this, "an object");
  return {children, childCount};
}

std::string_view JsonNode::textView() const {
  if (kind != Kind::String) failAsNot(*this, "a string");
  return content;
}

std::uint64_t JsonNode::count(std::uint64_t most) const {
  const Value held = scalar();
  const std::string digits = held.asNumber() != nullptr ? held.asNumber()->toFraction() : "";
  const char* end = digits.data() + digits.size();
  std::uint64_t number = 0;
  const auto read = std::from_chars(digits.data(), end, number);
  if (read.ec != std::errc() || read.ptr != end || number > most) {
    failAsNot(*this, most == UINT64_MAX ? "a whole number" : fmt::format("a whole number from 0 to {}", most));
  }
  return number;
}

Value JsonNode::scalar() const {
  switch (kind) {
    case Kind::False:
    case Kind::True:
      return Value::boolean(kind == Kind::True);
    case Kind::Integer:
      return Value::integer(*Number::parse(content));
    case Kind::Decimal:
      if (const auto exact = Number::parse(content)) return Value::real(*exact);
      [[fallthrough]];
    case Kind::Double:
      return Value::real(nearestTo(content));
    case Kind::String:
      return Value::string(text());
    default:
      return {};
  }
}

Value JsonNode::value() const {
  if (kind == Kind::Object) return Value::record({.fields = fields()});
  if (kind != Kind::Array) return scalar();
  std::vector<Value> values;
  values.reserve(childCount);
  for (const JsonNode& item : items()) values.push_back(item.value());
  return Value::collection(CollectionKind::Sequence, std::move(values));
}

NamedValues JsonNode::fields() const {
  NamedValues fields;
  fields.reserve(childCount);
  for (const JsonNode& member : members()) fields.push_back({std::string(member.key), member.value()});
  return fields;
}

bool JsonNode::flagAt(std::string_view name, bool otherwise) const {
  const JsonNode* member = find(name);
  if (member == nullptr) return otherwise;
  if (member->kind != Kind::True && member->kind != Kind::False) failAsNot(*member, "true or false");
  return member->kind == Kind::True;
}

std::uint64_t JsonNode::countAt(std::string_view name) const {
  const JsonNode* member = find(name);
  return member != nullptr ? member->count() : 0;
}

std::string JsonNode::textAt(std::string_view name) const {
  const JsonNode* member = find(name);
  return member != nullptr ? member->text() : "";
}

std::vector<std::string> JsonNode::textsAt(std::string_view name) const { return listAt(name, &JsonNode::text); }

NamedValues JsonNode::valuesAt(std::string_view name) const {
  const JsonNode* member = find(name);
  return member != nullptr ? member->fields() : NamedValues();
}

void JsonNode::fail(std::string text) const { throw JsonFault{offset, std::move(text)}; }

}  // namespace soloist
