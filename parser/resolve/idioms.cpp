#include "parser/resolve/idioms.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/notation.h"
#include "model/spelling.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

struct Respelling {
  std::string_view typed, meant;
  bool beforeNumber = false;
};

// Blanks keep the columns of what follows.
constexpr auto kRespellings = std::to_array<Respelling>({{"===", "=  "},
                                                         {"!==", "<> "},
                                                         {"=<", "<="},
                                                         {"%", " mod "},
                                                         {"$", " ", true},
                                                         {"€", " ", true},
                                                         {"£", " ", true}});

/// The length of the string that the text opens with, quotes included.
std::size_t quotedLength(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

std::string respelled(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const bool inWord = !result.empty() && isWordByte(result.back());
    const auto* found = std::ranges::find_if(kRespellings, [&](const Respelling& one) {
      return text.starts_with(one.typed) &&
             (!one.beforeNumber || (!inWord && isDigits(text.substr(one.typed.size(), 1))));
    });
    const bool isFound = found != kRespellings.end();
    const std::size_t length = isFound                                       ? found->typed.size()
                               : text.front() == '\'' || text.front() == '"' ? quotedLength(text)
                                                                             : 1;
    result += isFound ? found->meant : text.substr(0, length);
    text.remove_prefix(length);
  }
  return result;
}

std::string withoutSentenceWords(std::string text) {
  if (text.ends_with('?')) text.pop_back();
  for (const std::string_view word : {"if", "when", "while"}) {
    if (text.size() > word.size() && !isWordByte(text[word.size()]) && folded(text.substr(0, word.size())) == word) {
      text.replace(0, word.size(), word.size(), ' ');
    }
  }
  return text;
}

std::size_t digitsAt(std::string_view text, std::size_t start) {
  return start > text.size() ? 0 : std::min(text.find_first_not_of("0123456789", start), text.size()) - start;
}

/// `1000` for `1,000`.
std::string withoutThousandsCommas(std::string text) {
  for (std::size_t comma = text.find(',', 1); comma != std::string::npos; comma = text.find(',', comma + 1)) {
    if (digitsAt(text, comma - 1) == 1 && digitsAt(text, comma + 1) == 3) text.erase(comma, 1);
  }
  return text;
}

/// Whether it has a date such as `2024-01-15`, or is a telephone number such as `555-1234`. Neither is a difference.
bool hasHyphenatedNumber(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '\'' || text[at] == '"') {
      at += quotedLength(text.substr(at));
      continue;
    }
    std::size_t end = at + digitsAt(text, at), groups = end > at ? 1 : 0;
    for (; groups > 0 && end < text.size() && text[end] == '-' && digitsAt(text, end + 1) > 1; ++groups) {
      end += 1 + digitsAt(text, end + 1);
    }
    if (groups > 2 || (groups == 2 && end - at == text.size() && digitsAt(text, 0) > 2)) return true;
    at = std::max(end, at + 1);
  }
  return false;
}

bool isInfixOf(const ocl::Syntax& syntax, Precedence level) {
  return syntax.kind == ocl::Syntax::Kind::Binary && infixPrecedence(syntax.text) == level;
}

bool isNegation(const ocl::Syntax& syntax) { return syntax.kind == ocl::Syntax::Kind::Unary && syntax.text == "not"; }

/// Whether it compares its left side with what is no truth value, so that OCL's grouping of a `not` has no type.
bool comparesValues(const ocl::Syntax& syntax) {
  if (isInfixOf(syntax, Precedence::Order)) return true;
  if (syntax.kind != ocl::Syntax::Kind::Binary || (syntax.text != "=" && syntax.text != "<>")) return false;
  const ocl::Syntax::Kind right = syntax.children[1].kind;
  return right == ocl::Syntax::Kind::Integer || right == ocl::Syntax::Kind::Real || right == ocl::Syntax::Kind::String;
}

/// Regroups the comparisons that OCL would apply to a truth value. Returns whether there was one.
bool regroup(ocl::Syntax& syntax) {
  const bool isConnective = syntax.kind == ocl::Syntax::Kind::Binary && infixPrecedence(syntax.text) <= Precedence::And;
  if (isConnective || isNegation(syntax)) return std::ranges::count_if(syntax.children, regroup) > 0;
  if (!comparesValues(syntax)) return false;

  ocl::Syntax& left = syntax.children.front();
  const bool isChain = isInfixOf(syntax, Precedence::Order) && isInfixOf(left, Precedence::Order);
  if (!isChain && !isNegation(left)) return false;
  ocl::Syntax inner = std::move(left);
  left = inner.children.back();
  ocl::Syntax outer{ocl::Syntax::Kind::Unary, "not", {}, inner.where, false, syntax.height + 1};
  if (isChain) {
    outer.kind = ocl::Syntax::Kind::Binary;
    outer.text = "and";
    outer.children.push_back(std::move(inner));
  }
  outer.children.push_back(std::move(syntax));
  syntax = std::move(outer);
  return true;
}

}  // namespace

ParsedText parseInformal(const Formula& formula) {
  if (hasHyphenatedNumber(formula.text)) {
    return {.failure = Diagnostic{Severity::Error, "ocl-type", formula.where,
                                  "a date or a telephone number has no type in OCL; write a number, or quote it"}};
  }
  std::string text = respelled(formula.text);
  ParsedText parsed = ocl::parseExpression(text, formula.where, ocl::Spelling::Lenient);
  if (std::string bare = withoutThousandsCommas(withoutSentenceWords(text)); !parsed.tree && bare != text) {
    text = std::move(bare);
    parsed = ocl::parseExpression(text, formula.where, ocl::Spelling::Lenient);
  }
  if (parsed.tree && (regroup(*parsed.tree) || text != formula.text)) parsed.usedLenientSpelling = true;
  return parsed;
}

}  // namespace soloist::resolver
