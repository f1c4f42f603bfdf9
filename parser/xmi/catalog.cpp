#include "parser/xmi/catalog.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/diagnostic.h"
#include "model/spelling.h"
#include "parser/xmi/eclipse.h"
#include "parser/xmi/exporters.h"
#include "parser/xmi/text.h"

namespace soloist::xmi {
namespace {

constexpr int kMaxPackageDepth = 200;

bool isAnyOf(std::string_view type, std::initializer_list<std::string_view> types) {
  return std::ranges::find(types, type) != types.end();
}

/// UML 1 tools also draw one as a class with a stereotype.
bool isEnumeration(Element element) {
  return element.type() == "Enumeration" ||
         (element.type() == "Class" && folded(element.ref("stereotype").name()) == "enumeration");
}

/// The name of a type that the file does not define. Empty if the link holds only an opaque id.
std::string nameBehind(std::string_view link) {
  if (link.find("argouml.org/") != std::string_view::npos) return std::string(argouml::libraryName(link));
  return std::string(ea::libraryName(eclipse::libraryName(link)));
}

/// The owners of an element, nearest first, below the model itself.
std::vector<Element> ownersOf(Element element) {
  std::vector<Element> owners;
  for (Element owner = element.parent(); owner; owner = owner.parent()) {
    const Element above = owner.parent();
    if (!above || (above.tag() == "XMI" && !above.parent())) break;
    if (owners.size() == kMaxPackageDepth) {
      throw InputError("limit", element.where(), fmt::format("packages are nested more than {} deep", owners.size()));
    }
    owners.push_back(owner);
  }
  return owners;
}

}  // namespace

Catalog::Catalog(Element root) {
  const auto visit = [this](Element element) {
    if (element.isProxy()) {
      addLink(element);
      return false;
    }
    if (isExtension(element.tag()) || element.type() == "Profile") return false;
    add(element);
    return true;
  };
  if (visit(root)) root.walk(visit);
  if (root.tag() == "XMI") {
    for (const Element child : root.children()) addApplication(child);
  }
  nameTargets();
}

void Catalog::add(Element element) {
  const std::string_view type = element.type();
  if (element.tag() == "lifeline") {
    represented_.insert(element.ref("represents"));
  } else if (element.tag() == "ownedRule" || type == "Constraint") {
    constraints.push_back(element);
  } else if (type == "InteractionUse" || type == "InteractionOccurrence") {
    targets_.insert(element.ref("refersTo"));
  } else if (element.attribute("xmi:id").empty() && type == element.tag() && element.parent()) {
    return;  // Not a definition: a stereotype may have the name of a metaclass.
  } else if (type == "Interaction") {
    interactions.push_back(element);
    if (element.tag() == "fragment") targets_.insert(element);
  } else if (type == "UseCase") {
    useCases.push_back(element);
  } else if (isAnyOf(type, {"Realization", "Abstraction", "Dependency", "Generalization"})) {
    addRelation(element);
  } else if (isEnumeration(element) && !element.name().empty()) {
    enumerations.push_back(element);
    ++typesNamed_[element.name()];
  } else if (isClass(element)) {
    classes.push_back(element);
    ++typesNamed_[element.name()];
  }
  if (type == "StateMachine" || type == "ProtocolStateMachine") stateMachines.push_back(element);
  if (type == "Association" || type == "AssociationClass") associations.push_back(element);
}

void Catalog::addRelation(Element relation) {
  if (const Element child = relation.ref("child")) parents_[child].push_back(relation.ref("parent"));
  const Element supplier = relation.ref("supplier");
  for (const Element client : relation.refs("client")) {
    if (supplier.type() == "UseCase") realised_.emplace(client, supplier);
    if (supplier.type() == "Interface" && relation.type() != "Dependency") parents_[client].push_back(supplier);
  }
}

void Catalog::addLink(Element proxy) {
  if (proxy.attribute("href").empty()) return;
  const bool isType = isAnyOf(proxy.tag(), {"type", "general", "contract"});
  const bool isNeeded =
      isType || isAnyOf(proxy.tag(), {"packagedElement", "ownedBehavior", "represents", "signature", "operation",
                                      "signal", "memberEnd", "precondition", "postcondition", "refersTo"});
  if (isNeeded && proxy.target() == proxy && (!isType || typeName(proxy).empty())) brokenLinks.push_back(proxy);
}

std::vector<Element> Catalog::relatedParentsOf(Element type) const {
  const auto found = parents_.find(type);
  return found == parents_.end() ? std::vector<Element>() : found->second;
}

void Catalog::addApplication(Element application) {
  const auto link = [&](std::string_view property) {
    if (property.starts_with("base_")) applications_[application.ref(property)].push_back(application);
  };
  for (const auto& attribute : application.attributes()) link(attribute.name);
  for (const Element child : application.children()) link(child.tag());
}

void Catalog::nameTargets() {
  std::unordered_map<std::string, int> uses, numbered;
  for (const Element interaction : interactions) ++uses[std::string(interaction.name())];
  for (const Element interaction : interactions) {
    if (!targets_.contains(interaction)) continue;
    std::string name(interaction.name());
    if (name.empty() || uses[name] > 1) {
      const std::string stem = name.empty() ? "Interaction" : name;
      do {
        name = fmt::format("{}_{}", stem, ++numbered[stem]);
      } while (!uses.emplace(name, 1).second);
    }
    targetNames_.emplace(interaction, std::move(name));
  }
}

std::string Catalog::typeName(Element type) const {
  if (type.isProxy()) {
    if (const std::string_view name = magicdraw::libraryName(type); !name.empty()) return std::string(name);
    return nameBehind(type.attribute(type.attribute("href").empty() ? "xmi:idref" : "href"));
  }
  const auto count = typesNamed_.find(type.name());
  const std::string package = count != typesNamed_.end() && count->second > 1 ? packageOf(type) : "";
  return package.empty() ? std::string(type.name()) : fmt::format("{}::{}", package, type.name());
}

std::string Catalog::typeNameOf(Element typed) const {
  const Element type = typed.ref("type");
  // Some tools write a link to another file as an attribute, and some scripts just the type's name.
  return type ? typeName(type) : nameBehind(typed.attribute("type"));
}

std::string Catalog::interactionName(Element interaction) const {
  const auto found = targetNames_.find(interaction);
  return found == targetNames_.end() ? std::string(interaction.name()) : found->second;
}

Element Catalog::useCaseOf(Element interaction) const {
  const Element owner = interaction.parent();
  const Element realiser = owner.type() == "Collaboration" ? owner : interaction;
  for (const Element client : {interaction, realiser}) {
    if (const auto found = realised_.find(client); found != realised_.end()) return found->second;
  }
  if (const Element subject = owner.ref("representedClassifier"); subject.type() == "UseCase") return subject;
  return realiser.parent().type() == "UseCase" ? realiser.parent() : Element();
}

std::vector<Element> Catalog::applicationsOn(Element element) const {
  const auto found = applications_.find(element);
  return found == applications_.end() ? std::vector<Element>() : found->second;
}

std::vector<std::string> Catalog::marksOn(Element element) const {
  std::vector<std::string> marks;
  for (const Element application : applicationsOn(element)) marks.push_back(folded(application.tag()));
  for (const std::string_view keyword : eclipse::keywordsOn(element)) marks.push_back(folded(keyword));
  for (const Element stereotype : element.refs("stereotype")) marks.push_back(folded(stereotype.name()));
  return marks;
}

bool isClass(Element element) {
  return isAnyOf(element.type(), {"Class", "Actor", "Interface", "Component", "DataType", "Signal", "AssociationClass",
                                  "Node", "Device", "ExecutionEnvironment"}) &&
         !element.name().empty() && !isEnumeration(element) && !ea::isStandIn(element);
}

std::string packageOf(Element element) {
  std::vector<std::string_view> names;
  for (const Element owner : ownersOf(element)) {
    if (!owner.name().empty()) names.push_back(owner.name());
  }
  return fmt::format("{}", fmt::join(names.rbegin(), names.rend(), "::"));
}

}  // namespace soloist::xmi
