#include "parser/resolve/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "model/spelling.h"
#include "parser/resolve/arguments.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

using Sort = Message::Sort;

/// Takes off the `1.2:` with which editors number messages.
std::string_view withoutNumber(std::string_view label) {
  const std::size_t end = label.find_first_not_of("0123456789. ");
  if (!isDigits(label.substr(0, 1)) || end == std::string_view::npos || label[end] != ':') return label;
  const std::string_view rest = trim(label.substr(end + 1));
  return rest.empty() || isDigits(rest.substr(0, 1)) ? label : rest;
}

/// What Papyrus calls a message until someone renames it: `Message9`, `scan_Message`.
bool isDefaultName(std::string_view name) {
  constexpr std::string_view kWord = "Message";
  return name.empty() || name == kWord || name.ends_with("_Message") ||
         (name.starts_with(kWord) && isDigits(name.substr(kWord.size(), 1)));
}

// The keys under which calls are remembered.
std::string unansweredKey(std::size_t caller, std::size_t callee) { return fmt::format("{} {}?", caller, callee); }
std::string latestKey(std::size_t caller, std::size_t callee, std::string_view name = {}) {
  return fmt::format("{} {} {}", caller, callee, name);
}

bool takes(const Operation& operation, const std::vector<Type>& types) {
  return std::ranges::equal(types, operation.parameters, [](const Type& type, const Parameter& parameter) {
    return isUntyped(type) || ocl::conforms(type, parameter.declared.type);
  });
}

const Message* orNull(const Message* const* entry) { return entry == nullptr ? nullptr : *entry; }

}  // namespace

void MessageReader::read(Message& message) {
  takeLabelApart(message);
  diagram_.scope.self = message.from != kEnvironment ? message.from : message.to;
  if (message.sort == Sort::Reply) {
    linkReply(message);
    readLabelAsResult(message);
  } else {
    if (message.name.empty()) {
      message.name = message.sort == Sort::Create ? "create" : message.sort == Sort::Delete ? "delete" : "message";
    }
    message.operation = findOperation(message, message.to);
    if (message.operation != nullptr) {
      matchArguments(message.arguments, message.operation->parameters, message.name, message.where,
                     diagram_.diagnostics);
    }
    recordCall(message);
  }
  readArguments(message.arguments, message.where, diagram_);
  for (const Argument& argument : message.arguments) diagram_.scope.bindings.record(argument.name, argument.type);
  readResult(message);
}

void MessageReader::takeLabelApart(Message& message) const {
  const std::string text = oneLine(message.name);
  message.name = withoutNumber(text);
  if (const std::optional<Label> label = readLabel(message.name)) {
    message.name = label->name;
    if (message.arguments.empty()) message.arguments = drawnArguments(*label, message.where, diagram_.types);
    if (message.target.text.empty()) message.target.text = label->target;
    if (message.returned.text.empty()) message.returned.text = label->returned;
  }
  if (!message.signature.empty() && isDefaultName(message.name)) message.name = oneLine(message.signature);
}

const Operation* MessageReader::findOperation(const Message& message, std::size_t end) const {
  const Class* type = end == kEnvironment ? nullptr : diagram_.interaction.lifelines[end].type;
  if (type == nullptr) return nullptr;
  const std::string& name = type->findOperation(message.signature) != nullptr && !message.signature.empty()
                                ? message.signature
                                : message.name;
  std::vector<const Operation*> namesakes;
  for (const Class* owner : type->lineage) {
    for (const Operation& operation : owner->operations) {
      if (operation.name == name) namesakes.push_back(&operation);
    }
  }
  if (namesakes.size() < 2) return namesakes.empty() ? nullptr : namesakes.front();
  std::vector<Type> drawn;
  drawn.reserve(message.arguments.size());
  for (const Argument& argument : message.arguments) drawn.push_back(typeAsDrawn(argument, diagram_));
  // A subclass that only lists an operation again keeps the contract that it inherits.
  return *std::ranges::max_element(namesakes, {}, [&](const Operation* one) {
    const bool hasContract = !one->preconditions.empty() || !one->postconditions.empty() || one->body.tree;
    return std::tuple(one->parameters.size() == drawn.size(), takes(*one, drawn), hasContract);
  });
}

void MessageReader::recordCall(const Message& call) {
  calls.record(latestKey(call.from, call.to), &call);
  calls.record(latestKey(call.from, call.to, call.name), &call);
  if (call.sort != Sort::Call) return;
  const std::string key = unansweredKey(call.from, call.to);
  outerCalls_[&call] = orNull(calls.latest(key));
  calls.record(key, &call);
}

