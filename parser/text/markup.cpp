#include "parser/text/markup.h"

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <optional>

#include "model/spelling.h"
#include "parser/resolve/wording.h"
#include "parser/text/line.h"

namespace soloist::text {
namespace {

/// No search for the end of a piece of markup goes further, which keeps the time linear.
constexpr std::size_t kLongestMarkup = 400;

/// What the first `size` bytes of a text stand for.
struct Markup {
  std::size_t size = 0;
  std::string shown;
};

std::optional<std::string_view> enclosed(std::string_view text, std::string_view open, std::string_view close) {
  if (!text.starts_with(open)) return std::nullopt;
  text = text.substr(open.size(), kLongestMarkup);
  const std::size_t end = text.find(close);
  return end == std::string_view::npos ? std::nullopt : std::optional(text.substr(0, end));
}

std::optional<Markup> codePoint(std::string_view text, std::string_view open, std::string_view close, int base) {
  const auto digits = enclosed(text, open, close);
  if (!digits) return std::nullopt;
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(digits->begin(), digits->end(), code, base);
  if (error != std::errc() || end != digits->end()) return std::nullopt;
  return Markup{open.size() + digits->size() + close.size(), boost::locale::conv::utf_to_utf<char>(&code, &code + 1)};
}

std::optional<Markup> entity(std::string_view text, std::string_view open) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> kEntities{
      {{"lt", "<"}, {"gt", ">"}, {"amp", "&"}, {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}}};
  const auto name = enclosed(text, open, ";");
  for (const auto& [known, shown] : kEntities) {
    if (name == known) return Markup{open.size() + known.size() + 1, shown};
  }
  return std::nullopt;
}

/// Only known tags, so that `a <b and c> d` and `List<Item>` stay.
std::optional<Markup> styleTag(std::string_view text) {
  const auto inside = enclosed(text, "<", ">");
  if (!inside) return std::nullopt;
  const std::string_view tag = inside->substr(inside->starts_with('/') ? 1 : 0);
  const std::string name = folded(leadingWord(tag));
  const std::string_view rest = resolver::trim(tag.substr(name.size()));
  const bool isBare = isOneOf(name, {"b", "i", "u", "s", "w", "em", "strong", "sub", "sup", "code", "br", "plain",
                                     "del", "strike", "small", "tt"}) &&
                      (rest.empty() || rest == "/" || rest.starts_with(':'));
  const bool hasSettings = isOneOf(name, {"color", "size", "font", "back", "img", "span"}) &&
                           (rest.empty() ? inside->starts_with('/')
                                         : rest.find_first_of(":=#") != std::string_view::npos ||
                                               resolver::isWord(rest) || resolver::isDigits(rest));
  const bool isIcon = (tag.starts_with('&') || tag.starts_with('$')) && tag.find(' ') == std::string_view::npos;
  if (!isBare && !hasSettings && !isIcon) return std::nullopt;
  return Markup{inside->size() + 2, name == "br" ? " " : ""};
}

std::optional<Markup> hyperlink(std::string_view text) {
  const auto inside = enclosed(text, "[[", "]]");
  if (!inside) return std::nullopt;
  std::string link(*inside);
  takeBetween(link, "{", "}");
  return Markup{inside->size() + 4, link.substr(link.find(' ') + 1)};
}

/// The marks must hug their words, as those of `a = "" or b = ""` and `http://a//b` do not.
std::optional<Markup> emphasis(std::string_view text, char before) {
  if (resolver::isWordByte(before) || before == ':') return std::nullopt;
  for (const std::string_view mark : {"**", "\"\"", "//"}) {
    const auto inside = enclosed(text, mark, mark);
    if (!inside || inside->empty() || inside->starts_with(' ') || inside->starts_with(',') || inside->ends_with(' ')) {
      continue;
    }
    return Markup{inside->size() + 2 * mark.size(), plantUmlWords(*inside)};
  }
  return std::nullopt;
}

std::optional<Markup> plantUmlMarkup(std::string_view text, char before) {
  const char next = text.size() > 1 ? text[1] : ' ';
  switch (text.front()) {
    case '\\':
      if (next == '\\') return Markup{2, "\\"};
      return std::string_view("ntlr").find(next) == std::string_view::npos ? std::nullopt
                                                                           : std::optional(Markup{2, " "});
    case '~':
      if (std::string_view("*\"/_-<[#~").find(next) == std::string_view::npos) return std::nullopt;
      return Markup{2, {next}};
    case '<':
      return next == 'U' ? codePoint(text, "<U+", ">", 16) : styleTag(text);
    case '&':
      return codePoint(text, "&#", ";", 10);
    case '[':
      return hyperlink(text);
    case '*':
    case '"':
    case '/':
      return emphasis(text, before);
    default:
      return std::nullopt;
  }
}

std::optional<Markup> mermaidMarkup(std::string_view text, char /*before*/) {
  if (text.front() == '<') return styleTag(text);
  if (text.front() != '#' && text.front() != '&') return std::nullopt;
  const std::string_view open = text.substr(0, text.starts_with("&#") ? 2 : 1);
  const std::optional<Markup> numbered = codePoint(text, open, ";", 10);
  return numbered ? numbered : entity(text, open);
}

std::string withoutMarkup(std::string_view label, std::optional<Markup> (*markupAt)(std::string_view, char)) {
  std::string words;
  for (std::size_t i = 0; i < label.size();) {
    if (const std::optional<Markup> markup = markupAt(label.substr(i), words.empty() ? ' ' : words.back())) {
      words += markup->shown;
      i += markup->size;
    } else {
      words += label[i++];
    }
  }
  return std::string(resolver::trim(words));
}

}  // namespace

std::string plantUmlWords(std::string_view label) { return withoutMarkup(label, plantUmlMarkup); }

std::string mermaidWords(std::string_view label) {
  for (const std::string_view setting : {"wrap:", "nowrap:"}) {
    if (label.starts_with(setting)) label.remove_prefix(setting.size());
  }
  return withoutMarkup(label, mermaidMarkup);
}

}  // namespace soloist::text
