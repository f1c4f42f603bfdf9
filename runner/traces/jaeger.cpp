// The JSON of Jaeger's query service, and of "Download JSON" in its UI.
#include <fmt/format.h>

#include <algorithm>

#include "runner/traces/fields.h"
#include "runner/traces/spans.h"

namespace soloist::traces {
namespace {

constexpr std::int64_t kNanosInMicro = 1000;

bool isJaegerTrace(const JsonNode& node) {
  if (node.kind != JsonNode::Kind::Object || node.find("spans") == nullptr) return false;
  return node.find("processes") != nullptr || node.find("traceID") != nullptr;
}

std::string jaegerService(const JsonNode& span, const JsonNode& trace) {
  const JsonNode* process = given(span, "process");
  if (process == nullptr) process = trace.at("processes").find(span.at("processID").text());
  if (process == nullptr) span.at("processID").fail(fmt::format("there is no process '{}'", span.textAt("processID")));
  return process->at("serviceName").text();
}

std::string jaegerParent(const JsonNode& span) {
  const auto references = itemsAt(span, "references");
  if (references.empty()) return plainTextAt(span, "parentSpanID");
  const auto parent =
      std::ranges::find(references, "CHILD_OF", [](const JsonNode& one) { return one.textAt("refType"); });
  return (parent != references.end() ? *parent : references.front()).at("spanID").text();
}

void readJaegerTrace(const JsonNode& trace, const Location& file, SpanPool& pool) {
  for (const JsonNode& node : itemsAt(trace, "spans")) {
    Span span{.id = node.at("spanID").text(),
              .parent = jaegerParent(node),
              .service = jaegerService(node, trace),
              .name = plainTextAt(node, "operationName"),
              .start = Number::parse(plainTextAt(node, "startTime")).value_or(0) * kNanosInMicro};
    for (const JsonNode& tag : itemsAt(node, "tags")) {
      const std::string key = tag.at("key").text();
      if (key == "span.kind") span.kind = spanKindOf(plainTextAt(tag, "value"));
      if (key == "error" && plainTextAt(tag, "value") == "true") span.failed = true;
      if (key == "otel.status_code" && plainTextAt(tag, "value") == "ERROR") span.failed = true;
      if (const JsonNode* value = given(tag, "value")) span.attributes.push_back({key, value->value()});
    }
    pool.add((given(node, "traceID") != nullptr ? node : trace).at("traceID").text(), file, std::move(span));
  }
}

}  // namespace

bool readJaeger(const JsonNode& document, const Location& file, SpanPool& pool) {
  const JsonNode* data = given(document, "data");
  const JsonNode& body = data != nullptr ? *data : document;
  const auto list = body.kind == JsonNode::Kind::Array ? body.items() : std::span(&body, 1);
  if (!std::ranges::all_of(list, isJaegerTrace)) return false;
  for (const JsonNode& trace : list) readJaegerTrace(trace, file, pool);
  return true;
}

}  // namespace soloist::traces
