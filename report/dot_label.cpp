#include "report/dot_label.h"

#include <fmt/format.h>

#include "model/utf8.h"

namespace soloist {
namespace {

constexpr std::size_t kLabelWidth = 44;
constexpr std::size_t kShortestLine = 12;
constexpr std::size_t kLongestLabel = 400;

}  // namespace

std::string labelText(std::string_view text) {
  std::string out;
  std::size_t column = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (i >= kLongestLabel && startsCharacter(text[i])) return out + "...";
    if (byte <= ' ' && column >= kLabelWidth && text.size() - i > kShortestLine) {
      out += "<br/>";
      column = 0;
      continue;
    }
    ++column;
    if (byte == '\\') {
      out += "\\\\";  // Graphviz would put a name in the place of \N or \G.
    } else if (std::string_view("<>&\"[]").find(text[i]) != std::string_view::npos) {
      out += fmt::format("&#{};", byte);
    } else {
      out += byte < ' ' ? ' ' : text[i];
    }
  }
  return out.empty() ? " " : out;
}

}  // namespace soloist
