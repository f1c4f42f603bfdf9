// Enterprise Architect puts all the diagrams of a package into one interaction, and may nest it wrongly.
// So each diagram is read from its own drawing.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "model/spelling.h"
#include "parser/xmi/ea_records.h"
#include "parser/xmi/exporters.h"
#include "parser/xmi/interactions.h"
#include "parser/xmi/steps.h"
#include "parser/xmi/text.h"
#include "parser/xmi/uml1.h"
#include "parser/xmi/xml.h"

namespace soloist::xmi::ea {
namespace {

std::string_view idOf(Element element) {
  return element.attribute(element.attribute("xmi:id").empty() ? "xmi:idref" : "xmi:id");
}

Box boundsIn(std::string_view geometry) {
  const auto side = [&](const char* key) { return realNumber(entryIn(geometry, key)).value_or(0); };
  return {side("Left"), side("Top"), side("Right"), side("Bottom")};
}

/// A communication diagram has its numbers where a sequence diagram marks its replies.
bool isCommunication(Element record) { return fieldOf(record, "ea_type") == "Collaboration"; }

std::string_view numberIn(Element record) {
  return fieldOf(record, isCommunication(record) ? "privatedata4" : "seqno");
}

/// From the first bracket to the last. Empty if there is no such list.
std::string_view bracketsIn(std::string_view label) {
  const std::size_t open = label.find('(');
  const std::size_t close = label.rfind(')');
  return close != std::string_view::npos && open < close ? label.substr(open, close - open + 1) : "";
}

void addDetails(Element record, Message& message) {
  using Sort = Message::Sort;
  if (message.sort == Sort::Call && fieldOf(record, "privatedata1") == "Asynchronous")
    message.sort = Sort::Asynchronous;
  if (!isCommunication(record) && fieldOf(record, "privatedata4") == "1") message.sort = Sort::Reply;
  if (fieldOf(record, "subtype") == "New") message.sort = Sort::Create;
  if (fieldOf(record, "subtype") == "Delete") message.sort = Sort::Delete;

  // The name lists the parameters' types, and the drawn label the arguments.
  const std::string_view drawn = bracketsIn(fieldOf(record, "mt"));
  if (message.arguments.empty() && drawn.size() > 2 && !message.name.empty()) {
    message.name = message.name.substr(0, message.name.find('(')).append(drawn);
  }
  const std::string_view results = fieldOf(record, "privatedata2");
  message.target.text = entryIn(results, "retatt");
  const std::string_view returned = entryIn(results, "retval");
  if (message.sort == Sort::Reply && message.returned.text.empty() && returned != "void") {
    message.returned.text = returned;
  }
  if (const std::string_view condition = trimmed(fieldOf(record, "conditional")); !condition.empty()) {
    const bool repeats = condition.starts_with('*');
    message.name.insert(0, fmt::format("{}[{}]", repeats ? "*" : "", condition.substr(repeats ? 1 : 0)));
  }
}

/// The messages that name one diagram.
struct Page {
  Element diagram;      ///< Null if it was not exported.
  Element interaction;  ///< Null if the messages exist only as connectors.
  Outline outline;
};

/// The name of the first diagram that shows each interaction.
using Titles = ElementMap<std::string_view>;

class PageReader {
 public:
  PageReader(const Source& source, const Records& records, const Titles& titles, ElementSet& drawn)
      : source_(source), records_(records), titles_(titles), drawn_(drawn), cast_([this](Element party) {
          return lifelineFor(party);
        }) {}

  void read(Page& page, Interaction& interaction) {
    sortByNumber(page.outline, [this](Element message) { return numberIn(records_.of(idOf(message))); });
    for (const Outline::Item& item : page.outline.items) {
      for (const bool isSender : {true, false}) partyOf(item.element, isSender);
    }
    addViews(page.diagram);
    const bool hasFrames = !shapes_.empty();
    shapes_.reserve(shapes_.size() + page.outline.items.size());
    for (const Outline::Item& item : page.outline.items) addArrow(item.element, hasFrames);
    interaction.lifelines = cast_.take();
    interaction.steps = arrange(std::move(shapes_), source_.diagnostics);
  }

