#include "runner/traces/lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "runner/traces/fields.h"

namespace soloist::traces {
namespace {

std::string traceIdOf(const JsonNode& line, bool isBare) {
  // A request of the adapter protocol has only its run.
  if (!isBare && given(line, "run") != nullptr) return plainTextAt(line, "run");
  for (const char* key : {"trace", "trace_id", "traceId", "traceID", "trace-id", "conversation", "conversation_id",
                          "conversationId", "conversation-id", "run"}) {
    if (const JsonNode* id = given(line, key)) return plainText(id->scalar());
  }
  return "";
}

/// Logging has a `from` and a `to` too, as for a change of state.
bool isBareMessage(const JsonNode& line) {
  return std::ranges::all_of(std::array{"from", "to", "name"}, [&](const char* key) {
    const JsonNode* member = line.find(key);
    return member != nullptr && member->kind == JsonNode::Kind::String;
  });
}

NamedValues valuesIn(const JsonNode& line, std::string_view key) {
  return given(line, key) != nullptr ? line.valuesAt(key) : NamedValues();
}

}  // namespace

bool LineReader::read(const JsonNode& line) {
  const bool isBare = line.find("soloist") == nullptr;
  if (isBare && !isBareMessage(line)) return false;
  const std::string kind = isBare ? "message" : line.textAt("soloist");
  const std::string id = traceIdOf(line, isBare);
  if (kind == "run") open_.erase(id);
  Trace& trace = traceOf(id);
  if (kind == "message") {
    trace.messages.push_back(
        {line.at("from").text(), line.at("to").text(), {line.at("name").text()}, valuesIn(line, "args")});
  } else if (kind == "run") {
    trace.interaction = line.textAt("interaction");
    trace.inputs = valuesIn(line, "inputs");
  } else if (kind == "done") {
    trace.state = valuesIn(line, "state");
    if (id.empty()) open_.erase(id);
  } else if (kind == "skip" || kind == "error") {
    trace.ending = kind == "skip" ? Observation::Ending::Skip : Observation::Ending::Error;
    trace.reason = line.textAt("reason");
  } else {
    line.at("soloist").fail(R"("soloist" must be "run", "message", "done", "skip" or "error")");
  }
  return true;
}

Trace& LineReader::traceOf(const std::string& id) {
  const auto [entry, isNew] = open_.try_emplace(id, traces_.size());
  if (isNew) traces_.push_back({.id = id.empty() ? fmt::format("#{}", traces_.size() + 1) : id, .file = file_});
  return traces_[entry->second];
}

}  // namespace soloist::traces
