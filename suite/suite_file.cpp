#include "suite/suite_file.h"

#include <fmt/format.h>

#include <climits>
#include <unordered_set>

#include "suite/stored_accounts.h"
#include "suite/stored_expectation.h"
#include "suite/stored_value.h"

namespace soloist {
namespace {

using Layout = JsonWriter::Layout;

constexpr JsonFormat kSuiteFormat{"soloist-suite", 1, "a suite", "soloist generate -o FILE", "tests"};

void writeUnlessEmpty(JsonWriter& json, std::string_view key, const std::vector<std::string>& texts) {
  if (!texts.empty()) json.key(key).texts(texts, Layout::Block);
}

void writeRange(JsonWriter& json, const InputRange& range) {
  json.key("input").text(range.input);
  if (range.low) writeExactValue(json.key(range.low->included ? "min" : "above"), range.low->value);
  if (range.high) writeExactValue(json.key(range.high->included ? "max" : "below"), range.high->value);
  if (range.values.empty()) return;
  json.key("values").array(range.values, Layout::Line, [&](const Value& value) { writeExactValue(json, value); });
}

InputRange readRange(const JsonNode& node) {
  const auto bound = [&](std::string_view closed, std::string_view open) -> std::optional<InputRange::Bound> {
    if (const JsonNode* value = node.find(closed)) return InputRange::Bound{readExactValue(*value), true};
    if (const JsonNode* value = node.find(open)) return InputRange::Bound{readExactValue(*value), false};
    return std::nullopt;
  };
  InputRange range;
  range.input = node.at("input").text();
  range.low = bound("min", "above");
  range.high = bound("max", "below");
  range.values = node.listAt("values", readExactValue);
  return range;
}

void writeChoice(JsonWriter& json, const Choice& choice) {
  json.key("id").text(choice.id);
  json.key("occurrence").count(choice.occurrence);
  json.key("text").text(choice.text);
  json.key("value").value(choice.value);
}

Choice readChoice(const JsonNode& node) {
  Choice choice;
  choice.id = node.at("id").text();
  if (const JsonNode* occurrence = node.find("occurrence")) {
    choice.occurrence = static_cast<int>(occurrence->count(INT_MAX));
  }
  choice.text = node.textAt("text");
  choice.value = node.at("value").value();
  return choice;
}

void writeTest(JsonWriter& json, const Test& test) {
  json.key("id").text(test.id);
  json.key("interaction").text(test.interaction);
  json.key("path").texts(test.path, Layout::Line);
  json.key("isolated").boolean(test.isolated);
  writeUnlessEmpty(json, "covers", test.covers);
  writeUnlessEmpty(json, "condition", test.condition);
  writeUnlessEmpty(json, "plugs", test.plugs);
  writeUnlessEmpty(json, "broken_plugs", test.brokenPlugs);
  writeUnlessEmpty(json, "defeated_by", test.defeatedBy);
  writeUnlessEmpty(json, "twins", test.twins);
  writeUnlessEmpty(json, "preconditions", test.preconditions);
  if (!test.instances.empty()) writeStoredValues(json, "instances", test.instances, Layout::Line);
  writeStoredValues(json, "inputs", test.inputs, Layout::Block);
  if (!test.ranges.empty()) json.key("ranges").objects(test.ranges, Layout::Line, writeRange);
  json.key("choices").objects(test.choices, Layout::Line, writeChoice);
  json.key("expect").object(Layout::Block, [&] { writeExpectation(json, test); });
}

Test readTest(const JsonNode& node) {
  Test test;
  test.id = node.at("id").text();
  test.interaction = node.textAt("interaction");
  test.path = node.textsAt("path");
  test.isolated = node.flagAt("isolated", true);
  test.covers = node.textsAt("covers");
  test.condition = node.textsAt("condition");
  test.plugs = node.textsAt("plugs");
  test.brokenPlugs = node.textsAt("broken_plugs");
  test.defeatedBy = node.textsAt("defeated_by");
  test.twins = node.textsAt("twins");
  test.preconditions = node.textsAt("preconditions");
  test.instances = readStoredValues(node, "instances");
  test.inputs = readStoredValues(node, "inputs");
  test.ranges = node.listAt("ranges", readRange);
  test.choices = node.listAt("choices", readChoice);
  readExpectation(node.at("expect"), test);
  return test;
}

}  // namespace

std::string suiteToJson(const Suite& suite) {
  std::string text;
  streamSuite(suite, 1, [&](std::string_view piece) { text += piece; });
  return text;
}

void streamSuite(const Suite& suite, int jobs, const TextSink& sink) {
  const StreamedObjects tests{
      .count = suite.tests.size(),
      .linesOf = [&](std::size_t i) { return suite.tests[i].messages.size() + suite.tests[i].inputs.size(); },
      .writeMembers = [&](JsonWriter& json, std::size_t i) { writeTest(json, suite.tests[i]); }};
  JsonWriter json;
  json.object(Layout::Block, [&] {
    json.key("format").text(kSuiteFormat.name);
    json.key("version").count(kSuiteFormat.version);
    json.key("cover").text(suite.cover);
    streamObjects(json.key(kSuiteFormat.stream), tests, jobs, sink);
    writeAccounts(json, suite);
  });
  sink(std::move(json).finish());
}

Test readLoneTest(const std::filesystem::path& path, const std::string& json) {
  Test test;
  readJsonBytes(path, json, kSuiteFormat, [&](const JsonNode& node) { test = readTest(node); });
  return test;
}

Suite readSuite(const std::filesystem::path& path) {
  Suite suite;
  std::unordered_set<std::string> ids;
  const auto addTest = [&](const JsonNode& node) {
    const Test& test = suite.tests.emplace_back(readTest(node));
    if (!ids.insert(test.id).second) node.at("id").fail(fmt::format("two tests have the id \"{}\"", test.id));
  };
  readJsonFile(path, kSuiteFormat, addTest, [&](const JsonNode& root) {
    suite.cover = root.textAt("cover");
    readAccounts(root, suite);
  });
  return suite;
}

}  // namespace soloist
