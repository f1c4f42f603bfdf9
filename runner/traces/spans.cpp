#include "runner/traces/spans.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "model/diagnostic.h"
#include "model/spelling.h"
#include "runner/traces/fields.h"

namespace soloist::traces {
namespace {

/// The first of these attributes that the span has. The semantic conventions have renamed many.
std::string attributeOf(const Span& span, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (const Value* value = find(span.attributes, key)) return plainText(*value);
  }
  return "";
}

std::string peerOf(const Span& span) {
  return attributeOf(span, {"peer.service", "service.peer.name", "messaging.destination.name", "db.system.name",
                            "db.system", "server.address", "net.peer.name"});
}

std::string pathOf(const Span& span) {
  std::string path = attributeOf(span, {"url.path", "http.target", "url.full", "http.url"});
  if (const auto scheme = path.find("://"); !path.starts_with('/') && scheme != std::string::npos) {
    path.erase(0, path.find('/', scheme + 3));
  }
  return path.substr(0, path.find('?'));
}

void appendName(std::vector<std::string>& names, const std::string& name) {
  if (!name.empty() && std::ranges::find(names, name) == names.end()) names.push_back(name);
}

void appendNamesOf(const Span& span, std::vector<std::string>& names) {
  if (const std::string method = attributeOf(span, {"http.request.method", "http.method"}); !method.empty()) {
    for (const std::string& route : {attributeOf(span, {"http.route"}), pathOf(span)}) {
      if (!route.empty()) appendName(names, method + " " + route);
    }
  }
  appendName(names, span.name);
  appendName(names, attributeOf(span, {"rpc.method"}));
  // As in `shop.Stock/Reserve`, `Stock.reserve` and `POST /reserve`.
  const std::string whole = names.empty() ? "" : names.front();
  appendName(names, whole.substr(whole.find_last_of("/.") + 1));
}

/// How a call ended.
struct CallEnd {
  std::string status;  ///< HTTP's, or empty.
  bool failed = false;
};

CallEnd endSeenBy(const Span& span) {
  const std::string rpc = attributeOf(span, {"rpc.grpc.status_code", "rpc.response.status_code"});
  const std::string status = attributeOf(span, {"http.response.status_code", "http.status_code"});
  if (status.starts_with('5')) return {status, true};
  if (!rpc.empty() && rpc != "0" && rpc != "OK") return {"", true};
  // A client marks every status from 400 as an error, though a refusal is an answer like any other.
  if (status.starts_with('4')) return {status, false};
  // A client may fail after the status has come, as in reading the body.
  const bool failed = span.failed && (status.empty() || span.kind == Span::Kind::Client);
  return {failed ? "" : status, failed};
}

/// A call has failed if either side says so: the answer may never have reached the caller.
CallEnd endWithCaller(CallEnd end, const Span& caller) {
  if (end.failed) return end;
  CallEnd seen = endSeenBy(caller);
  const std::string error = attributeOf(caller, {"error.type"});
  const bool isRefusal = end.status.starts_with('4') && seen.status.empty() && (error.empty() || error == end.status);
  return end.status.empty() || (seen.failed && !isRefusal) ? std::move(seen) : std::move(end);
}

/// Turns the spans of one trace into messages, a parent's before those of its children.
class SpanWalk {
 public:
  SpanWalk(const std::vector<Span>& spans, const std::unordered_map<std::string, std::size_t>& byId)
      : spans_(spans), children_(spans.size() + 1) {
    parents_.reserve(spans.size());
    for (std::size_t span = 0; span < spans.size(); ++span) {
      const auto parent = byId.find(spans[span].parent);
      parents_.push_back(parent != byId.end() ? parent->second : spans.size());
      children_[parents_.back()].push_back(span);
    }
    for (std::vector<std::size_t>& siblings : children_) {
      std::ranges::stable_sort(siblings, {}, [&](std::size_t span) -> const Number& { return spans[span].start; });
    }
  }

  void into(Trace& trace) {
    std::size_t reached = 0;
    for (const std::size_t root : children_.back() | std::views::reverse) due_.push_back({root});
    while (!due_.empty()) {
      Due next = std::move(due_.back());
      due_.pop_back();
      if (next.reply) {
        trace.messages.push_back(std::move(*next.reply));
      } else {
        visit(next, trace.messages);
        ++reached;
      }
    }
    if (reached == spans_.size()) return;
    throw InputError("bad-file", trace.file, fmt::format("in trace {}, a span is its own ancestor", trace.id));
  }

 private:
  struct Due {
    std::size_t span = 0;
    const Span* parent = nullptr;
    std::optional<std::size_t> cause;
    std::optional<Recorded> reply;  ///< If set, all that is left to do for the span.
  };

