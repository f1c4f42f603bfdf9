#include "generator/explain/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "graph/nodes.h"
#include "model/diagnostic.h"
#include "model/spelling.h"

namespace soloist::explaining {
namespace {

[[noreturn]] void refuse(const Sample& sample, const char* code, const std::string& text) {
  throw InputError(code, sample.where, sample.name.empty() ? text : fmt::format("{}: {}", sample.name, text));
}

/// Takes `"3"` for 3, `"yes"` or 1 for true, and `Mode::fast` for `fast`, as a spreadsheet's export has them.
std::optional<Value> scalarOf(const Value& given, const Type& type) {
  const std::string text = given.asText() != nullptr ? *given.asText() : toOcl(given);
  const std::string word = folded(text);
  if (type.kind == Type::Kind::Boolean) {
    if (word == "true" || word == "yes" || word == "1") return Value::boolean(true);
    if (word == "false" || word == "no" || word == "0") return Value::boolean(false);
  } else if (type.isNumber()) {
    const std::optional<Number> number = given.asNumber() != nullptr ? *given.asNumber() : Number::parse(text);
    if (number && type.kind == Type::Kind::Real) return Value::real(*number);
    if (number && number->isInteger()) return Value::integer(*number);
  } else if (type.kind == Type::Kind::Enumeration) {
    const std::vector<std::string>& literals = type.enumeration->literals;
    auto found = std::ranges::find(literals, text);
    if (found == literals.end()) found = std::ranges::find(literals, word.substr(word.rfind(':') + 1), folded);
    if (found != literals.end()) return Value::enumLiteral(*found);
  } else if (given.asText() != nullptr) {
    return Value::string(text);
  }
  return std::nullopt;
}

Value fitted(const Sample::Given& given, const Unknown& unknown, const Sample& sample) {
  const Type& type = unknown.type;
  std::optional<Value> value = valueFor(unknown, given.value);
  if (!value && type.isScalar()) value = scalarOf(given.value, type);
  if (value) return *value;
  const std::string literals =
      type.enumeration != nullptr ? fmt::format(" ({})", fmt::join(type.enumeration->literals, ", ")) : "";
  refuse(
      sample, "bad-value",
      fmt::format("'{}' is of type {}{}, and cannot be {}", given.key, toString(type), literals, toOcl(given.value)));
}

}  // namespace

Keys::Keys(const Graph& graph) : graph_(graph) {
  for (std::size_t i = 0; i < graph.unknowns.size(); ++i) {
    const std::string& name = graph.unknowns[i].name;
    if (graph.roles[i] == Role::Input) add({name, i}, name.substr(name.rfind('.') + 1));
  }
  const auto addAll = [&](const std::vector<Question>& questions) {
    for (const Question& question : questions) add({.name = question.id, .question = &question}, question.text);
  };
  forEachNode(graph.block, [&](const Node& node) {
    if (const auto* send = std::get_if<Send>(&node.is)) addAll(send->questions);
    if (const auto* split = std::get_if<Split>(&node.is)) addAll(split->questions);
  });
}

void Keys::add(const Meaning& meaning, const std::string& alias) {
  const auto [place, isNew] = exact_.try_emplace(meaning.name, meaning);
  if (!isNew) return;
  names_.push_back(meaning.name);
  loose_[folded(meaning.name)].push_back(&place->second);
  if (folded(alias) != folded(meaning.name)) loose_[folded(alias)].push_back(&place->second);
}

const Keys::Meaning* Keys::meaningOf(const std::string& key, const Sample& sample) const {
  if (const auto found = exact_.find(key); found != exact_.end()) return &found->second;
  const auto found = loose_.find(folded(key));
  if (found == loose_.end()) return nullptr;
  if (found->second.size() == 1) return found->second.front();
  std::vector<std::string> names;
  for (const Meaning* meaning : found->second) names.push_back(meaning->name);
  refuse(sample, "ambiguous-name", fmt::format("'{}' could be any of {}", key, fmt::join(names, ", ")));
}

Matched Keys::match(const Sample& sample) const {
  Matched matched;
  for (const Sample::Given& given : sample.given) match(given, sample, matched);
  return matched;
}

void Keys::match(const Sample::Given& given, const Sample& sample, Matched& matched) const {
  const Meaning* meaning = meaningOf(given.key, sample);
  int occurrence = given.occurrence;
  // A witness names the second answer to a question `id#2`.
  if (const std::size_t mark = given.key.rfind('#'); meaning == nullptr && mark != std::string::npos) {
    const char* end = given.key.data() + given.key.size();
    const bool isNumbered = std::from_chars(given.key.data() + mark + 1, end, occurrence).ptr == end;
    const Meaning* plain = isNumbered ? meaningOf(given.key.substr(0, mark), sample) : nullptr;
    if (plain != nullptr && plain->question != nullptr) meaning = plain;
  }

  if (meaning == nullptr) {
    const Record* nested = given.value.asRecord();
    if (nested == nullptr) return matched.strangers.push_back(given.key);
    for (const auto& [name, value] : nested->fields) match({given.key + "." + name, value}, sample, matched);
  } else if (meaning->question != nullptr) {
    matched.answers[{meaning->name, occurrence}] = fitted(given, {.type = meaning->question->answer->type}, sample);
  } else if (!matched.inputs.emplace(meaning->unknown, fitted(given, graph_.unknowns[meaning->unknown], sample))
                  .second) {
    refuse(sample, "bad-value", fmt::format("'{}' is given twice", meaning->name));
  }
}

}  // namespace soloist::explaining
