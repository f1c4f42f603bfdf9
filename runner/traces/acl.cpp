#include "runner/traces/acl.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "model/diagnostic.h"
#include "model/spelling.h"
#include "runner/traces/acl_terms.h"
#include "runner/traces/fields.h"
#include "suite/json_value.h"

namespace soloist::traces {
namespace {

/// The part of an agent identifier's name before the platform.
std::string agentOf(const AclTerm& identifier) {
  const std::string name = identifier.isList ? identifier.textAt(":name") : identifier.text;
  if (name.empty()) throw AclFault{identifier.offset, "this agent identifier has no :name"};
  return name.substr(0, name.find('@'));
}

std::vector<std::string> receiversOf(const AclTerm& message) {
  const AclTerm* receiver = message.slot(":receiver");
  if (receiver == nullptr) return {""};
  if (receiver->items.empty() || folded(receiver->items.front().text) != "set") return {agentOf(*receiver)};
  std::vector<std::string> names;
  for (const AclTerm& identifier : std::span(receiver->items).subspan(1)) names.push_back(agentOf(identifier));
  return names;
}

/// Without the brackets and the `(action agent ...)` that the content language SL puts around it.
std::vector<AclTerm> kernelOf(std::vector<AclTerm> terms) {
  while (true) {
    const bool isAction = terms.size() == 3 && terms.front().text == "action" && terms.back().isList;
    if (!isAction && (terms.size() != 1 || !terms.front().isList)) return terms;
    std::vector<AclTerm> inner = std::move(terms.back().items);
    terms = std::move(inner);
  }
}

struct Content {
  std::string head;
  NamedValues args;
};

/// Takes `(bid :price 5)`, `bid(5)`, `5` and a JSON object. Other content has no head and no arguments.
Content contentOf(const AclTerm& term) {
  if (term.text.starts_with('{')) return {"", namedValuesFromJson(Json::parse(term.text, nullptr, false))};
  std::vector<AclTerm> terms = term.items;
  try {
    AclScanner scanner(term.text, " \t\n,");
    while (auto next = scanner.next()) terms.push_back(std::move(*next));
  } catch (const AclFault&) {
    return {};
  }
  if (terms.size() == 2 && !terms.front().isList && terms.back().isList) {
    std::vector<AclTerm> inner = std::move(terms.back().items);
    terms.pop_back();
    std::ranges::move(inner, std::back_inserter(terms));
  } else if (terms.size() > 1 && !term.isList) {
    return {};
  }
  terms = kernelOf(std::move(terms));

  Content content;
  std::size_t next = 0;
  if (!terms.empty() && !terms.front().isKeyword() && !Number::parse(terms.front().text))
    content.head = terms[next++].text;
  for (; next < terms.size(); ++next) {
    const bool isNamed = terms[next].isKeyword() && next + 1 < terms.size();
    std::string name = isNamed ? terms[next++].text.substr(1) : std::to_string(content.args.size() + 1);
    content.args.push_back({std::move(name), terms[next].isList ? Value::invalid() : Value::string(terms[next].text)});
  }
  std::erase_if(content.args, [](const NamedValue& argument) { return argument.value.is<Value::Invalid>(); });
  return content;
}

bool isSameTerm(const AclTerm& one, const AclTerm& other) {
  return one.text == other.text && std::ranges::equal(one.items, other.items, isSameTerm);
}

class Conversations {
 public:
  explicit Conversations(const Location& file) : file_(file) {}

  void add(AclTerm message) {
    if (message.items.empty() || message.items.front().isList || message.items.front().isKeyword()) {
      throw AclFault{message.offset, "a message must start with its performative"};
    }
    Conversation& conversation = conversationOf(message);
    // The Sniffer lists a message once for each receiver, and names them all each time.
    if (conversation.copiesDue > 0 && isSameTerm(message, conversation.last)) {
      --conversation.copiesDue;
      return;
    }
    const AclTerm* sender = message.slot(":sender");
    const AclTerm* text = message.slot(":content");
    const Content content = text != nullptr ? contentOf(*text) : Content();
    const std::string performative = folded(message.items.front().text);
    Recorded recorded{.from = sender != nullptr ? agentOf(*sender) : "", .names = {performative}, .args = content.args};
    if (!content.head.empty()) recorded.names = {performative + " " + content.head, content.head, performative};

    const std::vector<std::string> receivers = receiversOf(message);
    for (const std::string& receiver : receivers) {
      recorded.to = receiver;
      conversation.trace.messages.push_back(recorded);
      recorded.withPrevious = true;
    }
    conversation.copiesDue = std::ssize(receivers) - 1;
    conversation.last = conversation.copiesDue > 0 ? std::move(message) : AclTerm();
  }

  std::vector<Trace> finish() && {
    std::vector<Trace> all;
    all.reserve(all_.size());
    for (Conversation& conversation : all_) all.push_back(std::move(conversation.trace));
    return all;
  }

 private:
  struct Conversation {
    Trace trace;
    AclTerm last;
    std::ptrdiff_t copiesDue = 0;
  };

  Conversation& conversationOf(const AclTerm& message) {
    const std::string replyWith = message.textAt(":reply-with"), inReplyTo = message.textAt(":in-reply-to");
    std::string id = message.textAt(":conversation-id");
    if (id.empty()) {
      const auto asked = idOfQuestion_.find(inReplyTo);
      id = asked != idOfQuestion_.end() ? asked->second : inReplyTo.empty() ? replyWith : inReplyTo;
    }
    if (!replyWith.empty()) idOfQuestion_[replyWith] = id;
    const auto [entry, isNew] = byId_.try_emplace(id, all_.size());
    if (isNew) all_.push_back({.trace = {.id = id.empty() ? "#1" : id, .file = file_, .source = Trace::Source::Acl}});
    return all_[entry->second];
  }

  const Location& file_;
  std::vector<Conversation> all_;
  std::unordered_map<std::string, std::size_t> byId_;
  std::unordered_map<std::string, std::string> idOfQuestion_;
};

}  // namespace

bool isAcl(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n", at)) != std::string::npos; at = text.find('\n', at)) {
    if (text[at] == '(' || text[at] == '{' || text[at] == '[') return text[at] == '(';
  }
  return false;
}

std::vector<Trace> readAcl(std::string_view text, const Location& file) {
  Conversations conversations(file);
  try {
    AclScanner scanner(text);
    scanner.skipProse();
    while (auto message = scanner.next()) {
      if (!message->isList) throw AclFault{message->offset, "expected a '(' that starts a message"};
      conversations.add(std::move(*message));
    }
  } catch (const AclFault& fault) {
    const auto line = 1 + std::ranges::count(text.substr(0, fault.offset), '\n');
    throw InputError("bad-file", file.at(static_cast<int>(line)), fmt::format("this is not FIPA ACL: {}", fault.text));
  }
  return std::move(conversations).finish();
}

}  // namespace soloist::traces
