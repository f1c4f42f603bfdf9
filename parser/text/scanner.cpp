#include "parser/text/scanner.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/spelling.h"
#include "parser/text/markup.h"

namespace soloist::text {
namespace {

/// In lower case and without blanks, so that `End Note` is `endnote`.
std::string squeezed(const Line& line) {
  std::string text = folded(line.text);
  std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t'; });
  return text;
}

bool isStyling(const Statement& statement) {
  const std::string& text = statement.line.text;
  const bool isSpacer = text.starts_with("==") || text.starts_with("...") || text.starts_with("…") ||
                        (text.starts_with("||") && text != "||") ||
                        (text.starts_with('{') && text.find("<->") != std::string::npos);
  return isSpacer ||
         isOneOf(statement.keyword,
                 {"skinparam",   "skinparamlocked", "skin",    "hide",   "show",    "remove",    "restore",
                  "scale",       "autonumber",      "newpage", "ignore", "caption", "mainframe", "set",
                  "allowmixing", "allow_mixing",    "sprite",  "url",    "footbox", "page"}) ||
         (isOneOf(statement.keyword, {"left", "top"}) && text.ends_with("direction"));
}

/// Where the text after `note over a, "b : B" :` starts. The colons of names and colours do not count.
std::size_t labelColon(std::string_view text) {
  bool quoted = false;
  bool inColour = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (text[i] == '#' || text[i] == ' ') inColour = text[i] == '#';
    if (quoted || text[i] != ':') continue;
    const std::string_view before = text.substr(0, i);
    if (text.substr(i).starts_with("::")) {
      ++i;
    } else if (!inColour || !(before.ends_with("line") || before.ends_with("back") || before.ends_with("text"))) {
      return i;
    }
  }
  return std::string_view::npos;
}

class Scanner {
 public:
  Scanner(const Block& block, Diagnostics& diagnostics)
      : rest_(block.lines), diagnostics_(diagnostics), drawing_{block.name, block.where} {}

  Drawing scan() {
    while (!rest_.empty()) {
      Line line = take();
      // `&` and `/` put a message or a note level with the one before.
      if (line.text.starts_with('&') || line.text.starts_with("/ ")) line = line.after(1);
      Statement statement{line, line.keyword(), parseLink(line)};
      // In `return -1` and `title - Draft`, a dash is no link.
      if (statement.link && !isMessage(*statement.link) &&
          isOneOf(statement.keyword, {"return", "title", "alt", "else"})) {
        statement.link.reset();
      }
      if (statement.link || !skipDecoration(statement)) keep(std::move(statement));
    }
    return std::move(drawing_);
  }

 private:
  const Line& take() {
    const Line& line = rest_.front();
    rest_ = rest_.subspan(1);
    return line;
  }

  /// The lines before the closing one, which is dropped.
  template <class Closes>
  Lines takeUntil(const Line& opening, std::string_view closing, Closes closes) {
    Lines lines;
    while (!rest_.empty()) {
      const Line& line = take();
      if (closes(line)) return lines;
      lines.push_back(line);
    }
    diagnostics_.warning("unbalanced", opening.where,
                         fmt::format("no '{}' closes this, so it takes up the rest of the diagram", closing));
    return lines;
  }

  Lines takeUntilEnd(const Line& opening, const std::string& word) {
    return takeUntil(opening, "end " + word, [&](const Line& line) {
      const std::string text = squeezed(line);
      return text == "end" + word || (word == "note" && isOneOf(text, {"endhnote", "endrnote"})) ||
             (word == "ref" && text == "end");
    });
  }

  void skipBraces(const Line& opening) {
    std::ptrdiff_t depth = 1;
    takeUntil(opening, "}", [&](const Line& line) {
      depth += std::ranges::count(line.text, '{') - std::ranges::count(line.text, '}');
      return depth <= 0;
    });
  }

