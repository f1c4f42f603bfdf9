#include "graph/protocol/lone_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "model/spelling.h"

namespace soloist::protocol {
namespace {

constexpr std::size_t kMostListedNames = 10;
/// Each is compared with each.
constexpr std::size_t kMostComparedStems = 2000;

using KnownBy = std::map<std::string_view, std::set<const Role*>>;

/// What is left of a name without its case, blanks, underscores and arguments.
std::string looseSpelling(std::string_view name) {
  std::string loose = folded(name.substr(0, name.find('(')));
  std::erase_if(loose, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return loose;
}

void warnOfPair(const KnownBy& knownBy, std::string_view one, std::string_view other, Diagnostics& diagnostics) {
  if (other < one) std::swap(one, other);  // So that a pair found from both sides is reported once.
  const Role& first = **knownBy.at(one).begin();
  diagnostics.warning("near-names", first.where,
                      fmt::format("'{}' of {} and '{}' of {} are two interactions; spell them alike if they are one",
                                  one, first.name, other, (*knownBy.at(other).begin())->name));
}

void warnOfOtherStyles(const KnownBy& knownBy, Diagnostics& diagnostics) {
  std::map<std::string, std::vector<std::string_view>> spellings;
  for (const auto& [name, those] : knownBy) spellings[looseSpelling(name)].push_back(name);
  for (const auto& [loose, names] : spellings) {
    if (names.size() != 2) continue;  // More are a family, such as `take(1)`, `take(2)`, `take(3)`.
    const std::set<const Role*>& first = knownBy.at(names[0]);
    const std::set<const Role*>& second = knownBy.at(names[1]);
    if (std::min(first.size(), second.size()) > 1) continue;
    if (std::ranges::any_of(first, [&](const Role* role) { return second.contains(role); })) continue;
    warnOfPair(knownBy, names[0], names[1], diagnostics);
  }
}

/// Compares names without their digits, since `think1` is no slip for `think2`.
void warnOfSlips(const KnownBy& knownBy, Diagnostics& diagnostics) {
  struct Family {
    std::string_view name;
    std::set<const Role*> roles;
  };
  std::map<std::string, Family> families;
  for (const auto& [name, those] : knownBy) {
    std::string stem = looseSpelling(name);
    std::erase_if(stem, [](unsigned char c) { return std::isdigit(c) != 0; });
    families.try_emplace(stem, Family{name}).first->second.roles.insert(those.begin(), those.end());
  }
  if (families.size() > kMostComparedStems) return;
  for (const auto& [stem, family] : families) {
    if (family.roles.size() > 1) continue;
    std::vector<std::string> foreign;
    for (const auto& [otherStem, other] : families) {
      if (!other.roles.contains(*family.roles.begin())) foreign.push_back(otherStem);
    }
    if (const auto near = nearestName(stem, foreign)) {
      warnOfPair(knownBy, family.name, families.at(*near).name, diagnostics);
    }
  }
}

void noteLoneNames(const KnownBy& knownBy, Diagnostics& diagnostics) {
  std::map<const Role*, std::vector<std::string_view>> lone;
  for (const auto& [name, those] : knownBy) {
    if (those.size() == 1) lone[*those.begin()].push_back(name);
  }
  for (auto& [role, names] : lone) {
    const std::size_t count = names.size();
    names.resize(std::min(count, kMostListedNames));
    diagnostics.note(
        "lone-interaction", role->where,
        fmt::format("only {} knows '{}'{}, so it waits for no other role there", role->name, fmt::join(names, "', '"),
                    count > names.size() ? fmt::format(" and {} more", count - names.size()) : ""));
  }
}

}  // namespace

void reportLoneNames(const Roles& roles, Diagnostics& diagnostics) {
  if (roles.size() < 2) return;
  KnownBy knownBy;
  for (const Role& role : roles) {
    for (const Role::Move& move : role.moves) knownBy[move.interaction].insert(&role);
  }
  knownBy.erase("");
  warnOfOtherStyles(knownBy, diagnostics);
  warnOfSlips(knownBy, diagnostics);
  noteLoneNames(knownBy, diagnostics);
}

}  // namespace soloist::protocol
