#include "parser/resolve/arguments.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/spelling.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

bool isKeywordValue(const std::string& word) {
  const std::string lower = folded(word);
  return lower == "true" || lower == "false" || lower == "null";
}

/// UML's `-`, and what people write for it.
bool isWildcard(const std::string& text) {
  return text == "-" || text == "*" || text == "?" || text == "_" || text == "...";
}

Argument drawnArgument(const Label::Item& item, const Location& where, const TypeIndex& types) {
  Argument argument{item.name, {item.value, where}, types.typeNamed(item.typeName)};
  const std::size_t space = item.value.find(' ');
  if (item.name.empty() && space != std::string::npos && isWord(item.value.substr(space + 1))) {
    const Type type = types.typeNamed(item.value.substr(0, space));  // As in `int amount`.
    if (!isUntyped(type)) return {item.value.substr(space + 1), {"", where}, type};
  }
  if (item.value.empty() && isUntyped(argument.type)) {
    // `express: true` has a value where `express: Boolean` has a type.
    if (isKeywordValue(item.typeName) || !types.withLiteral(item.typeName).empty()) argument.value.text = item.typeName;
  }
  return argument;
}

void readArgument(Argument& argument, Diagram& diagram) {
  Formula& value = argument.value;
  if (isNewName(value, diagram) && !value.markedOcl) {
    const Type named = diagram.types.typeNamed(value.text);
    // `number` and `string` are as likely to be names, so only the exact spellings count as types.
    const bool isType =
        named.isScalar() && (toString(named) == value.text || value.text == "int" || value.text == "boolean");
    if (isType && isUntyped(argument.type)) argument.type = named;
    if (!isType && argument.name.empty()) argument.name = value.text;
    if (isType || argument.name == value.text) return;
  } else if (isNewName(value, diagram) && argument.name == value.text) {
    return;
  }
  readValue(value, argument.type, diagram);
  if (!value.tree) return;
  if (isUntyped(argument.type)) argument.type = value.tree->type;
  if (argument.name.empty() && isWord(value.text) && value.text != "self" &&
      value.tree->as<Expr::Literal>() == nullptr) {
    argument.name = value.text;
  }
}

}  // namespace

std::vector<Argument> drawnArguments(const Label& label, const Location& where, const TypeIndex& types) {
  std::vector<Argument> arguments;
  arguments.reserve(label.arguments.size());
  for (const Label::Item& item : label.arguments) arguments.push_back(drawnArgument(item, where, types));
  return arguments;
}

void matchArguments(std::vector<Argument>& arguments, const std::vector<Parameter>& parameters,
                    const std::string& owner, const Location& where, Diagnostics& diagnostics) {
  std::vector<Argument> matched;
  std::unordered_map<std::string, std::size_t> places;
  for (const Parameter& parameter : parameters) {
    if (parameter.inferred) continue;
    if (!parameter.name.empty()) places.emplace(parameter.name, matched.size());
    matched.push_back({parameter.name, {"", where}, parameter.declared.type});
  }
  std::vector<bool> given(matched.size());
  const auto give = [&](std::size_t place, Argument& drawn) {
    given[place] = true;
    if (drawn.value.text.empty() && isWord(drawn.name) && drawn.name != matched[place].name)
      drawn.value.text = drawn.name;
    matched[place].value = std::move(drawn.value);
    if (isUntyped(matched[place].type)) matched[place].type = drawn.type;
  };
  std::vector<Argument*> positional;
  for (Argument& drawn : arguments) {
    const auto place = places.find(drawn.name);
    if (place != places.end() && !given[place->second]) {
      give(place->second, drawn);
    } else {
      positional.push_back(&drawn);
    }
  }
  std::size_t next = 0;
  for (Argument* drawn : positional) {
    while (next < given.size() && given[next]) ++next;
    if (next < given.size()) {
      give(next, *drawn);
    } else if (!isWildcard(drawn->value.text)) {
      diagnostics.warning(
          "argument-count", where,
          fmt::format("'{}' is drawn with more arguments ({}) than it has parameters ({}); the rest are ignored", owner,
                      arguments.size(), matched.size()));
    }
  }
  arguments = std::move(matched);
}

void readArguments(std::vector<Argument>& arguments, const Location& where, Diagram& diagram) {
  UniqueNames names;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Argument& argument = arguments[i];
    if (argument.value.where.line == 0) argument.value.where = where;
    tidy(argument.value);
    readArgument(argument, diagram);
    argument.name = names.take(argument.name.empty() ? fmt::format("arg{}", i + 1) : argument.name);
  }
}

Type typeAsDrawn(const Argument& argument, Diagram& diagram) {
  if (!isUntyped(argument.type) || argument.value.text.empty()) return argument.type;
  const ParsedText parsed = parse(argument.value);
  Diagnostics unheard;  // Reading it in earnest reports them.
  const ExprPtr tree = parsed.tree ? ocl::check(*parsed.tree, diagram.scope, unheard, {}) : nullptr;
  return tree ? tree->type : Type{};
}

void readValue(Formula& value, const Type& expected, Diagram& diagram) {
  if (value.text.empty() || isWildcard(value.text)) return;
  const ParsedText parsed = parse(value);
  if (parsed.tree) diagram.usage.observe(*parsed.tree);
  if (const std::optional<Refusal> refusal = infer(value, parsed, expected, diagram)) {
    refusal->report("open-value", value, "cannot be worked out, so any value will do", diagram.diagnostics);
  }
}

bool isNewName(const Formula& value, Diagram& diagram) {
  return isWord(value.text) && !isKeywordValue(value.text) && diagram.types.withLiteral(value.text).empty() &&
         !diagram.scope.lookUp(value.text, value.where) && !diagram.scope.parameter(value.text, value.where);
}

void settleValue(Formula& value, const DiagramScope& scope) {
  if (!value.tree || !isUntyped(value.tree->type)) return;
  const auto* variable = value.tree->as<Expr::Variable>();
  const Type type = variable != nullptr ? scope.settledType(*variable) : Type{};
  value.tree = isUntyped(type) ? nullptr : makeExpr(value.tree->node, {}, type, value.tree->where);
}

void settleArgument(Argument& argument, const DiagramScope& scope) {
  settleValue(argument.value, scope);
  if (!isUntyped(argument.type)) return;
  argument.type = scope.settledType({argument.name, Origin::Bound});
  if (!argument.value.tree) return;
  if (isUntyped(argument.type)) argument.type = argument.value.tree->type;
  if (!ocl::conforms(argument.value.tree->type, argument.type)) argument.value.tree = nullptr;
}

}  // namespace soloist::resolver
