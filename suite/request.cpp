#include "suite/request.h"

#include <fmt/format.h>

#include "suite/json_value.h"

namespace soloist {
namespace {

void appendText(std::string& out, std::string_view before, std::string_view text) {
  out += before;
  appendJsonString(out, text);
}

/// Ends an item of an array.
void closeItem(std::string& out) { out += "},"; }

void closeArray(std::string& out) {
  if (out.back() == ',') out.pop_back();
  out += ']';
}

}  // namespace

std::string requestLine(const Test& test, std::size_t run, std::uint64_t seed) {
  constexpr std::size_t kUsualLength = 500;
  std::string line;
  line.reserve(kUsualLength);
  line.append(R"({"soloist":"run","version":1,"run":)").append(std::to_string(run));
  appendText(line, R"(,"test":)", test.id);
  appendText(line, R"(,"interaction":)", test.interaction);
  line.append(R"(,"seed":)").append(std::to_string(seed)).append(R"(,"inputs":)");
  appendJson(line, test.inputs);
  if (!test.instances.empty()) {
    line += R"(,"instances":)";
    appendJson(line, test.instances);
  }

  line += R"(,"choices":[)";
  for (const Choice& choice : test.choices) {
    appendText(line, R"({"id":)", choice.id);
    appendText(line, fmt::format(R"(,"occurrence":{},"text":)", choice.occurrence), choice.text);
    line += R"(,"value":)";
    appendJson(line, choice.value);
    closeItem(line);
  }
  closeArray(line);

  line += R"(,"stimuli":[)";
  for (const ExpectedMessage& message : test.messages) {
    if (!message.stimulus) continue;
    appendText(line, R"({"from":)", message.from);
    appendText(line, R"(,"to":)", message.to);
    appendText(line, R"(,"name":)", message.name);
    line += R"(,"args":)";
    appendJson(line, message.args);
    closeItem(line);
  }
  closeArray(line);
  line += "}\n";
  return line;
}

}  // namespace soloist
