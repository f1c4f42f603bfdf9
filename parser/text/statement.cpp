#include "parser/text/statement.h"

#include "antlr/PlantUmlLexer.h"
#include "antlr/PlantUmlParser.h"
#include "model/spelling.h"
#include "parser/resolve/wording.h"
#include "parser/text/line_parser.h"

namespace soloist::text {
namespace {

auto& plantUmlParser() {
  thread_local LineParser<PlantUmlLexer, PlantUmlParser> parser;
  return parser;
}

/// Without the first and last characters.
std::string insideOf(const antlr4::Token& first, const antlr4::Token& last) {
  return plantUmlParser().between(first.getStartIndex() + 1, last.getStopIndex()).text;
}

Name nameOf(PlantUmlParser::IdentifierContext* identifier) {
  using enum Name::Shape;
  const std::size_t type = identifier->start->getType();
  const Name::Shape shape = type == PlantUmlParser::WORD || type == PlantUmlParser::ORDER ? Plain
                            : type == PlantUmlParser::STRING                              ? Quoted
                            : type == PlantUmlParser::ROUND                               ? Round
                                                                                          : Square;
  if (shape == Plain) return {identifier->start->getText(), identifier->getText(), shape};
  const std::string text = insideOf(*identifier->start, *identifier->stop);
  return {text, text, shape};
}

/// Either may come first: the one in quotes or brackets is shown, or else the first.
Name aliased(const Name& first, const Name& second) {
  const bool firstIsId = first.shape == Name::Shape::Plain && second.shape != Name::Shape::Plain;
  const Name& shown = firstIsId ? second : first;
  return {(firstIsId ? first : second).id, shown.shown, shown.shape};
}

Name nameOf(PlantUmlParser::NameContext* name) {
  if (name == nullptr) return {};
  const std::string actor = name->first == nullptr ? insideOf(*name->actor()->start, *name->actor()->stop) : "";
  const Name first = name->first == nullptr ? Name{actor, actor, Name::Shape::Colons} : nameOf(name->first);
  return name->second == nullptr ? first : aliased(first, nameOf(name->second));
}

std::string textOf(PlantUmlParser::LinkEndContext* end) {
  if (end == nullptr) return "";
  std::string text = end->WORD() == nullptr ? "" : end->WORD()->getText();
  for (auto* quoted : end->STRING()) text += " " + insideOf(*quoted->getSymbol(), *quoted->getSymbol());
  return text;
}

void takeArrowApart(std::string arrow, bool startsAtEdge, Link& link) {
  constexpr const char* kStrokes = "-.=";
  if (startsAtEdge) arrow.erase(0, 1);
  link.hidden = takeBetween(arrow, "[", "]").find("hidden") != std::string::npos;
  takeBetween(arrow, "(", ")");
  if (arrow.ends_with(']') || arrow.ends_with('?')) arrow.pop_back();
  const std::size_t first = arrow.find_first_of(kStrokes);
  const std::size_t last = arrow.find_last_of(kStrokes);
  link.left.head = resolver::oneLine(arrow.substr(0, first));
  link.right.head = resolver::oneLine(arrow.substr(last + 1));
  link.shaft = arrow.substr(first, last - first + 1);
  std::erase_if(link.shaft, resolver::isWordByte);
}

}  // namespace

std::optional<Link> parseLink(const Line& line) {
  if (line.text.find_first_of("-.=") == std::string::npos) return std::nullopt;
  auto* tree = plantUmlParser().parse(line, &PlantUmlParser::link);
  if (tree == nullptr) return std::nullopt;
  Link link{.left = {.name = nameOf(tree->left), .text = textOf(tree->leftEnd)},
            .right = {.name = tree->rightClass != nullptr ? nameOf(tree->rightClass) : nameOf(tree->right),
                      .text = textOf(tree->rightEnd)},
            .label = plantUmlParser().rest(*tree)};
  auto* arrow = tree->left == nullptr        ? tree->FROM_EDGE()
                : tree->TO_EDGE() != nullptr ? tree->TO_EDGE()
                                             : tree->ARROW();
  takeArrowApart(arrow->getText(), tree->left == nullptr, link);
  for (auto* decoration : tree->decoration()) {
    if (decoration->ARROW() != nullptr || decoration->LIFE() != nullptr) link.decorations += decoration->getText();
  }
  return link;
}

std::optional<Declaration> parseDeclaration(const Line& line) {
  auto* tree = plantUmlParser().parse(line, &PlantUmlParser::declaration);
  if (tree == nullptr) return std::nullopt;
  Declaration declaration{.name = nameOf(tree->name()),
                          .opensBlock = tree->open != nullptr && tree->close == nullptr,
                          .label = plantUmlParser().rest(*tree)};
  for (auto* detail : tree->detail()) {
    if (detail->STEREOTYPE() != nullptr) declaration.stereotypes += folded(detail->getText());
    if (detail->AS() != nullptr) declaration.name = aliased(declaration.name, nameOf(detail->identifier()));
    for (auto* parent : detail->parent()) declaration.parents.push_back(nameOf(parent->identifier()).id);
  }
  return declaration;
}

}  // namespace soloist::text
