#include "parser/xmi/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/spelling.h"
#include "parser/xmi/text.h"
#include "parser/xmi/values.h"

namespace soloist::xmi {
namespace {

Attribute attributeOf(Element property, const Catalog& catalog) {
  Attribute attribute{
      .name = std::string(property.name()), .declared = declaredType(property, catalog), .where = property.where()};
  if (attribute.name.empty()) {  // OCL reaches a nameless association end by its class's name.
    attribute.name = property.ref("type").name();
    attribute.name.replace(0, 1, folded(attribute.name.substr(0, 1)));
  }
  if (const Element value = property.child("defaultValue")) {
    (property.get("isDerived") == "true" ? attribute.derivation : attribute.initial) =
        valueOf(value, property, catalog);
  }
  for (const char* spelling : {"default", "defaultValue"}) {
    const std::string_view text = trimmed(property.get(spelling));
    if (!text.empty()) attribute.initial = {std::string(text), attribute.where.at(attribute.where.line)};
  }
  return attribute;
}

Operation operationOf(Element feature, const Catalog& catalog, RuleBook& book) {
  Rules rules = book.take(feature);
  Operation operation{.name = std::string(feature.name().empty() ? feature.ref("signal").name() : feature.name()),
                      .preconditions = std::move(rules.preconditions),
                      .postconditions = std::move(rules.postconditions),
                      .body = std::move(rules.body),
                      .where = feature.where()};
  for (const Element parameter : parametersOf(feature)) {
    if (isResult(parameter)) {
      operation.result = declaredType(parameter, catalog);
    } else {
      operation.parameters.push_back(parameterOf(parameter, catalog));
      operation.parameters.back().isOut = parameter.get("direction") == "out";
    }
  }
  return operation;
}

class ClassReader {
 public:
  ClassReader(const Catalog& catalog, RuleBook& rules, Diagnostics& diagnostics)
      : catalog_(catalog), rules_(rules), diagnostics_(diagnostics) {}

  std::vector<Class> read() {
    classes_.reserve(catalog_.classes.size());
    for (const Element element : catalog_.classes) addClass(element);
    for (const Element association : catalog_.associations) addOwnedEnds(association);
    return std::move(classes_);
  }

 private:
  /// A class of another file is added bare, to carry an association's end. The resolver merges the two.
  std::size_t indexOf(Element element) {
    const auto [entry, isNew] = indexes_.emplace(element, classes_.size());
    if (!isNew) return entry->second;
    classes_.push_back({.name = std::string(element.name()),
                        .package = packageOf(element),
                        .isAbstract = element.get("isAbstract") == "true" || element.type() == "Interface",
                        .isActor = element.type() == "Actor",
                        .invariants = rules_.take(element).invariants,
                        .where = element.where()});
    return entry->second;
  }

  void addClass(Element element) {
    Class& type = classes_[indexOf(element)];
    const auto addParent = [&](Element parent) {
      std::string name = catalog_.typeName(parent);
      if (!name.empty() && std::ranges::count(type.parentNames, name) == 0) type.parentNames.push_back(std::move(name));
    };
    for (const Element member : element.children()) {
      const std::string_view tag = member.tag();
      if (tag == "ownedAttribute" && !member.isProxy()) {
        addAttribute(classes_.size() - 1, member);
      } else if (tag == "ownedOperation" || tag == "ownedReception") {
        Operation operation = operationOf(member, catalog_, rules_);
        if (!operation.name.empty()) type.operations.push_back(std::move(operation));
      } else if (tag == "generalization" || tag == "interfaceRealization") {
        addParent(member.ref(tag == "generalization" ? "general" : "contract"));
      }
    }
    for (const Element parent : catalog_.relatedParentsOf(element)) addParent(parent);
  }

  /// Of two that share a name, as the ends of two associations to one class may, OCL can reach only the first.
  void addAttribute(std::size_t owner, Element property) {
    Attribute attribute = attributeOf(property, catalog_);
    if (attribute.name.empty()) return;
    if (taken_.emplace(owner, attribute.name).second) {
      classes_[owner].attributes.push_back(std::move(attribute));
    } else if (property.parent().type() != "Association" || !property.name().empty()) {
      diagnostics_.note("not-read", attribute.where,
                        fmt::format("`{}` has more than one property named `{}`; only the first is read",
                                    classes_[owner].name, attribute.name));
    }
  }

  void addOwnedEnds(Element association) {
    std::vector<Element> ends = association.refs("memberEnd");
    if (ends.empty()) ends = association.children("ownedEnd");
    if (ends.size() > 2) {
      diagnostics_.warning("not-read", association.where(), "an association with more than two ends is not read");
    }
    if (ends.size() != 2) return;
    for (const std::size_t side : {0U, 1U}) {
      const Element end = ends[side];
      const Element opposite = ends[1 - side].ref("type");
      if (end.parent() == association && isClass(opposite) && isClass(end.ref("type"))) {
        addAttribute(indexOf(opposite), end);
      }
    }
  }

  const Catalog& catalog_;
  RuleBook& rules_;
  Diagnostics& diagnostics_;
  std::vector<Class> classes_;
  ElementMap<std::size_t> indexes_;
  std::set<std::pair<std::size_t, std::string>> taken_;
};

}  // namespace

std::vector<Class> readClasses(const Catalog& catalog, RuleBook& rules, Diagnostics& diagnostics) {
  return ClassReader(catalog, rules, diagnostics).read();
}

std::vector<Enumeration> readEnumerations(const Catalog& catalog) {
  std::vector<Enumeration> enumerations;
  for (const Element element : catalog.enumerations) {
    Enumeration enumeration{
        .name = std::string(element.name()), .package = packageOf(element), .where = element.where()};
    for (const Element literal : element.children(element.type() == "Class" ? "ownedAttribute" : "ownedLiteral")) {
      if (!literal.name().empty()) enumeration.literals.emplace_back(literal.name());
    }
    enumerations.push_back(std::move(enumeration));
  }
  return enumerations;
}

std::vector<Element> parametersOf(Element signature) {
  std::vector<Element> parameters = signature.children("ownedParameter");
  if (!parameters.empty()) return parameters;
  return (signature.type() == "Signal" ? signature : signature.ref("signal")).children("ownedAttribute");
}

}  // namespace soloist::xmi