void MessageReader::linkReply(Message& reply) {
  const std::string key = unansweredKey(reply.to, reply.from);
  const Message* call =
      reply.name.empty() ? nullptr : orNull(calls.latest(latestKey(reply.to, reply.from, reply.name)));
  if (call == nullptr) call = orNull(calls.latest(key));
  if (call == nullptr) call = orNull(calls.latest(latestKey(reply.to, reply.from)));
  if (call != nullptr && call->sort == Sort::Call) calls.record(key, outerCalls_.at(call));
  reply.operation = call != nullptr ? call->operation : findOperation(reply, reply.from);
  if (reply.name.empty()) reply.name = call != nullptr ? call->name : "reply";
}

/// In `account --> atm : left`, a guard on `left` means the result of the call. A label `true` is the result itself.
void MessageReader::readLabelAsResult(Message& reply) {
  if (!reply.target.text.empty() || !reply.arguments.empty()) return;
  const TypeUse* result = reply.operation != nullptr && reply.operation->result ? &*reply.operation->result : nullptr;
  if (const std::string word = folded(reply.name); word == "true" || word == "false") {
    if (result != nullptr && result->type == Type::boolean() && reply.returned.text.empty()) reply.returned.text = word;
    return;
  }
  // Without a declared result, a lone word such as `ok` is as likely to name the message.
  if (result != nullptr ? !diagram_.usage.reads(reply.name) : !diagram_.usage.compares(reply.name)) return;
  if (!resultLabels_.contains(reply.name)) {
    if (!isNewName({reply.name, reply.where}, diagram_)) return;
    resultLabels_.insert(reply.name);
    diagram_.diagnostics.note("inferred", reply.where,
                              fmt::format("'{}' is read as the name of the value that this reply brings", reply.name));
  }
  reply.target.text = reply.name;
}

void MessageReader::readResult(Message& message) {
  Formula& returned = message.returned;
  for (Formula* formula : {&message.target, &returned}) {
    if (formula->where.line == 0) formula->where = message.where;
    tidy(*formula);
  }
  Type type = message.operation != nullptr && message.operation->result ? message.operation->result->type : Type{};
  if (isNewName(returned, diagram_) && !returned.markedOcl) {
    // `balance(): Integer` names a type, and `balance(): left` names the result.
    const Type named = diagram_.types.typeNamed(returned.text);
    const bool isResultName =
        isUntyped(named) && returned.text == folded(returned.text.substr(0, 1)) + returned.text.substr(1);
    if (isUntyped(type)) type = named;
    if (isResultName && returned.text != "void" && message.target.text.empty()) message.target.text = returned.text;
    returned.text.clear();
  }
  readValue(returned, type, diagram_);
  if (returned.tree && isUntyped(type)) type = returned.tree->type;
  if (!message.target.text.empty()) readTarget(message, type);
}

void MessageReader::readTarget(Message& message, const Type& type) {
  Formula& target = message.target;
  DiagramScope& scope = diagram_.scope;
  scope.self = message.sort == Sort::Reply ? message.to : message.from;
  if (!isWord(target.text)) {
    std::optional<Refusal> refusal = check(target, parse(target), {}, scope, diagram_.diagnostics);
    if (!refusal && target.tree->as<Expr::Attribute>() == nullptr) refusal = Refusal{};
    if (refusal) {
      refusal->report("open-value", target, "is not an attribute, so the result is not kept", diagram_.diagnostics);
      target.tree = nullptr;
      return;
    }
  } else if (!scope.bound(target.text, target.where)) {
    target.tree = attributeOf(scope.lifeline(scope.self, target.where), target.text, target.where);
  }
  if (!target.tree || isUntyped(target.tree->type)) {
    target.tree = makeVariable(target.text, Origin::Bound, type, target.where);
    scope.bindings.record(target.text, type);
  } else if (!isUntyped(type) && !ocl::conforms(type, target.tree->type)) {
    diagram_.diagnostics.error("ocl-type", target.where,
                               fmt::format("'{}' is {}, but '{}' gives {}", target.text, toString(target.tree->type),
                                           message.name, toString(type)));
  }
}

void MessageReader::settle(Message& message) const {
  const bool isStimulus = message.from == kEnvironment || diagram_.interaction.lifelines[message.from].isActor;
  for (Argument& argument : message.arguments) {
    settleArgument(argument, diagram_.scope);
    if (!isStimulus || !isUntyped(argument.type) || argument.value.text != argument.name) continue;
    diagram_.diagnostics.note("open-value", message.where,
                              fmt::format("'{0}' has no type, so tests send '{1}' without it; give it one, as in "
                                          "'{0} : Integer'",
                                          argument.name, message.name));
  }
  settleValue(message.returned, diagram_.scope);
  Formula& target = message.target;
  if (target.tree && isUntyped(target.tree->type)) {
    const Type type = diagram_.scope.settledType({target.text, Origin::Bound});
    target.tree = makeVariable(target.text, Origin::Bound, type, target.where);
  }
}

}  // namespace soloist::resolver
