#include "suite/stored_messages.h"

#include <fmt/format.h>

#include "suite/stored_value.h"

namespace soloist {

void MessageIds::add(const JsonNode& id) {
  if (!indexes_.emplace(id.textView(), indexes_.size()).second) {
    id.fail(fmt::format("two messages of this test have the id \"{}\"", id.text()));
  }
}

std::size_t MessageIds::indexOf(const JsonNode& id) const {
  const auto found = indexes_.find(id.textView());
  if (found == indexes_.end()) id.fail(fmt::format("no earlier message of this test has the id \"{}\"", id.text()));
  return found->second;
}

void writeMessages(JsonWriter& json, const std::vector<ExpectedMessage>& messages) {
  json.objects(messages, JsonWriter::Layout::Line, [&](JsonWriter& line, const ExpectedMessage& message) {
    line.key("id").text(message.id);
    line.key("from").text(message.from);
    line.key("to").text(message.to);
    line.key("name").text(message.name);
    line.key("bystander").boolean(message.bystander);
    if (message.stimulus) line.key("stimulus").boolean(true);
    writeStoredValues(line, "args", message.args, JsonWriter::Layout::Line);
    writeMessageIds(line.key("after"), messages, message.after);
  });
}

void writeMessageIds(JsonWriter& json, const std::vector<ExpectedMessage>& messages,
                     const std::vector<std::size_t>& indexes) {
  json.array(indexes, JsonWriter::Layout::Line, [&](std::size_t index) { json.text(messages[index].id); });
}

std::vector<ExpectedMessage> readMessages(const JsonNode& array, MessageIds& ids) {
  std::vector<ExpectedMessage> messages;
  messages.reserve(array.items().size());
  for (const JsonNode& node : array.items()) {
    ExpectedMessage& message = messages.emplace_back();
    message.id = node.at("id").text();
    message.from = node.at("from").text();
    message.to = node.at("to").text();
    message.name = node.at("name").text();
    message.bystander = node.flagAt("bystander");
    message.stimulus = node.flagAt("stimulus");
    message.args = readStoredValues(node, "args");
    message.after = node.listAt("after", [&](const JsonNode& id) { return ids.indexOf(id); });
    ids.add(node.at("id"));
  }
  return messages;
}

}  // namespace soloist
