#include "runner/conform/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "graph/nodes.h"
#include "model/spelling.h"
#include "runner/traces/fields.h"

namespace soloist::conform {
namespace {

using traces::boundName;
using traces::Recorded;
using traces::Trace;

/// `404` of `404 Not Found`. Empty if the name starts with no HTTP status.
std::string statusOf(const std::string& name) {
  const bool isStatus =
      std::min(name.find_first_not_of("0123456789"), name.size()) == 3 && name[0] >= '1' && name[0] <= '5';
  return isStatus ? name.substr(0, 3) : "";
}

bool isEndOfCall(const Recorded& recorded) { return recorded.kind >= Recorded::Kind::Return; }

/// Gives each parameter that has no argument the first one whose name is like its own.
NamedValues spelledAs(const std::vector<std::string>& parameters, NamedValues arguments) {
  for (const std::string& parameter : parameters) {
    if (find(arguments, parameter) != nullptr) continue;
    const auto alike = std::ranges::find_if(arguments, [&](const NamedValue& one) {
      return plainName(one.name) == plainName(parameter) && std::ranges::count(parameters, one.name) == 0;
    });
    if (alike != arguments.end()) alike->name = parameter;
  }
  return arguments;
}

}  // namespace

std::string plainName(std::string_view name) {
  std::string plain;
  for (const unsigned char letter : name) {
    if (letter >= 0x80 || std::isalnum(letter) != 0) plain += static_cast<char>(letter);
  }
  return folded(plain);
}

bool isAnswer(const Send& send) {
  return send.drawn->sort == Message::Sort::Reply || !statusOf(send.drawn->name).empty();
}

Vocabulary::Vocabulary(const Graph& graph, const traces::Bindings& bindings, std::span<const Trace> traces)
    : bindings_(bindings) {
  for (const Cast& cast : graph.casts) {
    casts_[cast.name] = cast.size;
    lifelineNames_.insert(cast.name);
  }
  forEachNode(graph.block, [&](const Node& node) {
    if (const auto* send = std::get_if<Send>(&node.is)) learn(*send);
  });
  for (const Lifeline& lifeline : graph.drawn->lifelines) {
    lifelineNames_.insert(lifeline.name);
    if (!lifeline.isPlural) lifelines_.try_emplace(plainName(lifeline.name), lifeline.name);
  }
  for (const Lifeline& lifeline : graph.drawn->lifelines) {
    const bool isAlone = std::ranges::count(graph.drawn->lifelines, lifeline.className, &Lifeline::className) == 1;
    if (isAlone && !lifeline.isPlural) lifelines_.try_emplace(plainName(lifeline.className), lifeline.name);
  }
  for (const traces::Bindings::Rule& rule : bindings.messages) boundMessages_.insert(plainName(rule.name));
  number(traces, everywhere_);
  // With more agents than instances, each trace numbers its own.
  const auto isTooMany = [&](const auto& entry) { return !lifelineNames_.contains(entry.second); };
  if (std::ranges::any_of(everywhere_, isTooMany)) everywhere_.clear();
}

void Vocabulary::learn(const Send& send) {
  const std::string& name = send.drawn->name;
  if (!learnt_.emplace(send.from, send.to, name).second) return;
  for (const std::string& end : {send.from, send.to}) {
    lifelineNames_.insert(end);
    lifelines_.try_emplace(plainName(end), end);
  }
  messageNames_.insert(name);
  Word word{send.from, send.to, name, {}, send.stimulus, send.drawn->sort == Message::Sort::Reply, learnt_.size()};
  for (const NamedExpr& argument : send.arguments) word.parameters.push_back(argument.name);
  words_[plainName(name)].push_back(word);
  if (const std::string status = statusOf(name); !status.empty() && status != name) words_[status].push_back(word);
}

void Vocabulary::number(std::span<const Trace> traces, Numbering& numbering) const {
  if (casts_.empty() || bindings_.lifelines.empty()) return;
  std::set<std::string> agents;
  for (const Trace& trace : traces) {
    for (const Recorded& recorded : trace.messages) agents.insert({recorded.from, recorded.to});
  }
  std::map<std::string, std::size_t> counts;
  std::vector<std::string> sorted(agents.begin(), agents.end());
  std::ranges::stable_sort(sorted, {}, &std::string::size);  // So that `bidder10` follows `bidder9`.
  for (const std::string& agent : sorted) {
    const std::string* cast = boundName(bindings_.lifelines, {&agent, 1});
    if (cast == nullptr || !casts_.contains(*cast) || bindings_.ignores(agent, agent, {})) continue;
    numbering[agent] = fmt::format("{}[{}]", *cast, ++counts[*cast]);
  }
}

std::string Vocabulary::lifelineOf(const std::string& recorded, const Numbering& numbering) const {
  if (recorded.empty()) return recorded;
  if (const auto numbered = numbering.find(recorded); numbered != numbering.end()) return numbered->second;
  const std::string* bound = boundName(bindings_.lifelines, {&recorded, 1});
  const std::string& name = bound != nullptr ? *bound : recorded;
  const auto alike = lifelineNames_.contains(name) ? lifelines_.end() : lifelines_.find(plainName(name));
  return alike != lifelines_.end() ? alike->second : name;
}

/// Gives the message its name, and the ends that the recording lacks. Null if the diagram does not have it.
const Vocabulary::Word* Vocabulary::wordFor(const Recorded& recorded, ObservedMessage& message) const {
  const std::string* bound = boundName(bindings_.messages, recorded.names);
  const std::span names = bound != nullptr ? std::span(bound, 1) : std::span(recorded.names);
  message.name = names.front();
  const Word* best = nullptr;
  const Word* elsewhere = nullptr;
  for (const std::string& name : names) {
    const auto words = words_.find(plainName(name));
    if (words == words_.end()) continue;
    for (const Word& word : words->second) {
      if (isEndOfCall(recorded) && bound == nullptr && !word.reply && statusOf(word.name).empty()) continue;
      if (elsewhere == nullptr) elsewhere = &word;
      const bool fits = (message.from.empty() ? word.stimulus : word.from == message.from) &&
                        (message.to.empty() || word.to == message.to);
      if (fits && (best == nullptr || word.name == name)) best = &word;
    }
    if (best == nullptr) continue;
    message = {best->from, best->to, best->name};
    return best;
  }
  if (elsewhere != nullptr && !isEndOfCall(recorded)) message.name = elsewhere->name;
  return nullptr;
}

NamedValues Vocabulary::argumentsOf(const Recorded& recorded, const Word* word, bool keepsAll) const {
  NamedValues renamed = recorded.args;
  const auto isBound = [&](const NamedValue& one) { return boundName(bindings_.arguments, {&one.name, 1}) != nullptr; };
  if (!keepsAll) std::ranges::stable_partition(renamed, isBound);
  for (NamedValue& argument : renamed) {
    if (const std::string* bound = boundName(bindings_.arguments, {&argument.name, 1})) argument.name = *bound;
  }
  if (word == nullptr) return keepsAll ? renamed : NamedValues();
  if (keepsAll) return spelledAs(word->parameters, std::move(renamed));

  NamedValues kept;
  for (std::size_t i = 0; i < word->parameters.size(); ++i) {
    const std::string plain = plainName(word->parameters[i]);
    const auto given = std::ranges::find_if(renamed, [&](const NamedValue& one) {
      // Of `app.order.amount` the last part will do, but `url.path` and its like are OpenTelemetry's own.
      static const std::set<std::string> kStandard{"client",  "code",    "db",     "error", "http", "messaging",
                                                   "net",     "network", "otel",   "peer",  "rpc",  "server",
                                                   "service", "span",    "thread", "url"};
      const bool isStandard = kStandard.contains(one.name.substr(0, one.name.find('.')));
      return one.name == std::to_string(i + 1) || plainName(one.name) == plain ||
             (!isStandard && plainName(one.name.substr(one.name.rfind('.') + 1)) == plain);
    });
    if (given != renamed.end()) kept.push_back({word->parameters[i], given->value});
  }
  return kept;
}

Evidence Vocabulary::translate(const Trace& trace) const {
  Numbering own;
  if (everywhere_.empty()) number({&trace, 1}, own);
  const Numbering& numbering = everywhere_.empty() ? own : everywhere_;

  Evidence evidence{&trace};
  std::vector<Event>& events = evidence.events;
  std::vector<std::optional<std::size_t>> eventOf;  // For a dropped message, that of its nearest cause.
  std::vector<bool> isKept;
  std::vector<std::size_t> ranks;
  for (const Recorded& recorded : trace.messages) {
    Event event{.cause = recorded.cause ? eventOf[*recorded.cause] : std::nullopt};
    eventOf.push_back(event.cause);
    isKept.push_back(false);
    const bool isEnd = isEndOfCall(recorded);
    if ((isEnd && !isKept[*recorded.cause]) || bindings_.ignores(recorded.from, recorded.to, recorded.names)) continue;

    ObservedMessage& message = event.message;
    message.from = isEnd ? events[*event.cause].message.to : lifelineOf(recorded.from, numbering);
    message.to = isEnd ? events[*event.cause].message.from : lifelineOf(recorded.to, numbering);
    const Word* word = wordFor(recorded, message);
    if (word == nullptr && recorded.kind == Recorded::Kind::Work) continue;
    for (std::string* end : {&message.from, &message.to}) *end = end->empty() ? kEnvironmentName : *end;
    event.anyReply = event.optional = word == nullptr && recorded.kind == Recorded::Kind::Return;
    event.refusal = event.anyReply && recorded.names.back().starts_with('4');
    event.failure = word == nullptr && recorded.kind == Recorded::Kind::Failure;
    // `ok` is the name of every plain return, so the diagram may draw it for some calls and not for others.
    event.optional =
        event.optional || (recorded.kind == Recorded::Kind::Return && word != nullptr &&
                           !boundMessages_.contains(plainName(word->name)) && statusOf(word->name).empty());
    message.args = argumentsOf(recorded, word, trace.source == Trace::Source::Lines);
    if (word != nullptr && !isEnd) ++evidence.drawn;

    eventOf.back() = events.size();
    isKept.back() = true;
    // One sending reaches its receivers in no order, so it is taken in the diagram's.
    const std::size_t rank = word != nullptr ? word->rank : 0;
    if (!recorded.withPrevious) ranks.clear();
    const auto later = ranks.end() - std::ranges::upper_bound(ranks, rank);
    ranks.insert(ranks.end() - later, rank);
    events.insert(events.end() - later, std::move(event));
  }
  return evidence;
}

bool Vocabulary::takesAnyReply(const Send& send) const {
  const Message& drawn = *send.drawn;
  return drawn.sort == Message::Sort::Reply && statusOf(drawn.name).empty() &&
         !boundMessages_.contains(plainName(drawn.name));
}

}  // namespace soloist::conform
