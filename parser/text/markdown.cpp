// Diagrams in the fenced blocks of Markdown, at any indentation and within quotes.
#include <algorithm>

#include "model/spelling.h"
#include "parser/resolve/wording.h"
#include "parser/text/diagrams.h"

namespace soloist::text {
namespace {

struct Fence {
  std::string marks;
  std::string language;
  std::size_t quoteDepth = 0;
};

/// Takes up to `depth` of the `>` marks off the front, and leaves in `depth` how many it took.
Line withoutQuoteMarks(const Line& line, std::size_t& depth) {
  std::string_view text = line.text;
  std::size_t taken = 0;
  for (; taken < depth && text.starts_with('>'); ++taken) text = resolver::trim(text.substr(1));
  depth = taken;
  return line.narrowed(text);
}

std::optional<Fence> fenceOpenedBy(const Line& line) {
  Fence fence{.quoteDepth = line.text.size()};
  std::string text = withoutQuoteMarks(line, fence.quoteDepth).text;
  text.erase(0, text.find_first_not_of("-*+0123456789. "));  // A list item's mark.
  if (!text.starts_with("```") && !text.starts_with("~~~") && !text.starts_with(":::")) return std::nullopt;
  fence.marks = text.substr(0, text.find_first_not_of(text.front()));
  const std::string_view info = std::string_view(text).substr(fence.marks.size());
  const auto words = splitAt(info, " \t{}.,");
  if (!words.empty()) fence.language = folded(words.front());
  // Colons fence Mermaid in Azure DevOps. Elsewhere they mark a box, which may itself hold a fence.
  if (info.find('`') != std::string_view::npos || (text.front() == ':' && fence.language != "mermaid"))
    return std::nullopt;
  return fence;
}

void readFenced(const std::string& language, const Lines& lines, Reading& reading) {
  if (language == "mermaid" || language == "mmd") {
    readMermaid(lines, reading);
  } else if (isOneOf(language, {"plantuml", "puml", "uml"}) ||
             (language.empty() && !lines.empty() && lines.front().text.starts_with("@startuml"))) {
    readPlantUml(lines, reading);
  }
}

}  // namespace

void readMarkdown(std::span<const Line> lines, Reading& reading) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::optional<Fence> fence = fenceOpenedBy(lines[i]);
    if (!fence) continue;
    Lines fenced;
    while (++i < lines.size()) {
      std::size_t depth = fence->quoteDepth;
      Line line = withoutQuoteMarks(lines[i], depth);
      if (line.text.starts_with(fence->marks) && line.text.find_first_not_of(fence->marks) == std::string::npos) break;
      if (!line.text.empty()) fenced.push_back(std::move(line));
    }
    readFenced(fence->language, fenced, reading);
  }
}

}  // namespace soloist::text
