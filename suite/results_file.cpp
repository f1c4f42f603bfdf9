#include "suite/results_file.h"

#include <fmt/format.h>

#include "suite/stored_messages.h"
#include "suite/stored_value.h"

namespace soloist {
namespace {

using Layout = JsonWriter::Layout;

constexpr JsonFormat kResultsFormat{"soloist-results", 1, "a results file", "soloist run -o FILE", "results"};

template <class Enum>
Enum readEnum(const JsonNode& node, Enum last) {
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (node.textView() == toString(static_cast<Enum>(i))) return static_cast<Enum>(i);
  }
  node.fail(fmt::format("this release knows no {} \"{}\"", node.key, node.text()));
}

void writeObserved(JsonWriter& json, const ObservedMessage& message) {
  json.key("from").text(message.from);
  json.key("to").text(message.to);
  json.key("name").text(message.name);
  if (!message.args.empty()) json.key("args").values(message.args, Layout::Line);
}

ObservedMessage readObserved(const JsonNode& node) {
  ObservedMessage message;
  message.from = node.at("from").text();
  message.to = node.at("to").text();
  message.name = node.at("name").text();
  message.args = node.valuesAt("args");
  return message;
}

void writeDeviation(JsonWriter& json, const Result& result, const Deviation& deviation) {
  json.key("kind").text(toString(deviation.kind));
  json.key("text").text(describe(result, deviation));
  json.key("position").count(deviation.position);
  if (deviation.message) json.key("message").text(result.expected[*deviation.message].id);
  if (deviation.starved) json.key("starved").boolean(true);
  if (!deviation.subject.empty()) json.key("subject").text(deviation.subject);
  if (deviation.asserted) json.key("asserted").boolean(true);
  if (!deviation.agent.empty()) json.key("agent").text(deviation.agent);
  if (!deviation.read.empty()) json.key("read").values(deviation.read, Layout::Line);
  if (!deviation.rule.empty()) {
    json.key("rule").text(deviation.rule);
    json.key("observed").value(deviation.observed);
  } else if (deviation.kind == Deviation::Kind::WrongValue || deviation.kind == Deviation::Kind::WrongState) {
    writeExactValue(json.key("expected"), deviation.expected);
    json.key("observed").value(deviation.observed);
  }
  if (!deviation.possible.empty()) writeMessageIds(json.key("possible"), result.expected, deviation.possible);
}

Deviation readDeviation(const JsonNode& node, const Result& result, const MessageIds& ids) {
  using Kind = Deviation::Kind;
  Deviation deviation;
  deviation.kind = readEnum(node.at("kind"), Kind::BrokenInvariant);
  const std::size_t length = result.observation.trace.size();
  deviation.position = node.at("position").count(length);
  if (deviation.concernsMessage() && deviation.kind != Kind::Missing && deviation.position == length) {
    node.fail("this deviation's \"position\" is past the end of the trace");
  }
  if (deviation.concernsMessage() && deviation.kind != Kind::Unexpected && deviation.kind != Kind::Forbidden) {
    deviation.message = ids.indexOf(node.at("message"));
  }
  deviation.starved = node.flagAt("starved");
  deviation.asserted = node.flagAt("asserted");
  deviation.agent = node.textAt("agent");
  deviation.read = node.valuesAt("read");
  deviation.rule = node.textAt("rule");
  deviation.subject = node.textAt("subject");
  if (const JsonNode* expected = node.find("expected")) deviation.expected = readExactValue(*expected);
  if (const JsonNode* observed = node.find("observed")) deviation.observed = observed->value();
  deviation.possible = node.listAt("possible", [&](const JsonNode& id) { return ids.indexOf(id); });
  return deviation;
}

void writeResult(JsonWriter& json, const Result& result) {
  const Observation& seen = result.observation;
  json.key("test").text(result.test);
  json.key("interaction").text(result.interaction);
  json.key("seed").count(result.seed);
  json.key("verdict").text(toString(result.verdict));
  if (!seen.reason.empty()) json.key("reason").text(seen.reason);
  json.key("deviations").objects(result.deviations, Layout::Line, [&](JsonWriter& line, const Deviation& deviation) {
    writeDeviation(line, result, deviation);
  });
  writeMessages(json.key("expected"), result.expected);
  json.key("trace").objects(seen.trace, Layout::Line, writeObserved);
  json.key("state").values(seen.state, Layout::Block);
  json.key("logs").texts(seen.logs, Layout::Block);
  json.key("unchecked").object(Layout::Line, [&] {
    json.key("arguments").count(result.unchecked.arguments);
    json.key("attributes").count(result.unchecked.attributes);
    json.key("postconditions").count(result.unchecked.postconditions);
  });
}

Observation::Ending endingBehind(Verdict verdict) {
  using Ending = Observation::Ending;
  if (verdict == Verdict::Timeout) return Ending::Timeout;
  if (verdict == Verdict::Crash) return Ending::Crash;
  if (verdict == Verdict::Skipped) return Ending::Skip;
  return verdict == Verdict::Error ? Ending::Error : Ending::Done;
}

Result readResult(const JsonNode& node) {
  Result result;
  result.test = node.at("test").text();
  result.interaction = node.textAt("interaction");
  result.seed = node.countAt("seed");
  result.verdict = readEnum(node.at("verdict"), Verdict::Error);
  MessageIds ids;
  if (const JsonNode* expected = node.find("expected")) result.expected = readMessages(*expected, ids);
  result.observation.trace = node.listAt("trace", readObserved);
  result.observation.state = node.valuesAt("state");
  result.observation.logs = node.textsAt("logs");
  result.observation.ending = endingBehind(result.verdict);
  result.observation.reason = node.textAt("reason");
  result.deviations = node.listAt("deviations", [&](const JsonNode& item) { return readDeviation(item, result, ids); });
  if (const JsonNode* counts = node.find("unchecked")) {
    result.unchecked = {counts->countAt("arguments"), counts->countAt("attributes"), counts->countAt("postconditions")};
  }
  return result;
}

}  // namespace

