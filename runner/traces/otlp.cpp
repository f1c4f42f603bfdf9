// OTLP/JSON, as the SDKs and the Collector's file exporter write it.
#include "runner/traces/fields.h"
#include "runner/traces/spans.h"

namespace soloist::traces {
namespace {

NamedValues otlpPairs(std::span<const JsonNode> pairs);

/// The one member of an `AnyValue` names its type.
Value otlpValue(const JsonNode& any) {
  if (any.members().empty()) return {};
  const JsonNode& typed = any.members().front();
  if (typed.key == "kvlistValue") return Value::record({.fields = otlpPairs(itemsAt(typed, "values"))});
  if (typed.key == "arrayValue") {
    std::vector<Value> items;
    for (const JsonNode& item : itemsAt(typed, "values")) items.push_back(otlpValue(item));
    return Value::collection(CollectionKind::Sequence, std::move(items));
  }
  const auto whole = typed.key == "intValue" ? Number::parse(plainText(typed.scalar())) : std::nullopt;
  return whole ? Value::integer(*whole) : typed.value();
}

NamedValues otlpPairs(std::span<const JsonNode> pairs) {
  NamedValues values;
  for (const JsonNode& pair : pairs) {
    if (const JsonNode* value = given(pair, "value")) values.push_back({pair.at("key").text(), otlpValue(*value)});
  }
  return values;
}

std::string otlpService(const JsonNode& batch) {
  const JsonNode* resource = given(batch, "resource");
  const NamedValues attributes = resource != nullptr ? otlpPairs(itemsAt(*resource, "attributes")) : NamedValues();
  const Value* name = find(attributes, "service.name");
  return name != nullptr ? plainText(*name) : "unknown_service";
}

Span otlpSpan(const JsonNode& node, const std::string& service) {
  const JsonNode* status = given(node, "status");
  const std::string code = status != nullptr ? plainTextAt(*status, "code") : "";
  Span span{.id = node.at("spanId").text(),
            .parent = plainTextAt(node, "parentSpanId"),
            .service = service,
            .name = plainTextAt(node, "name"),
            .kind = spanKindOf(plainTextAt(node, "kind")),
            .failed = code == "2" || code == "STATUS_CODE_ERROR",
            .start = Number::parse(plainTextAt(node, "startTimeUnixNano")).value_or(0),
            .attributes = otlpPairs(itemsAt(node, "attributes"))};
  // A consumer may name its producer by a link alone.
  if (const auto links = itemsAt(node, "links"); span.parent.empty() && !links.empty()) {
    span.parent = plainTextAt(links.front(), "spanId");
  }
  return span;
}

}  // namespace

bool readOtlp(const JsonNode& document, const Location& file, SpanPool& pool) {
  // Grafana Tempo says `batches`, and releases before 0.15 had `instrumentationLibrarySpans`.
  const char* batches = document.find("batches") != nullptr ? "batches" : "resourceSpans";
  if (document.find(batches) == nullptr) return false;
  for (const JsonNode& batch : itemsAt(document, batches)) {
    const std::string service = otlpService(batch);
    for (const char* scopes : {"scopeSpans", "instrumentationLibrarySpans"}) {
      for (const JsonNode& scope : itemsAt(batch, scopes)) {
        for (const JsonNode& span : itemsAt(scope, "spans")) {
          pool.add(span.at("traceId").text(), file, otlpSpan(span, service));
        }
      }
    }
  }
  return true;
}

}  // namespace soloist::traces
