#include "runner/traces/bindings.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "model/files.h"
#include "model/spelling.h"
#include "suite/json_reader.h"

namespace soloist::traces {
namespace {

constexpr std::size_t kMaxBindingsBytes = std::size_t{16} << 20;

/// For `fnmatch`, with only `*` left special: routes and instances have brackets of their own.
std::string globOf(const std::string& pattern) {
  std::string glob;
  for (const char letter : pattern) {
    if (letter == '[' || letter == '?' || letter == '\\') glob += '\\';
    glob += letter;
  }
  return glob;
}

void rename(std::string& name, const Bindings::Rules& rules) {
  if (const std::string* bound = boundName(rules, {&name, 1})) name = *bound;
}

}  // namespace

const std::string* boundName(const Bindings::Rules& rules, std::span<const std::string> names) {
  for (const Bindings::Rule& rule : rules) {
    const std::string glob = globOf(rule.pattern);
    const auto fits = [&](const std::string& name) { return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0; };
    if (std::ranges::any_of(names, fits)) return &rule.name;
  }
  return nullptr;
}

bool Bindings::ignores(const std::string& from, const std::string& to, std::span<const std::string> names) const {
  return boundName(ignore, names) != nullptr || boundName(ignore, {&from, 1}) != nullptr ||
         boundName(ignore, {&to, 1}) != nullptr;
}

void Bindings::apply(Observation& observation, const NamedValues& instances) const {
  const auto lifelineOf = [&](const std::string& agent) {
    const std::string* bound = boundName(lifelines, {&agent, 1});
    if (bound == nullptr || find(instances, *bound) == nullptr) return bound != nullptr ? *bound : agent;
    return fmt::format("{}[{}]", *bound, agent.substr(agent.find_last_not_of("0123456789") + 1));
  };
  for (NamedValue& attribute : observation.state) {
    const std::size_t dot = std::min(attribute.name.find('.'), attribute.name.size());
    attribute.name.replace(0, dot, lifelineOf(attribute.name.substr(0, dot)));
  }
  std::erase_if(observation.trace, [&](const ObservedMessage& message) {
    return ignores(message.from, message.to, {&message.name, 1});
  });
  for (ObservedMessage& message : observation.trace) {
    message.from = lifelineOf(message.from);
    message.to = lifelineOf(message.to);
    rename(message.name, messages);
    for (NamedValue& argument : message.args) rename(argument.name, arguments);
  }
}

Bindings readBindings(const std::filesystem::path& path) {
  const std::string text = readText(path, kMaxBindingsBytes);
  const Location file = Location::ofFile(path);
  int line = 1;
  std::size_t counted = 0;
  const auto placeOf = [&](const JsonNode& node) {
    for (; counted < node.offset; ++counted) line += text[counted] == '\n' ? 1 : 0;
    return file.at(line);
  };

  Bindings bindings;
  const std::vector<std::string> keys{"lifelines", "messages", "arguments", "ignore"};
  const std::vector<Bindings::Rules*> lists{&bindings.lifelines, &bindings.messages, &bindings.arguments};
  readJsonText(path, text, [&](const JsonNode& root) {
    for (const JsonNode& section : root.members()) {
      const auto key = static_cast<std::size_t>(std::ranges::find(keys, section.key) - keys.begin());
      if (key < lists.size()) {
        for (const JsonNode& rule : section.members())
          lists[key]->push_back({std::string(rule.key), rule.text(), placeOf(rule)});
      } else if (key < keys.size()) {
        for (const JsonNode& rule : section.items()) bindings.ignore.push_back({rule.text(), "", placeOf(rule)});
      } else {
        section.fail(fmt::format("bindings have the keys {}, and no '{}'{}", fmt::join(keys, ", "), section.key,
                                 didYouMean(section.key, keys)));
      }
    }
  });
  return bindings;
}

}  // namespace soloist::traces