 private:
  void addViews(Element diagram) {
    std::vector<std::pair<Box, std::string_view>> views;
    for (const Element view : (diagram.child("elements") ? diagram.child("elements") : diagram).children("element")) {
      views.emplace_back(boundsIn(view.attribute("geometry")), view.attribute("subject"));
    }
    std::ranges::stable_sort(views, {}, [](const auto& view) { return view.first.left; });
    for (const auto& [box, id] : views) {
      const Element record = records_.of(id);
      const Element element = source_.root.withId(id);
      const std::string_view kind = fieldOf(record, "sType");
      drawn_.insert(element);
      if (kind == "InteractionFragment") {
        addFrame(element, record, box);
      } else if (kind == "InteractionOccurrence" || (kind == "Interaction" && !element.name().empty())) {
        addReference(element ? element : record, box, diagram);
      } else if (const auto party = parties_.find(id); party != parties_.end() && party->second) {
        cast_.indexOf(party->second);
      } else if (element.tag() == "lifeline" && kind == "Sequence") {
        cast_.indexOf(element);
      } else if (kind == "InteractionState" && isXmi1(source_.root)) {
        source_.diagnostics.warning("not-read", record.where(), "a state or a continuation is not checked");
      }
    }
  }

  void addReference(Element element, const Box& box, Element diagram) {
    Reference reference = referenceOf(element, source_.catalog);
    const auto title = titles_.find(element.type() == "Interaction" ? element : element.ref("refersTo"));
    // One interaction may hold several diagrams, and then only the ref's own name tells which is meant.
    if (title != titles_.end()) {
      const bool isOwnName = element.type() == "Interaction" || !title->first.name().starts_with("EA_Interaction");
      reference.name = isOwnName ? title->second : element.name();
    }
    // An interaction may be drawn as the frame around its own diagram.
    if (element.type() == "Interaction" && reference.name == fieldOf(diagram, "name")) return;
    shapes_.push_back({{std::move(reference)}, box});
  }

  void addFrame(Element element, Element record, const Box& box) {
    using enum Fragment::Operator;
    constexpr std::array kOperators{Alt, Opt, Break, Par, Loop, Critical, Neg, Assert, Strict, Seq, Ignore, Consider};
    const bool isInModel = isCombined(element);
    Fragment fragment =
        fragmentOf(isInModel ? element : record, operandsOf(element), source_.catalog, source_.diagnostics);
    const auto kind = static_cast<std::size_t>(wholeNumber(fieldOf(record, "nType")).value_or(0));
    if (!isInModel && fragment.op == Seq && kind < kOperators.size()) fragment.op = kOperators[kind];
    if (folded(fieldOf(record, "stereotype")) == "inclusive") fragment.op = Inclusive;

    const std::vector<Partition> partitions = partitionsOf(record);
    if (!partitions.empty()) fragment.operands.resize(partitions.size(), {.where = fragment.where});
    std::vector<double> dividers;
    double y = box.top;
    for (std::size_t i = 0; i < partitions.size(); ++i) {
      Formula& guard = fragment.operands[i].guard;
      if (guard.text != partitions[i].guard) guard = {std::string(partitions[i].guard), record.where()};
      if (i > 0) dividers.push_back(y);
      y += partitions[i].height;
    }
    if (dividers.size() + 1 < fragment.operands.size() || (!dividers.empty() && dividers.back() >= box.bottom)) {
      source_.diagnostics.warning(
          "incomplete", fragment.where,
          "the file has lost where this fragment's later operands start; they are read as empty");
    }
    takeMessageNames(fragment);
    useLabelAsGuard(fragment);
    shapes_.push_back({{std::move(fragment)}, box, std::move(dividers)});
  }