std::string resultsToJson(const Results& results, std::size_t notRun, const FurtherKeys& further) {
  std::string text;
  streamResults(
      results, notRun, [&](std::string_view piece) { text += piece; }, further);
  return text;
}

void streamResults(const Results& results, std::size_t notRun, const TextSink& sink, const FurtherKeys& further) {
  const auto linesOf = [&](std::size_t i) { return results[i].expected.size() + results[i].observation.trace.size(); };
  const auto writeEntry = [&](JsonWriter& entry, std::size_t i) {
    if (further.ofResult) further.ofResult(entry, i);
    writeResult(entry, results[i]);
  };
  JsonWriter json;
  json.object(Layout::Block, [&] {
    json.key("format").text(kResultsFormat.name);
    json.key("version").count(kResultsFormat.version);
    if (notRun > 0) {
      json.key("interrupted").boolean(true);
      json.key("not_run").count(notRun);
    }
    streamObjects(json.key(kResultsFormat.stream), {results.size(), linesOf, writeEntry}, 0, sink);
    if (further.ofFile) further.ofFile(json);
  });
  sink(std::move(json).finish());
}

Results readResults(const std::filesystem::path& path, Diagnostics* warnings) {
  Results results;
  const auto addResult = [&](const JsonNode& node) { results.push_back(readResult(node)); };
  readJsonFile(path, kResultsFormat, addResult, [&](const JsonNode& root) {
    if (warnings == nullptr || !root.flagAt("interrupted")) return;
    warnings->warning("interrupted", Location::ofFile(path),
                      fmt::format("these results were interrupted after {} of {} runs", results.size(),
                                  results.size() + root.countAt("not_run")));
  });
  return results;
}

}  // namespace soloist
