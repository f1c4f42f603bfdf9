#include "parser/resolve/loop_bounds.h"

#include <charconv>
#include <limits>

#include "model/spelling.h"
#include "model/structure.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

bool take(std::string_view& text, std::string_view word) {
  if (folded(text.substr(0, word.size())) != word) return false;
  text = trim(text.substr(word.size()));
  return true;
}

std::optional<int> takeCount(std::string_view& text) {
  if (!isDigits(text.substr(0, 1))) return std::nullopt;
  int count = std::numeric_limits<int>::max();  // Stays so for a larger number.
  const char* end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  text = trim(text.substr(static_cast<std::size_t>(end - text.data())));
  return count;
}

}  // namespace

std::optional<LoopBounds> readLoopBounds(std::string_view text) {
  take(text, "loop");
  const bool bracketed = take(text, "(");
  LoopBounds bounds{0, kUnbounded};
  if (const std::optional<int> min = takeCount(text)) {
    bounds.min = bounds.max = *min;
    if (take(text, "..") || take(text, ",") || take(text, "to")) {
      const std::optional<int> max = take(text, "*") || take(text, "n") ? kUnbounded : takeCount(text);
      if (!max) return std::nullopt;
      bounds.max = *max;
    }
  } else if (!take(text, "*")) {
    return std::nullopt;
  }
  if (!take(text, "times")) take(text, "time");
  if (bracketed && !take(text, ")")) return std::nullopt;
  // `(1) < x` is a condition.
  if (!text.empty() && !text.starts_with('[') && !(bracketed && isWordByte(text.front()))) return std::nullopt;
  bounds.rest = text;
  return bounds;
}

}  // namespace soloist::resolver