  bool skipDecoration(const Statement& statement) {
    const bool isPlaced = isOneOf(statement.keyword, {"left", "right", "center", "floating"});
    const Line line = isPlaced ? statement.line.afterKeyword() : statement.line;
    const std::string keyword = line.keyword();
    const Line rest = line.afterKeyword();
    if (isOneOf(keyword, {"note", "hnote", "rnote"})) {
      if (!rest.text.starts_with('"') && labelColon(rest.text) == std::string::npos) takeUntilEnd(line, "note");
    } else if (keyword == "title") {
      readTitle(line, rest);
    } else if (isOneOf(keyword, {"header", "footer", "legend"})) {
      const auto isPlace = [](std::string_view word) {
        return isOneOf(word, {"left", "right", "center", "top", "bottom"});
      };
      if (!std::ranges::all_of(splitAt(rest.text, " \t"), isPlace)) return true;
      Lines lines = takeUntilEnd(line, keyword);
      if (keyword == "legend" && !lines.empty()) drawing_.legends.push_back(std::move(lines));
    } else if (line.text.starts_with("<style>")) {
      const auto closes = [](const Line& last) { return last.text.ends_with("</style>"); };
      if (!closes(line)) takeUntil(line, "</style>", closes);
    } else if (!isStyling(statement)) {
      return false;
    } else if (line.text.ends_with('{') || (!rest_.empty() && rest_.front().text == "{" && take().text == "{")) {
      skipBraces(line);
    }
    return true;
  }

  void readTitle(const Line& line, const Line& rest) {
    std::string title = rest.text.substr(rest.text.starts_with(':') ? 1 : 0);
    if (rest.text.empty()) {
      for (const Line& part : takeUntilEnd(line, "title")) title += part.text + " ";
    }
    if (drawing_.name.empty()) drawing_.name = withoutQuotes(plantUmlWords(title));
  }

  void keep(Statement statement) {
    if (!statement.link && statement.keyword == "ref") {
      const std::size_t colon = labelColon(statement.line.text);
      statement.body =
          colon == std::string::npos ? takeUntilEnd(statement.line, "ref") : Lines{statement.line.after(colon + 1)};
    } else if (!statement.link) {
      readDeclaration(statement);
    }
    drawing_.statements.push_back(std::move(statement));
  }

  void readDeclaration(Statement& statement) {
    // A class may carry a visibility.
    const Line line = statement.line.after(statement.line.text.find_first_of("+-#~") == 0 ? 1 : 0);
    const std::string keyword = line.keyword();
    Line rest = line.afterKeyword();
    const bool isClassifier = declaresClassifier(keyword);
    if (!isClassifier && !declaresParticipant(keyword) && !declaresContainer(keyword) &&
        !isOneOf(keyword, {"usecase", "state"})) {
      return;
    }
    statement.keyword = keyword;
    if (keyword == "abstract" && rest.keyword() == "class") rest = rest.afterKeyword();
    if (rest.text.starts_with('/')) rest = rest.after(1);  // A business actor or use case.
    if (rest.text.ends_with('[')) {                        // A head of several lines.
      takeUntil(line, "]", [](const Line& last) { return last.text == "]"; });
      rest.text.pop_back();
    }
    statement.declaration = parseDeclaration(rest);
    bool opens = rest.text.ends_with('{');
    if (!opens && !rest_.empty() && rest_.front().text == "{") opens = take().text == "{";
    if (statement.declaration) statement.declaration->opensBlock = opens;
    if (opens && isClassifier)
      statement.body = takeUntil(line, "}", [](const Line& last) { return last.text.starts_with('}'); });
  }

  std::span<const Line> rest_;
  Diagnostics& diagnostics_;
  Drawing drawing_;
};

}  // namespace

Drawing scan(const Block& block, Diagnostics& diagnostics) { return Scanner(block, diagnostics).scan(); }

bool declaresParticipant(std::string_view keyword) {
  return isOneOf(keyword,
                 {"participant", "actor", "boundary", "control", "entity", "database", "collections", "queue"});
}

bool declaresClassifier(std::string_view keyword) {
  return isOneOf(keyword, {"class", "abstract", "interface", "enum", "entity", "struct", "exception", "annotation",
                           "protocol", "record", "dataclass", "metaclass", "stereotype"});
}

bool declaresContainer(std::string_view keyword) {
  return isOneOf(keyword,
                 {"package", "namespace", "rectangle", "frame", "folder", "node", "cloud", "component", "together"});
}

}  // namespace soloist::text
