#include "suite/stored_value.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "suite/json_value.h"

namespace soloist {
namespace {

using Layout = JsonWriter::Layout;

constexpr std::array kCollectionKeys{"set", "ordered-set", "bag", "sequence"};
constexpr const char* kExactSuffix = "_exact";

bool survivesPlainJson(const Value& value) {
  if (value.is<Value::Real>() && !isWrittenInFull(*value.asNumber())) {
    const double nearest = value.asNumber()->toDouble();
    return std::isfinite(nearest) && Number::fromDouble(nearest) == *value.asNumber();
  }
  if (const Collection* collection = value.asCollection()) {
    return collection->kind == CollectionKind::Sequence && std::ranges::all_of(collection->items, survivesPlainJson);
  }
  if (const Record* record = value.asRecord()) {
    return record->identity.empty() && record->classes.empty() &&
           std::ranges::all_of(record->fields, survivesPlainJson, &NamedValue::value);
  }
  return !value.is<Value::Invalid>() && !value.is<Value::Unlimited>();
}

void writeExactRecord(JsonWriter& json, const Record& record) {
  json.key("fields").object(Layout::Line, [&] {
    for (const auto& [name, value] : record.fields) writeExactValue(json.key(name), value);
  });
  if (!record.identity.empty()) json.key("identity").text(record.identity);
  if (!record.classes.empty()) json.key("classes").texts(record.classes, Layout::Line);
}

std::string plainJson(const Value& value) {
  std::string text;
  appendJson(text, value);
  return text;
}

}  // namespace

void writeExactValue(JsonWriter& json, const Value& value) {
  if (value.asCollection() == nullptr && value.asRecord() == nullptr && survivesPlainJson(value)) {
    json.value(value);
    return;
  }
  json.object(Layout::Line, [&] {
    if (const Collection* collection = value.asCollection()) {
      json.key(kCollectionKeys.at(static_cast<std::size_t>(collection->kind)))
          .array(collection->items, Layout::Line, [&](const Value& item) { writeExactValue(json, item); });
    } else if (const Record* record = value.asRecord()) {
      writeExactRecord(json, *record);
    } else if (const Number* number = value.asNumber()) {
      json.key("real").text(number->toFraction());
    } else {
      json.key(value.is<Value::Unlimited>() ? "unlimited" : "invalid").boolean(true);
    }
  });
}

Value readExactValue(const JsonNode& node) {
  if (node.kind != JsonNode::Kind::Object && node.kind != JsonNode::Kind::Array) return node.scalar();
  for (std::size_t kind = 0; kind < kCollectionKeys.size(); ++kind) {
    if (node.find(kCollectionKeys[kind]) == nullptr) continue;
    return Value::collection(static_cast<CollectionKind>(kind), node.listAt(kCollectionKeys[kind], readExactValue));
  }
  if (const JsonNode* fields = node.find("fields")) {
    Record record{.identity = node.textAt("identity"), .classes = node.textsAt("classes")};
    for (const JsonNode& field : fields->members())
      record.fields.push_back({std::string(field.key), readExactValue(field)});
    return Value::record(std::move(record));
  }
  if (node.flagAt("invalid")) return Value::invalid();
  if (node.flagAt("unlimited")) return Value::unlimited();
  const auto number = Number::parse(node.textAt("real"));
  if (!number) node.fail("this is no value that this release knows");
  return Value::real(*number);
}

void writeStoredValues(JsonWriter& json, const std::string& key, const NamedValues& values, Layout layout) {
  json.key(key).values(values, layout);
  if (std::ranges::all_of(values, survivesPlainJson, &NamedValue::value)) return;
  json.key(key + kExactSuffix).object(layout, [&] {
    for (const auto& [name, value] : values) {
      if (!survivesPlainJson(value)) writeExactValue(json.key(name), value);
    }
  });
}

NamedValues readStoredValues(const JsonNode& object, const std::string& key) {
  NamedValues values = object.valuesAt(key);
  const JsonNode* exacts = values.empty() ? nullptr : object.find(key + kExactSuffix);
  if (exacts == nullptr) return values;
  std::unordered_map<std::string_view, Value*> byName;
  for (auto& [name, value] : values) byName.emplace(name, &value);
  for (const JsonNode& member : exacts->members()) {
    Value exact = readExactValue(member);
    const auto plain = byName.find(member.key);
    if (plain != byName.end() && plainJson(*plain->second) == plainJson(exact)) *plain->second = std::move(exact);
  }
  return values;
}

}  // namespace soloist