  void addArrow(Element element, bool hasFrames) {
    const Element record = records_.of(idOf(element));
    Message message = messageOf(element, source_.catalog);
    if (message.name.empty() && element.isProxy()) message.name = fieldOf(record, "name");
    addDetails(record, message);
    for (const bool isSender : {true, false}) {
      const Element party = partyOf(element, isSender);
      (isSender ? message.from : message.to) = party ? cast_.indexOf(party) : kEnvironment;
    }

    // The numbers decide the order, and the heights, which are negative, only the frame.
    const std::string_view points = fieldOf(record, "sequence_points");
    const auto point = [&](const char* key) { return realNumber(entryIn(points, key)); };
    const auto y = point("PtStartY");
    if (y && -*y >= lastHeight_) {
      lastHeight_ = -*y;
    } else if (hasFrames) {
      source_.diagnostics.warning(
          "incomplete", message.where,
          fmt::format("the file has lost where `{}` is drawn; it is read next to the message before it", message.name));
    }
    constexpr double kFar = std::numeric_limits<double>::max();
    const Box arrow{point("PtStartX").value_or(-kFar), lastHeight_, point("PtEndX").value_or(kFar), lastHeight_};
    shapes_.push_back({stepOf(std::move(message), source_.diagnostics), arrow});
  }

  /// Null for a gate, and for the loose end of a found or lost message.
  Element partyOf(Element message, bool isSender) {
    const Element end = records_.of(idOf(message)).child(isSender ? "source" : "target");
    const std::string_view id = end ? idOf(end) : message.attribute(isSender ? "sender" : "receiver");
    const auto [entry, isNew] = parties_.emplace(id, source_.root.withId(id));
    if (!isNew) return entry->second;
    // An element of a package that was not exported is known only by what the connector says of it.
    if (!entry->second) entry->second = end.child("model");
    const Element record = records_.of(id);
    if (entry->second.type() == "Gate" || fieldOf(record, "sType") == "MessageEndpoint" ||
        entry->second.attribute("type") == "MessageEndpoint") {
      return entry->second = Element();
    }
    if (!entry->second) entry->second = stubNamed(message, isSender);
    return entry->second;
  }

  /// XMI 1.1 names such an element in a tagged value.
  Element stubNamed(Element message, bool isSender) {
    for (const Element value : message.children("taggedValue")) {
      if (value.attribute("tag") == (isSender ? "ea_sourceName" : "ea_targetName")) return value;
    }
    lostEnd({.name = std::string(message.name()), .where = message.where()}, isSender ? "sender" : "receiver",
            source_.diagnostics);
    return {};
  }

  Lifeline lifelineFor(Element party) {
    if (party.tag() == "taggedValue") return {.name = std::string(party.attribute("value")), .where = party.where()};
    if (party.tag() == "model") {
      return {.name = std::string(party.name()), .isActor = party.attribute("type") == "Actor", .where = party.where()};
    }
    Lifeline lifeline = lifelineOf(party, source_);
    if (isStandIn(party.ref("represents"))) {
      lifeline.className.clear();
      lifeline.name = party.name();
    }
    const Element record = records_.of(idOf(party));
    if (const Element type = source_.root.withId(fieldOf(record, "classifier")); isClass(type)) {
      if (lifeline.className == lifeline.name) lifeline.className.clear();
      if (lifeline.className.empty()) lifeline.className = source_.catalog.typeName(type);
    }
    if (lifeline.className.empty()) lifeline.className = fieldOf(record, "classname");
    if (const std::string_view many = fieldOf(record, "multiplicity"); !many.empty()) {
      lifeline.instances = std::max(wholeNumber(many.substr(0, many.find('.'))).value_or(1), 1);
      if (!wholeNumber(many) && many != "0..1") noteOpenNumber(lifeline, source_.diagnostics);
    }
    return lifeline;
  }

  const Source& source_;
  const Records& records_;
  const Titles& titles_;
  ElementSet& drawn_;
  Cast cast_;
  std::unordered_map<std::string_view, Element> parties_;
  std::vector<Shape> shapes_;
  double lastHeight_ = 0;
};

class Book {
 public:
  explicit Book(const Source& source) : source_(source), records_(source.root) {
    for (const Element diagram : records_.diagrams) diagrams_.emplace(idOf(diagram), diagram);
  }

  std::vector<Interaction> read() {
    for (const Element interaction : source_.catalog.interactions) addPages(interaction);
    for (const Element connector : records_.connectors) {
      if (fieldOf(connector, "ea_type") == "Sequence" && connector.target() == connector) addToPage(connector, {});
    }
    for (const Element diagram : records_.diagrams) {  // One may hold nothing but refs.
      if (fieldOf(diagram, "type") == "Sequence" && diagram.child("elements")) pageOf(idOf(diagram), {});
    }
    for (const Page& page : pages_) {
      for (const Element shown : {ownerOf(page.diagram), page.interaction}) {
        if (page.diagram && shown) titles_.emplace(shown, fieldOf(page.diagram, "name"));
      }
    }
    for (Page& page : pages_) readPage(page);
    noteUndrawn();
    return std::move(all_);
  }

