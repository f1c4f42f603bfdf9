#include "parser/xmi/steps.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/spelling.h"
#include "parser/xmi/classes.h"
#include "parser/xmi/eclipse.h"
#include "parser/xmi/exporters.h"
#include "parser/xmi/text.h"
#include "parser/xmi/values.h"

namespace soloist::xmi {
namespace {

/// What a message of UML 1 does. Visual Paradigm keeps the habit, and writes the action as the signature.
Element actionOf(Element message) {
  const Element signature = message.ref("signature");
  return signature.type().ends_with("Action") ? signature : message.ref("action");
}

Message::Sort sortOfAction(Element action) {
  const std::string_view type = action.type();
  if (type == "ReturnAction" || type == "ReplyAction") return Message::Sort::Reply;
  if (type.starts_with("Create")) return Message::Sort::Create;
  if (type.starts_with("Destroy") || type.starts_with("Terminate")) return Message::Sort::Delete;
  const bool isAsynchronous = type.starts_with("Send") || action.get("isAsynchronous") == "true";
  return isAsynchronous ? Message::Sort::Asynchronous : Message::Sort::Call;
}

Message::Sort sortOf(Element message) {
  const std::string sort = folded(message.get("messageSort"));
  if (sort.empty()) return sortOfAction(actionOf(message));
  if (sort.starts_with("asynch")) return Message::Sort::Asynchronous;
  if (sort == "reply") return Message::Sort::Reply;
  if (sort == "createmessage") return Message::Sort::Create;
  return sort == "deletemessage" ? Message::Sort::Delete : Message::Sort::Call;
}

/// Before UML 2.4 a message reached its operation or signal through the events at its ends.
Element signatureOf(Element message) {
  if (const Element action = actionOf(message)) return action.ref(action.ref("signal") ? "signal" : "operation");
  if (const Element signature = message.ref("signature")) return signature;
  for (const char* end : {"receiveEvent", "sendEvent"}) {
    const Element event = message.ref(end).ref("event");
    for (const char* property : {"operation", "signal"}) {
      if (const Element signature = event.ref(property)) return signature;
    }
  }
  return {};
}

/// The parameters that a call gives values to or, for a reply, those that it brings back.
std::vector<Element> parametersCarried(Element signature, bool isReply) {
  std::vector<Element> parameters = parametersOf(signature);
  std::erase_if(parameters, [&](Element parameter) {
    const std::string_view direction = parameter.get("direction");
    return direction != "inout" && isReply != (direction == "out" || direction == "return");
  });
  return parameters;
}

/// By name, or else by position. Null if there is none.
Element parameterFor(Element argument, std::size_t position, const std::vector<Element>& parameters) {
  if (const Element linked = magicdraw::parameterOf(argument)) return linked;
  const Element placed = position < parameters.size() ? parameters[position] : Element();
  if (argument.name().empty() || argument.name() == placed.name()) return placed;
  const auto named = std::ranges::find(parameters, argument.name(), &Element::name);
  return named == parameters.end() ? placed : *named;
}

/// The result that a reply carries goes to `returned`, which is null for anything but a reply.
std::vector<Argument> argumentsOf(Element element, Element signature, Formula* returned, const Catalog& catalog) {
  std::vector<Element> values = element.children("argument");
  if (values.empty()) values = actionOf(element).children("argument");
  if (values.empty()) return {};
  const std::vector<Element> parameters = parametersCarried(signature, returned != nullptr);
  std::vector<Argument> arguments;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Element parameter = parameterFor(values[i], i, parameters);
    const std::string_view name = parameter ? parameter.name() : values[i].name();
    Formula value = valueOf(values[i], parameter, catalog);
    // Topcased gives a call an empty argument for its result.
    if (returned == nullptr && !parameter && name == "return" && value.text.empty()) continue;
    if (returned == nullptr && isResult(parameter)) continue;  // So does MagicDraw.
    if (returned != nullptr && (parameter ? isResult(parameter) : values.size() == 1 || name == "return")) {
      *returned = std::move(value);
    } else {
      arguments.push_back({std::string(name), std::move(value)});
    }
  }
  // MagicDraw also keeps blank ones for parameters that are long gone.
  while (!arguments.empty() && arguments.back().name.empty() && arguments.back().value.text.empty()) {
    arguments.pop_back();
  }
  return arguments;
}

/// Takes a typed `<<create>>` or `<<destroy>>` off the label.
void takeKeyword(Message& message) {
  using enum Message::Sort;
  for (const auto& [word, sort] : {std::pair{std::string_view("<<create>>"), Create}, {"<<destroy>>", Delete}}) {
    if (!message.name.starts_with(word)) continue;
    message.name = std::string(trimmed(std::string_view(message.name).substr(word.size())));
    message.sort = sort;
  }
}

/// Where the square bracket at `open` closes, if there is one.
std::size_t closingBracket(std::string_view text, std::size_t open) {
  if (!text.substr(open).starts_with('[')) return std::string_view::npos;
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    if (text[at] == '[') ++depth;
    if (text[at] == ']' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

bool namesInclusive(std::string_view word) { return word == "inclusive" || word == "or"; }

Fragment::Operator operatorOf(Element fragment, const Catalog& catalog, Diagnostics& diagnostics) {
  using Operator = Fragment::Operator;
  const std::string keyword = folded(trimmed(fragment.get("interactionOperator")));
  // An editor offers only UML's own operators, so the inclusive mode is also a mark on one of them.
  if (namesInclusive(keyword) || std::ranges::any_of(catalog.marksOn(fragment), namesInclusive)) {
    return Operator::Inclusive;
  }
  if (keyword == "par" && namesInclusive(folded(fragment.name()))) return Operator::Inclusive;
  for (int i = 0; i <= static_cast<int>(Operator::Consider); ++i) {
    if (keyword == toString(static_cast<Operator>(i))) return static_cast<Operator>(i);
  }
  if (!keyword.empty()) {
    diagnostics.error("unsupported", fragment.where(), fmt::format("`{}` is not an interaction operator", keyword));
  }
  return Operator::Seq;
}

void readLoopBounds(Element guard, Fragment& loop, Diagnostics& diagnostics) {
  const auto leaveOut = [&](Element bound, const char* reason) {
    diagnostics.warning("not-read", bound.where(), fmt::format("this loop bound is left out: it is {}", reason));
  };
  if (const Element minimum = guard.ref("minint")) {
    const auto turns = boundOf(minimum);
    if (turns >= 0) {
      loop.minTurns = *turns;
    } else {
      leaveOut(minimum, "not a whole number");
    }
  }
  if (const Element maximum = guard.ref("maxint")) {
    const auto turns = boundOf(maximum);
    if (!turns) {
      leaveOut(maximum, "neither a whole number nor `*`");
    } else if (*turns != kUnbounded && *turns < std::max(loop.minTurns, 1)) {
      leaveOut(maximum, *turns == 0 ? "zero" : "below the minimum");
    } else {
      loop.maxTurns = *turns;
    }
  }
}

}  // namespace

Message messageOf(Element element, const Catalog& catalog) {
  const Element signature = signatureOf(element);
  Message message{.name = std::string(element.name()),
                  .sort = sortOf(element),
                  .signature = std::string(signature.name()),
                  .where = element.where()};
  if (!message.signature.empty() && eclipse::isMadeUpMessageName(message.name, message.signature)) {
    message.name = message.signature;
  }
  if (message.name.empty()) message.name = trimmed(actionOf(element).ref("script").get("body"));
  const bool isReply = message.sort == Message::Sort::Reply;
  message.arguments = argumentsOf(element, signature, isReply ? &message.returned : nullptr, catalog);
  return message;
}

Step stepOf(Message message, Diagnostics& diagnostics) {
  const bool repeats = message.name.starts_with("*[") || message.name.starts_with("* [");
  const std::size_t open = repeats ? message.name.find('[') : 0;
  const std::size_t close = closingBracket(message.name, open);
  // A reply that is all in brackets is more likely a list.
  if (close == std::string::npos || (message.sort == Message::Sort::Reply && close + 1 == message.name.size())) {
    takeKeyword(message);
    return {std::move(message)};
  }
  const std::string label = message.name;
  message.name = trimmed(std::string_view(label).substr(close + 1));
  takeKeyword(message);
  Fragment fragment{.op = repeats ? Fragment::Operator::Loop : Fragment::Operator::Opt, .where = message.where};
  diagnostics.note(
      "label-guard", message.where,
      fmt::format("`{}` is read as {} around this message", label.substr(0, close + 1), repeats ? "a loop" : "an opt"));
  const Location where = message.where.at(message.where.line);
  fragment.operands.push_back({.guard = {label.substr(open + 1, close - open - 1), where}, .where = message.where});
  fragment.operands.front().steps.push_back({std::move(message)});
  return {std::move(fragment)};
}

void takeMessageNames(Fragment& fragment) {
  if (fragment.op != Fragment::Operator::Ignore && fragment.op != Fragment::Operator::Consider) return;
  if (!fragment.messageNames.empty()) return;
  std::string& guard = fragment.operands.front().guard.text;
  const bool isInLabel = fragment.label.find('{') != std::string::npos;
  if (!isInLabel && guard.find_first_of("{,") == std::string::npos) return;
  const std::string_view list = afterLast(isInLabel ? fragment.label : guard, "{");
  for (const std::string_view name : split(list, "{},[]")) fragment.messageNames.emplace_back(name);
  if (!isInLabel) guard.clear();
}

void useLabelAsGuard(Fragment& fragment) {
  using enum Fragment::Operator;
  std::string& guard = fragment.operands.front().guard.text;
  if (guard.empty() && (fragment.op == Loop || fragment.op == Opt || fragment.op == Break)) guard = fragment.label;
}

Fragment fragmentOf(Element element, const std::vector<Element>& operands, const Catalog& catalog,
                    Diagnostics& diagnostics) {
  Fragment fragment{.op = operatorOf(element, catalog, diagnostics), .where = element.where()};
  const std::string_view name = element.name();
  if (!isFiller(name, "CombinedFragment") && !isFiller(name, "ConsiderIgnoreFragment")) fragment.label = name;
  // Papyrus writes bounds on every guard, but only a loop's mean anything.
  if (fragment.op == Fragment::Operator::Loop && !operands.empty()) {
    readLoopBounds(operands.front().child("guard"), fragment, diagnostics);
  }
  for (const Element operand : operands) {
    Formula guard = conditionOf(operand.child("guard"));
    if (guard.text.empty()) guard.where = operand.where();
    fragment.operands.push_back({.guard = std::move(guard), .where = operand.where()});
  }
  if (operands.empty()) fragment.operands.push_back({.where = fragment.where});
  for (const Element message : element.refs("message")) fragment.messageNames.emplace_back(message.name());
  takeMessageNames(fragment);
  return fragment;
}

Reference referenceOf(Element element, const Catalog& catalog) {
  const Element target = element.type() == "Interaction" ? element : element.ref("refersTo");
  return {.name = target && !target.isProxy() ? catalog.interactionName(target) : std::string(element.name()),
          .arguments = argumentsOf(element, target, nullptr, catalog),
          .where = element.where()};
}

}  // namespace soloist::xmi
