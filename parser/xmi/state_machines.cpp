#include "parser/xmi/state_machines.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "model/spelling.h"
#include "model/state_machine.h"
#include "parser/resolve/wording.h"
#include "parser/xmi/text.h"
#include "parser/xmi/values.h"

namespace soloist::xmi {
namespace {

class MachineReader {
 public:
  explicit MachineReader(ElementSet& submachines) : submachines_(submachines) {}

  StateMachine read(Element element) && {
    machine_.where = element.where();
    pending_.emplace_back(element, StateMachine::kTop);
    while (!pending_.empty()) {
      const auto [holder, parent] = pending_.front();
      pending_.pop_front();
      readInside(holder, parent);
    }
    for (const Element transition : transitions_) readTransition(transition);
    machine_.passedOver = remarks_.all();
    return std::move(machine_);
  }

 private:
  using Kind = StateMachine::Vertex::Kind;

  static Kind kindOf(Element vertex) {
    if (vertex.type() == "FinalState") return Kind::Final;
    if (vertex.type() != "Pseudostate" && vertex.type() != "PseudoState") return Kind::State;
    // The upgrade from XMI 1 renames each `kind`, as it is a parameter's direction.
    const std::string kind = folded(vertex.get("kind").empty() ? vertex.get("direction") : vertex.get("kind"));
    if (kind.empty() || kind == "initial") return Kind::Initial;
    if (kind == "final") return Kind::Final;
    if (kind == "terminate") return Kind::Terminate;
    if (kind.ends_with("history")) return Kind::History;
    return kind == "fork" || kind == "join" ? Kind::Fork : Kind::Junction;
  }

  /// `holder` is a machine, a region or a state.
  void readInside(Element holder, std::size_t parent) {
    bool hasRegion = false;
    const bool isConcurrent = holder.get("isConcurrent") == "true";  // In UML 1, regions are states.
    for (const Element child : holder.children()) {
      const std::string_view tag = child.tag();
      if (child.isProxy()) continue;
      if (tag == "region" || tag == "top" || (tag == "subvertex" && isConcurrent)) {
        if (!child.child("subvertex")) {
          std::ranges::copy(child.children("transition"), std::back_inserter(transitions_));
        } else if (std::exchange(hasRegion, true)) {
          remarks_.warning("passed-over", child.where(), "concurrent regions are passed over, but for the first");
        } else {
          pending_.emplace_back(child, parent);
        }
      } else if (tag == "subvertex" || tag == "connectionPoint") {
        addVertex(child, parent);
      } else if (tag == "connection") {
        vertices_.emplace(child, parent);
      } else if (tag == "transition" || tag == "transitions" || tag == "internalTransition") {
        transitions_.push_back(child);
      } else if (tag == "entry" || tag == "exit" || tag == "doActivity" || tag == "deferrableTrigger" ||
                 tag == "stateInvariant") {
        remarks_.note("passed-over", child.where(), fmt::format("this state's '{}' is passed over", tag));
      }
    }
  }

  void addVertex(Element vertex, std::size_t parent) {
    const std::size_t index = machine_.vertices.size();
    vertices_.emplace(vertex, index);
    machine_.vertices.push_back({resolver::oneLine(vertex.name()), kindOf(vertex), parent, vertex.where()});
    pending_.emplace_back(vertex, index);
    if (const Element inner = vertex.ref("submachine")) {
      submachines_.insert(inner);
      remarks_.warning("passed-over", vertex.where(),
                       fmt::format("the submachine '{}' is passed over: this is read as a plain state", inner.name()));
    }
  }

  /// In UML 1 the trigger is the event.
  static Element eventOf(Element trigger) { return trigger.ref("event") ? trigger.ref("event") : trigger; }

  static bool isOwnEvent(Element trigger) {
    const std::string_view type = eventOf(trigger).type();
    return type == "TimeEvent" || type == "ChangeEvent" || type == "TimeTrigger" || type == "ChangeTrigger";
  }

  /// The operation or signal comes first, since it is what the roles share.
  static std::string_view triggerName(Element trigger) {
    const Element event = eventOf(trigger);
    for (const Element named : {event.ref("operation"), event.ref("signal"), event, trigger}) {
      if (!isFiller(named.name(), named.type()) && !isFiller(named.name(), "Trigger")) return named.name();
    }
    return "";
  }

  void readTransition(Element transition) {
    const Location where = transition.where();
    const auto from = vertices_.find(transition.ref("source"));
    const auto to = vertices_.find(transition.ref("target"));
    if (from == vertices_.end() || to == vertices_.end() || std::max(from->second, to->second) == StateMachine::kTop) {
      return remarks_.warning("passed-over", where, "this transition is passed over: an end of it was not read");
    }
    if (transition.ref("effect")) remarks_.note("passed-over", where, "this transition's effect is passed over");
    const Element constraint = transition.ref("guard");
    std::string guard = resolver::oneLine(conditionOf(constraint).text);
    if (guard.empty()) guard = resolver::oneLine(constraint.child("expression").get("body"));
    if (guard.empty()) guard = resolver::oneLine(constraint.name());

    const bool isInternal = from->second == to->second &&
                            (transition.get("kind") == "internal" || transition.tag() == "internalTransition");
    const auto add = [&](std::string_view label, bool isOwn) {
      machine_.transitions.push_back(
          {from->second, to->second, resolver::oneLine(label), guard, where, isInternal, isOwn});
    };
    const std::size_t before = machine_.transitions.size();
    for (const Element trigger : transition.refs("trigger")) {
      if (isOwnEvent(trigger) || !triggerName(trigger).empty()) add(triggerName(trigger), isOwnEvent(trigger));
    }
    if (machine_.transitions.size() > before) return;
    add(isFiller(transition.name(), "Transition") ? "" : transition.name(), false);
  }

  ElementSet& submachines_;
  StateMachine machine_;
  Diagnostics remarks_;
  std::deque<std::pair<Element, std::size_t>> pending_;  ///< Each with the vertex that holds what is in it.
  ElementMap<std::size_t> vertices_;
  std::vector<Element> transitions_;
};

/// A machine whose name an editor made up is called after its class.
std::string roleNameOf(Element machine) {
  const Element owner = machine.ref("context") ? machine.ref("context") : machine.parent();
  const bool takesOwners = isFiller(machine.name(), machine.type()) && isClass(owner) && !owner.name().empty();
  const std::string name = resolver::oneLine(takesOwners ? owner.name() : machine.name());
  return name.empty() ? "StateMachine" : name;
}

}  // namespace

std::vector<std::shared_ptr<const StateMachine>> readStateMachines(const Catalog& catalog) {
  ElementSet submachines;
  std::vector<StateMachine> all;
  all.reserve(catalog.stateMachines.size());
  for (const Element element : catalog.stateMachines) all.push_back(MachineReader(submachines).read(element));

  resolver::UniqueNames names;
  std::vector<std::shared_ptr<const StateMachine>> standalone;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (submachines.contains(catalog.stateMachines[i])) continue;
    all[i].name = names.take(roleNameOf(catalog.stateMachines[i]));
    standalone.push_back(std::make_shared<StateMachine>(std::move(all[i])));
  }
  return standalone;
}

}  // namespace soloist::xmi