  static bool isOutgoing(const Span& span) {
    return span.kind == Span::Kind::Client || span.kind == Span::Kind::Producer;
  }
  static bool isIncoming(const Span& span) {
    return span.kind == Span::Kind::Server || span.kind == Span::Kind::Consumer;
  }
  static bool receives(const Span& span, const Span& parent) {
    return span.service != parent.service || (isIncoming(span) && isOutgoing(parent));
  }

  void visit(const Due& due, std::vector<Recorded>& messages) {
    const Span& span = spans_[due.span];
    std::optional<std::size_t> cause = due.cause;
    const auto add = [&](std::string from, std::string to, Recorded::Kind kind, const Span* caller) {
      Recorded message{std::move(from), std::move(to), {}, span.attributes, kind, cause};
      appendNamesOf(span, message.names);
      if (caller != nullptr) {
        appendNamesOf(*caller, message.names);
        message.args.insert(message.args.end(), caller->attributes.begin(), caller->attributes.end());
      }
      if (message.names.empty()) message.names.emplace_back("unnamed");
      cause = messages.size();
      const bool isCall = span.kind != Span::Kind::Producer && span.kind != Span::Kind::Consumer;
      if (isCall && message.from != message.to) due_.push_back({.reply = replyTo(message, endOf(due.span), *cause)});
      messages.push_back(std::move(message));
    };

    const Span* parent = due.parent;
    const bool isReceived = parent != nullptr && receives(span, *parent);
    if (isReceived) {
      add(parent->service, span.service, Recorded::Kind::Sent, isOutgoing(*parent) ? parent : nullptr);
    } else if (parent == nullptr && !isOutgoing(span)) {
      add(attributeOf(span, {"peer.service", "service.peer.name"}), span.service,
          isIncoming(span) ? Recorded::Kind::Sent : Recorded::Kind::Work, nullptr);
    } else if (!isOutgoing(span)) {
      add(span.service, span.service, Recorded::Kind::Work, nullptr);
    }
    const std::vector<std::size_t>& children = children_[due.span];
    const auto carriesOn = [&](std::size_t child) {
      return receives(spans_[child], span) || isOutgoing(spans_[child]);
    };
    if (isOutgoing(span) && !isReceived && std::ranges::none_of(children, carriesOn)) {
      const std::string peer = peerOf(span);
      add(span.service, peer, peer.empty() ? Recorded::Kind::Work : Recorded::Kind::Sent, nullptr);
    }
    for (const std::size_t child : children | std::views::reverse) due_.push_back({child, &span, cause});
  }

  /// Asks the client's span too, and those that only wrap it. One around several calls tells nothing of each.
  [[nodiscard]] CallEnd endOf(std::size_t span) const {
    CallEnd end = endSeenBy(spans_[span]);
    for (; parents_[span] < spans_.size(); span = parents_[span]) {
      const Span& caller = spans_[parents_[span]];
      if (!isOutgoing(caller) || (isOutgoing(spans_[span]) && children_[parents_[span]].size() > 1)) break;
      end = endWithCaller(std::move(end), caller);
    }
    return end;
  }

  static Recorded replyTo(const Recorded& call, const CallEnd& end, std::size_t position) {
    const std::string status = !end.status.empty() ? end.status : end.failed ? "error" : "ok";
    Recorded reply{call.to, call.from, {}, call.args, end.failed ? Recorded::Kind::Failure : Recorded::Kind::Return,
                   position};
    for (const std::string& name : call.names) reply.names.push_back(status + " " + name);
    reply.names.push_back(status);
    return reply;
  }

  const std::vector<Span>& spans_;
  std::vector<std::size_t> parents_;
  std::vector<std::vector<std::size_t>> children_;  ///< The last entry lists the roots.
  std::vector<Due> due_;
};

}  // namespace

Span::Kind spanKindOf(const std::string& text) {
  constexpr std::array kWords{"internal", "server", "client", "producer", "consumer"};
  const std::string word = folded(text);
  for (std::size_t kind = 0; kind < kWords.size(); ++kind) {
    if (word.ends_with(kWords[kind]) || word == std::to_string(kind + 1)) return static_cast<Span::Kind>(kind);
  }
  return Span::Kind::Internal;
}

void SpanPool::add(const std::string& trace, const Location& file, Span span) {
  const auto [entry, isNew] = byTrace_.try_emplace(folded(trace), families_.size());
  if (isNew) families_.push_back({.trace = {.id = entry->first, .file = file, .source = Trace::Source::Spans}});
  Family& family = families_[entry->second];
  span.parent = folded(span.parent);
  if (family.byId.try_emplace(folded(span.id), family.spans.size()).second) family.spans.push_back(std::move(span));
}

std::vector<Trace> SpanPool::finish() && {
  std::vector<Trace> all;
  all.reserve(families_.size());
  for (Family& kept : families_) {
    Family family = std::move(kept);
    SpanWalk(family.spans, family.byId).into(family.trace);
    all.push_back(std::move(family.trace));
  }
  return all;
}

}  // namespace soloist::traces
