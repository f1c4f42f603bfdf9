#include "parser/xmi/values.h"

#include <fmt/format.h>

#include "model/spelling.h"
#include "parser/xmi/text.h"

namespace soloist::xmi {
namespace {

Formula trimmedAt(std::string_view text, Location where) {
  for (const char blank : text.substr(0, text.find_first_not_of(kBlanks))) {
    where.line += blank == '\n' ? 1 : 0;
    where.column = blank == '\n' ? 1 : where.column + (where.column > 0 ? 1 : 0);
  }
  return {std::string(trimmed(text)), std::move(where)};
}

Formula textIn(Element holder) { return trimmedAt(holder.text(), holder.whereText()); }

Formula textAt(Element element, std::string_view property) {
  if (const Element holder = element.child(property)) return textIn(holder);
  const std::string_view text = element.attribute(property);
  const bool isPlaced =
      element.tag() == "specification" && !text.empty() && (property == "value" || property == "body");
  const Location tag = element.where();
  return isPlaced ? trimmedAt(text, element.whereText()) : Formula{std::string(trimmed(text)), tag.at(tag.line)};
}

bool namesOcl(std::string_view language) {
  const std::string name = folded(trimmed(language));
  return name.starts_with("ocl") || name.ends_with("/ocl") || name == "object constraint language";
}

/// Of several bodies, the one in OCL, or else the first.
Formula opaqueText(Element expression) {
  const auto languages = expression.children("language");
  const auto bodies = expression.children("body");
  for (std::size_t i = 0; i < std::min(languages.size(), bodies.size()); ++i) {
    if (!namesOcl(languages[i].text())) continue;
    Formula formula = textIn(bodies[i]);
    formula.markedOcl = !formula.text.empty();
    return formula;
  }
  Formula formula = textAt(expression, "body");
  formula.markedOcl = !formula.text.empty() && namesOcl(expression.get("language"));
  return formula;
}

Formula specified(Element value) {
  const std::string_view type = value.type();
  if (!value.child("body") && value.attribute("body").empty()) {
    Formula formula = textAt(value, type == "Expression" || type == "StringExpression" ? "symbol" : "value");
    if (!formula.text.empty()) return formula;
    // XMI leaves out a value that is the default.
    if (type == "LiteralInteger" || type == "LiteralUnlimitedNatural") formula.text = "0";
    if (type == "LiteralReal") formula.text = "0.0";
    if (type == "LiteralBoolean") formula.text = "false";
    if (type == "LiteralNull") formula.text = "null";
    if (const Element literal = value.ref("instance"); literal.tag() == "ownedLiteral") {
      formula.text = fmt::format("{}::{}", literal.parent().name(), literal.name());
    }
    return formula;
  }
  return opaqueText(value);
}

std::string asOclString(std::string_view text) {
  if (text.size() > 1 && text.front() == '\'' && text.back() == '\'') return std::string(text);
  if (text.size() > 1 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  return toOcl(Value::string(std::string(text)));
}

std::optional<int> boundIn(std::string_view text) {
  if (text == "*" || text == "-1") return kUnbounded;
  const auto number = wholeNumber(text);
  return number >= 0 ? number : std::nullopt;
}

/// UML 2 has two values. UML 1 has a list of ranges, which exporters also write as text or as tagged values.
std::pair<std::optional<int>, std::optional<int>> boundsOf(Element typed) {
  if (typed.child("lowerValue") || typed.child("upperValue")) {
    return {boundOf(typed.child("lowerValue")), boundOf(typed.child("upperValue"))};
  }
  if (const auto parts = split(typed.attribute("multiplicity"), ".,"); !parts.empty()) {
    return {boundIn(parts.front()), parts.back() == "n" ? kUnbounded : boundIn(parts.back())};
  }
  if (const auto ranges = typed.ref("multiplicity").refs("range"); !ranges.empty()) {
    return {boundIn(ranges.front().get("lower")), boundIn(ranges.back().get("upper"))};
  }
  return {boundIn(taggedValueOf(typed, "lowerBound")), boundIn(taggedValueOf(typed, "upperBound"))};
}

}  // namespace

Formula conditionOf(Element constraint) {
  const Element specification = constraint.ref("specification");
  return specification ? specified(specification) : textAt(constraint, "specification");
}

Formula valueOf(Element value, Element receiver, const Catalog& catalog) {
  // Enterprise Architect and UML 1 wrap an argument's value in another element.
  const Element wrapped = value.child(value.type() == "Argument" ? "value" : "defaultValue");
  Formula formula = specified(wrapped && wrapped.text().empty() ? wrapped : value);
  if (formula.text == "-") formula.text.clear();  // UML's wildcard.
  if (value.type() == "LiteralString" && !formula.text.empty()) {
    const std::string type = folded(catalog.typeNameOf(receiver ? receiver : value));
    if (type == "string" || type == "estring") formula.text = asOclString(formula.text);
  }
  return formula;
}

std::optional<int> boundOf(Element value) { return value ? boundIn(specified(value).text) : std::nullopt; }

std::string_view taggedValueOf(Element element, std::string_view tag) {
  if (!element.child("taggedValue")) return {};
  for (const Element value : element.children("taggedValue")) {
    if (value.get("tag") == tag) return value.get("value");
  }
  return {};
}

TypeUse declaredType(Element typed, const Catalog& catalog) {
  auto [lower, upper] = boundsOf(typed);
  if (lower == kUnbounded) upper = kUnbounded;  // A lone `*` is written as the lower bound.
  TypeUse use{.name = catalog.typeNameOf(typed),
              .lower = std::max(lower.value_or(1), 0),
              .upper = upper.value_or(1),
              .ordered = typed.get("isOrdered") == "true" || typed.get("ordering") == "ordered",
              .unique = typed.get("isUnique") != "false"};
  if (use.upper != kUnbounded) use.upper = std::max({use.upper, use.lower, 1});
  return use;
}

Parameter parameterOf(Element parameter, const Catalog& catalog) {
  return {std::string(parameter.name()), declaredType(parameter, catalog), parameter.where()};
}

}  // namespace soloist::xmi
