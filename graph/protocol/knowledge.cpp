#include "graph/protocol/knowledge.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "graph/protocol/label.h"
#include "model/diagnostic.h"
#include "model/spelling.h"

namespace soloist::protocol {
namespace {

/// Removes what precedes the first separator from `text`, with the separator, and returns it.
std::string_view takeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return withoutBlanks(field);
}

class KnowledgeReader {
 public:
  explicit KnowledgeReader(const Roles& roles) : roles_(roles) {
    std::set<std::string> named;
    for (const Role& role : roles) {
      roleNames_.push_back(role.name);
      for (const Role::Move& move : role.moves) named.insert(move.interaction);
    }
    named.erase("");
    interactions_.assign(named.begin(), named.end());
  }

  void read(std::string_view line, const Location& where) {
    where_ = where;
    const std::size_t colon = line.rfind(':');
    if (colon == std::string_view::npos) refuseLine();
    const std::string name(withoutBlanks(line.substr(0, colon)));
    if (!std::ranges::binary_search(interactions_, name)) {
      throw InputError("unknown-name", where,
                       fmt::format("no role has the interaction '{}'{}", name, didYouMean(name, interactions_)));
    }
    auto known = std::ranges::find(all, name, &Knowledge::interaction);
    if (known == all.end()) known = all.insert(known, {.interaction = name, .where = where});
    std::string_view rest = withoutBlanks(line.substr(colon + 1));
    if (rest.empty()) refuseLine();
    while (!rest.empty()) readNeeds(takeField(rest, ';'), *known);
  }

  std::vector<Knowledge> all;

 private:
  [[noreturn]] void refuseLine() const {
    throw InputError("syntax", where_, "expected 'INTERACTION: ROLE needs ROLE', as in 'transfer: CA needs PS'");
  }

  void readNeeds(std::string_view text, Knowledge& knowledge) const {
    std::string plain = folded(text);
    std::ranges::replace(plain, '\t', ' ');
    const std::size_t verb = std::min(plain.find(" needs "), plain.find(" need "));
    if (verb == std::string::npos) refuseLine();
    const std::vector<std::size_t> givers = rolesIn(text.substr(plain.find(' ', verb + 1)), knowledge.interaction);
    for (const std::size_t taker : rolesIn(text.substr(0, verb), knowledge.interaction)) {
      knowledge.needs.push_back(givers);
      knowledge.needs.back().push_back(taker);
    }
  }

  [[nodiscard]] std::vector<std::size_t> rolesIn(std::string_view list, const std::string& interaction) const {
    std::vector<std::size_t> found;
    while (!list.empty()) {
      const std::string_view name = takeField(list, ',');
      const auto role = std::ranges::find(roles_, name, &Role::name);
      if (role == roles_.end()) {
        throw InputError("unknown-name", where_,
                         fmt::format("there is no role '{}'{}", name, didYouMean(name, roleNames_)));
      }
      if (std::ranges::find(role->moves, interaction, &Role::Move::interaction) == role->moves.end()) {
        throw InputError("unknown-name", where_, fmt::format("{} takes no part in '{}'", name, interaction));
      }
      found.push_back(static_cast<std::size_t>(role - roles_.begin()));
    }
    return found;
  }

  const Roles& roles_;
  std::vector<std::string> roleNames_, interactions_;
  Location where_;
};

}  // namespace

std::vector<Knowledge> readKnowledge(std::string_view text, const Location& file, const Roles& roles) {
  KnowledgeReader reader(roles);
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = takeField(text, '\n');
    if (!line.starts_with('#')) line = withoutBlanks(line.substr(0, line.find(" #")));
    if (!line.empty() && !line.starts_with('#')) reader.read(line, file.at(number));
  }
  if (reader.all.empty())
    throw InputError("syntax", file, "this file declares no need, such as 'transfer: CA needs PS'");
  return std::move(reader.all);
}

}  // namespace soloist::protocol
