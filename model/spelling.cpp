#include "model/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace soloist {
namespace {

constexpr std::size_t kMaxEdits = 3;
constexpr std::size_t kLongestComparedName = 200;

char foldedLetter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool sameLetter(char a, char b) { return foldedLetter(a) == foldedLetter(b); }

/// A swap of neighbours counts as one edit, and letter case as none.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> beforeLast(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    beforeLast.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (sameLetter(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && sameLetter(a[i - 1], b[j - 2]) && sameLetter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], beforeLast[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string folded(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = foldedLetter(c);
  return lower;
}

std::optional<std::string> nearestName(std::string_view name, std::span<const std::string> known) {
  if (name.size() > kLongestComparedName) return std::nullopt;
  std::optional<std::string> nearest;
  std::size_t toBeat = std::min(name.size() / 3, kMaxEdits) + 1;
  for (const std::string& candidate : known) {
    const auto lengthGap = std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
    if (lengthGap >= toBeat || candidate == name) continue;
    if (const std::size_t distance = editDistance(name, candidate); distance < toBeat) {
      toBeat = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string didYouMean(std::string_view name, std::span<const std::string> known) {
  const auto nearest = nearestName(name, known);
  return nearest ? "; did you mean '" + *nearest + "'?" : "";
}

}  // namespace soloist