 private:
  void addPages(Element interaction) {
    Contents contents = contentsOf(interaction, source_.diagnostics);
    if (contents.messages.empty()) {  // It may still own a diagram, whose messages are stored elsewhere.
      heads_.emplace(interaction, headOf(interaction, source_));
      frames_.insert(frames_.end(), contents.frames.begin(), contents.frames.end());
      return;
    }
    const auto isDrawn = [&](Element message) { return diagrams_.contains(diagramIdOf(message)); };
    const auto namesDiagram = [&](Element message) { return !diagramIdOf(message).empty(); };
    // Without a picture, only the lists know what the fragments hold.
    if (contents.frames.empty() ? std::ranges::none_of(contents.messages, namesDiagram)
                                : std::ranges::none_of(contents.messages, isDrawn)) {
      addListed(interaction);
      return;
    }
    heads_.emplace(interaction, headOf(interaction, source_));
    for (const Element message : contents.messages) addToPage(message, interaction);
    frames_.insert(frames_.end(), contents.frames.begin(), contents.frames.end());
  }

  void addListed(Element interaction) {
    source_.diagnostics.warning("incomplete", interaction.where(),
                                "the file lacks this interaction's diagram, so the order and nesting of its messages "
                                "may not be the ones drawn; export with diagrams");
    const auto numberOf = [this](Element message) { return numberIn(records_.of(idOf(message))); };
    all_.push_back(isXmi1(source_.root) ? uml1::readInteraction(interaction, source_, numberOf)
                                        : InteractionReader(interaction, source_).fromLists(numberOf));
  }

  Element ownerOf(Element diagram) const { return source_.root.withId(fieldOf(diagram, "parent")); }

  std::string_view diagramIdOf(Element message) const { return fieldOf(records_.of(idOf(message)), "diagram"); }

  Page& pageOf(std::string_view id, Element interaction) {
    const auto key = id.empty() ? idOf(interaction) : id;
    const auto [entry, isNew] = pageIndexes_.emplace(key, pages_.size());
    if (isNew) pages_.push_back({diagrams_.contains(id) ? diagrams_.at(id) : Element(), interaction});
    return pages_[entry->second];
  }

  void addToPage(Element message, Element interaction) {
    pageOf(diagramIdOf(message), interaction).outline.items.push_back({Outline::Item::Kind::Message, message});
  }

  void readPage(Page& page) {
    const Element owner = ownerOf(page.diagram);
    Interaction interaction = heads_[owner && heads_.contains(owner) ? owner : page.interaction];
    if (page.diagram) {
      interaction.name = fieldOf(page.diagram, "name");
      interaction.where = page.diagram.where();
      if (owner.type() == "UseCase") interaction.useCase = owner.name();
    } else {
      interaction.where = page.outline.items.front().element.where();
      source_.diagnostics.warning("incomplete", interaction.where,
                                  "the file lacks this message's diagram, so any frame on it is lost; export with "
                                  "diagrams");
    }
    PageReader(source_, records_, titles_, drawn_).read(page, interaction);
    if (!interaction.steps.empty()) all_.push_back(std::move(interaction));
  }

  /// What is deleted from a diagram stays in the model.
  void noteUndrawn() {
    for (const Element frame : frames_) {
      if (drawn_.contains(frame)) continue;
      source_.diagnostics.note("not-read", frame.where(), "this frame is on no diagram, so it is left out");
    }
  }

  const Source& source_;
  const Records records_;
  std::unordered_map<std::string_view, Element> diagrams_;
  std::unordered_map<std::string_view, std::size_t> pageIndexes_;
  std::vector<Page> pages_;
  ElementMap<Interaction> heads_;
  std::vector<Element> frames_;
  Titles titles_;
  ElementSet drawn_;
  std::vector<Interaction> all_;
};

}  // namespace

std::vector<Interaction> interactions(const Source& source) { return Book(source).read(); }

}  // namespace soloist::xmi::ea
