#include "parser/xmi/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "model/spelling.h"
#include "parser/xmi/text.h"
#include "parser/xmi/values.h"
#include "parser/xmi/xml.h"

namespace soloist::xmi {
namespace {

constexpr std::ptrdiff_t kRepeatsLookedFor = 32;

bool hasContract(Element element) {
  return element.tag() == "ownedOperation" || element.type() == "UseCase" || element.type() == "Interaction";
}

/// Whether the name opens with the word, as `pre`, `pre1`, `preStock` and `Pre-condition` do, but not `present`.
bool opensWith(std::string_view name, std::string_view word) {
  const std::string lower = folded(name);
  if (!lower.starts_with(word)) return false;
  if (name.size() == word.size() || lower.compare(word.size(), 4, "cond") == 0) return true;
  const auto next = static_cast<unsigned char>(name[word.size()]);
  return std::isalpha(next) == 0 ||
         (std::isupper(next) != 0 && std::islower(static_cast<unsigned char>(name[word.size() - 1])) != 0);
}

}  // namespace

RuleBook::RuleBook(const Catalog& catalog, Diagnostics& diagnostics) : catalog_(catalog) {
  for (const Element type : catalog.classes) {
    for (const Element operation : type.children("ownedOperation")) addLinked(operation);
  }
  for (const Element interaction : catalog.interactions) addLinked(interaction);
  for (const Element useCase : catalog.useCases) {
    addLinked(useCase);
    addTaggedValues(useCase);
  }
  for (const Element constraint : catalog.constraints) {
    if (constraint.type() == "TimeConstraint" || constraint.type() == "DurationConstraint") {
      diagnostics.warning("not-read", constraint.where(), "a constraint on time is not checked");
      continue;
    }
    if (linked_.contains(constraint) || conditionOf(constraint).text.empty()) continue;
    bool used = false;
    for (const Element subject : constraint.refs("constrainedElement")) used |= addTo(subject, constraint);
    const Element owner = constraint.parent();
    if (used || addTo(constraint.ref("context"), constraint) || addTo(owner, constraint)) continue;
    if (hasContract(owner) || isModelRoot(owner.type()) || owner.type() == "Enumeration") {
      diagnostics.warning("not-read", constraint.where(),
                          "this constraint is not used: it is neither a class's invariant nor named `pre` or `post`");
    }
  }
}

void RuleBook::add(Element subject, std::string_view kind, Formula formula) {
  if (subject.tag() == "ownedAttribute") subject = subject.parent();
  Role role = roleNamed(kind == "OCL" ? formula.text : kind);
  if (isClass(subject)) role = kind == "Invariant" || kind == "OCL" ? Role::Invariant : Role::Unknown;
  if (role != Role::Unknown) add(subject, role, std::move(formula));
}

Rules RuleBook::take(Element subject) {
  auto entry = rules_.extract(subject);
  return entry ? std::move(entry.mapped()) : Rules{};
}

RuleBook::Role RuleBook::roleNamed(std::string_view name) {
  for (const std::string_view opening : {"«", "<<", "{"}) {
    if (name.starts_with(opening)) name.remove_prefix(opening.size());
  }
  if (opensWith(name, "pre")) return Role::Precondition;
  if (opensWith(name, "post")) return Role::Postcondition;
  return opensWith(name, "body") ? Role::Body : Role::Unknown;
}

RuleBook::Role RuleBook::roleOf(Element constraint) const {
  for (const std::string& mark : catalog_.marksOn(constraint)) {
    if (const Role role = roleNamed(mark); role != Role::Unknown) return role;
  }
  if (const Role role = roleNamed(constraint.name()); role != Role::Unknown) return role;
  const std::string name = folded(constraint.name());
  if (name.find("precondition") != std::string::npos) return Role::Precondition;
  if (name.find("postcondition") != std::string::npos) return Role::Postcondition;
  // The text may open as in a Complete OCL document: `context Till::pay() pre: ...`, or just `pre: ...`.
  const std::string text = conditionOf(constraint).text;
  const std::size_t start = text.starts_with("context") ? text.find(')') : 0;
  if (start == std::string::npos) return Role::Unknown;
  for (const std::string_view part : split(std::string_view(text).substr(start), ":) \t\r\n")) {
    if (part == "pre" || part == "post" || part == "body") return roleNamed(part);
    if (start == 0) break;
  }
  return Role::Unknown;
}

void RuleBook::add(Element subject, Role role, Formula formula) {
  if (formula.text.empty()) return;
  Rules& rules = rules_[subject];
  if (role == Role::Body) {
    rules.body = std::move(formula);
    return;
  }
  auto& list = role == Role::Invariant      ? rules.invariants
               : role == Role::Precondition ? rules.preconditions
                                            : rules.postconditions;
  // One rule may constrain several attributes of a class, or stand both in the model and in an extension.
  const auto recent = list.end() - std::min(std::ssize(list), kRepeatsLookedFor);
  if (std::ranges::find(recent, list.end(), formula.text, &Formula::text) == list.end()) {
    list.push_back(std::move(formula));
  }
}

void RuleBook::addLinked(Element subject) {
  for (const std::string_view property : {"precondition", "postcondition", "bodyCondition"}) {
    for (const Element constraint : subject.refs(property)) {
      linked_.insert(constraint);
      add(subject, roleNamed(property), conditionOf(constraint));
    }
  }
}

void RuleBook::addTaggedValues(Element useCase) {
  const auto addValue = [&](std::string_view tag, std::string_view text, const Location& where) {
    const Role role = roleNamed(tag);
    if (role == Role::Precondition || role == Role::Postcondition) {
      add(useCase, role, {std::string(trimmed(text)), where});
    }
  };
  for (const Element application : catalog_.applicationsOn(useCase)) {
    const Location tag = application.where();
    for (const auto& [name, value] : application.attributes()) addValue(name, value, tag.at(tag.line));
    for (const Element child : application.children()) addValue(child.tag(), child.text(), child.whereText());
  }
}

bool RuleBook::addTo(Element subject, Element constraint) {
  if (subject.tag() == "ownedAttribute") subject = subject.parent();
  const Role role = hasContract(subject) ? roleOf(constraint) : isClass(subject) ? Role::Invariant : Role::Unknown;
  if (role == Role::Unknown || (role == Role::Body && subject.tag() != "ownedOperation")) return false;
  if (!subject.sharesFileWith(constraint)) return false;
  add(subject, role, conditionOf(constraint));
  return true;
}

}  // namespace soloist::xmi
