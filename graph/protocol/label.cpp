#include "graph/protocol/label.h"

#include <algorithm>
#include <cctype>

#include "model/spelling.h"

namespace soloist::protocol {
namespace {

/// The first of `marks` that is outside all brackets and double quotes, or the text's size.
std::size_t findOutsideBrackets(std::string_view text, std::string_view marks, std::size_t from) {
  int depth = 0;
  for (std::size_t i = from; i < text.size(); ++i) {
    if (depth == 0 && marks.find(text[i]) != std::string_view::npos) return i;
    if (text[i] == '(' || text[i] == '[') ++depth;
    if (depth > 0 && (text[i] == ')' || text[i] == ']')) --depth;
    if (text[i] == '"' && text.find('"', i + 1) != std::string_view::npos) i = text.find('"', i + 1);
  }
  return text.size();
}

/// As in `fork[2]`.
bool opensIndex(std::string_view text, std::size_t bracket) {
  const std::size_t end = text.find_first_not_of("0123456789", bracket + 1);
  return bracket > 0 && text[bracket - 1] != ' ' && end > bracket + 1 && end < text.size() && text[end] == ']';
}

bool isInQuotes(std::string_view text) { return text.size() > 2 && text.front() == '"' && text.back() == '"'; }

/// As in `after(5s)`, `at 12:00` or `when (full)`, and not in `after sale`.
bool isOwnEvent(std::string_view text) {
  const std::string word = folded(text.substr(0, text.find_first_of(" (")));
  const std::string_view rest = withoutBlanks(text.substr(word.size()));
  if (rest.empty() || (word != "after" && word != "at" && word != "when")) return false;
  return rest.front() == '(' || std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
}

Label::Trigger readTrigger(std::string_view text) {
  Label::Trigger trigger;
  std::size_t bracket = findOutsideBrackets(text, "[", 0);
  while (bracket < text.size() && opensIndex(text, bracket)) bracket = findOutsideBrackets(text, "[", bracket + 1);
  if (bracket < text.size()) {
    const std::string_view rest = text.substr(bracket + 1);
    trigger.guard = withoutBlanks(rest.substr(0, rest.rfind(']')));
  }
  text = withoutBlanks(text.substr(0, bracket));
  if (isInQuotes(text)) {
    trigger.interaction = text.substr(1, text.size() - 2);
    return trigger;
  }
  // `!pay` and `?pay` are the two ends of one interaction.
  if (text.starts_with('!') || text.starts_with('?')) text.remove_prefix(1);
  if (text.ends_with('!') || text.ends_with('?')) text.remove_suffix(1);
  if (text.ends_with("()")) text.remove_suffix(2);
  trigger.isOwn = isOwnEvent(text);
  if (!trigger.isOwn) trigger.interaction = withoutBlanks(text);
  return trigger;
}

}  // namespace

std::string_view withoutBlanks(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

Label readLabel(std::string_view text) {
  // One name may hold quotes of its own, so only a comma right after the first pair makes a list.
  if (isInQuotes(text) && !withoutBlanks(text.substr(text.find('"', 1) + 1)).starts_with(',')) {
    return {.triggers = {{.interaction = std::string(text.substr(1, text.size() - 2))}}};
  }
  Label label;
  if (const std::size_t slash = findOutsideBrackets(text, "/", 0); slash < text.size()) {
    label.effect = withoutBlanks(text.substr(slash + 1));
    text = text.substr(0, slash);
  }
  while (!text.empty()) {
    const std::size_t comma = findOutsideBrackets(text, ",", 0);
    const std::string_view part = withoutBlanks(text.substr(0, comma));
    if (!part.empty()) label.triggers.push_back(readTrigger(part));
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  if (label.triggers.empty()) label.triggers.emplace_back();
  return label;
}

}  // namespace soloist::protocol
