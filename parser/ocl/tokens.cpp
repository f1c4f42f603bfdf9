#include "parser/ocl/tokens.h"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>

#include "model/spelling.h"

namespace soloist::ocl {
namespace {

using boost::locale::conv::utf_to_utf;

constexpr int kMaxBracketNesting = 200;
constexpr std::size_t kMaxOclBytes = 16 << 20;

struct Translation {
  std::string_view written;
  std::size_t type;
  std::string_view meant;
};

constexpr auto kTranslations = std::to_array<Translation>({
    {"==", OclLexer::EQUAL, "="},
    {"!=", OclLexer::NOT_EQUAL, "<>"},
    {"≠", OclLexer::NOT_EQUAL, "<>"},
    {"≤", OclLexer::LESS_EQUAL, "<="},
    {"≥", OclLexer::GREATER_EQUAL, ">="},
    {"&&", OclLexer::AND, "and"},
    {"||", OclLexer::OR, "or"},
    {"!", OclLexer::NOT, "not"},
    {"and", OclLexer::AND, "and"},
    {"or", OclLexer::OR, "or"},
    {"not", OclLexer::NOT, "not"},
    {"true", OclLexer::TRUE, "true"},
    {"false", OclLexer::FALSE, "false"},
});

/// ANTLR would cut bad UTF-8 short in silence, and counts only line feeds as line ends.
std::string preparedText(std::string_view text, const Location& start) {
  if (text.size() > kMaxOclBytes) {
    throw InputError("limit", start, "the OCL text is larger than " + std::to_string(kMaxOclBytes >> 20) + " MB");
  }
  std::string valid = utf_to_utf<char>(text.data(), text.data() + text.size());
  if (valid.size() != text.size()) {
    const auto linesBefore = std::count(text.begin(), std::ranges::mismatch(text, valid).in1, '\n');
    throw InputError("ocl-syntax", start.at(start.line + static_cast<int>(linesBefore)), "the text is not UTF-8");
  }
  for (std::size_t i = 0; i < valid.size(); ++i) {
    if (valid[i] == '\r' && valid[i + 1] != '\n') valid[i] = '\n';
  }
  return valid;
}

std::string strayText(const std::string& character) {
  if (character == "'" || character == "\"") return "this string has no closing quote on its line";
  if (static_cast<unsigned char>(character[0]) < ' ') return "a control character has no meaning in OCL";
  return "'" + character + "' has no meaning in OCL";
}

/// Removes an escape from the front of `rest`, and gives its UTF-16 unit. Nothing for one that OCL lacks.
std::optional<char16_t> takeEscape(std::string_view& rest) {
  constexpr std::string_view kLetters = "btnfr\"'\\";
  constexpr std::string_view kMeanings = "\b\t\n\f\r\"'\\";
  const char letter = rest[1];
  rest.remove_prefix(2);
  if (const auto found = kLetters.find(letter); found != std::string_view::npos) return kMeanings[found];
  if (letter != 'x' && letter != 'u') return std::nullopt;
  const std::ptrdiff_t wanted = letter == 'x' ? 2 : 4;
  const std::string_view digits = rest.substr(0, static_cast<std::size_t>(wanted));
  std::uint16_t unit = 0;
  if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr - digits.begin() != wanted) return std::nullopt;
  rest.remove_prefix(digits.size());
  return unit;
}

}  // namespace

std::size_t Characters::LA(ssize_t offset) {
  const std::size_t character = ANTLRInputStream::LA(offset);
  if (character < 0x80 || character == antlr4::Token::EOF) return character;
  const std::u32string_view token = std::u32string_view(_data).substr(lexer->tokenStartCharIndex);
  const bool isFreeText = token.starts_with(U"--") || token.starts_with(U"/*") || token.starts_with(U'\'');
  return isFreeText ? 'x' : character;
}

Tokens::Tokens(std::string_view text, Location start, Spelling spelling, std::size_t maxTokens)
    : start_(std::move(start)), spelling_(spelling), characters_(preparedText(text, start_)) {
  characters_.lexer = &lexer_;
  for (std::size_t before = 0; stream_.LA(1) != antlr4::Token::EOF; stream_.consume()) {
    auto& token = static_cast<antlr4::CommonToken&>(*stream_.LT(1));
    if (token.getTokenIndex() >= maxTokens) {
      throw InputError("limit", start_, "the OCL text has more than " + std::to_string(maxTokens) + " tokens");
    }
    review(token, before, stream_.LA(2));
    before = token.getType();
  }
  stream_.seek(0);
}

void Tokens::review(antlr4::CommonToken& token, std::size_t before, std::size_t after) {
  const bool inPath =
      before == OclLexer::DOT || before == OclLexer::ARROW || before == OclLexer::SCOPE || after == OclLexer::SCOPE;
  switch (token.getType()) {
    case OclLexer::OPEN:
    case OclLexer::OPEN_BRACE:
    case OclLexer::OPEN_SQUARE:
    case OclLexer::IF:
    case OclLexer::LET:
      if (++nesting_ <= kMaxBracketNesting) return;
      throw InputError("limit", placeOf(token),
                       "the expression is nested more than " + std::to_string(kMaxBracketNesting) + " deep");
    case OclLexer::CLOSE:
    case OclLexer::CLOSE_BRACE:
    case OclLexer::CLOSE_SQUARE:
    case OclLexer::ENDIF:
    case OclLexer::IN:
      --nesting_;
      return;
    case OclLexer::COLLECTION:
    case OclLexer::TUPLE:
      if (inPath || (after != OclLexer::OPEN && after != OclLexer::OPEN_BRACE)) token.setType(OclLexer::NAME);
      return;
    case OclLexer::NAME:
      if (spelling_ == Spelling::Lenient && !inPath) translate(token);
      return;
    case OclLexer::FOREIGN_OPERATOR:
      return translate(token);
    case OclLexer::FOREIGN_STRING:
      if (spelling_ == Spelling::Strict) throw fault(token, "OCL writes strings in single quotes");
      usedLenientSpelling_ = true;
      return token.setType(OclLexer::STRING);
    case OclLexer::UNCLOSED_COMMENT:
      throw fault(token, "this comment has no closing '*/'");
    case OclLexer::STRAY:
      throw fault(token, strayText(token.getText()));
    default:
      return;
  }
}

void Tokens::translate(antlr4::CommonToken& token) {
  const std::string written = folded(token.getText());
  const auto* found = std::ranges::find(kTranslations, written, &Translation::written);
  if (found == kTranslations.end()) return;
  const std::string meant(found->meant);
  if (spelling_ == Spelling::Strict) throw fault(token, "OCL writes '" + meant + "' for '" + written + "'");
  usedLenientSpelling_ = true;
  token.setType(found->type);
  token.setText(meant);
}

Location Tokens::placeOf(const antlr4::Token& token) const {
  if (start_.line == 0) return start_;
  const int linesBefore = static_cast<int>(token.getLine()) - 1;
  const int firstColumn = linesBefore == 0 ? start_.column : 1;
  return start_.at(start_.line + linesBefore,
                   firstColumn == 0 ? 0 : firstColumn + static_cast<int>(token.getCharPositionInLine()));
}

InputError Tokens::fault(const antlr4::Token& token, const std::string& text) const {
  return {"ocl-syntax", placeOf(token), text};
}

std::string Tokens::unquoted(const antlr4::Token& token) const {
  const std::string written = token.getText();
  std::string_view rest = written;
  rest.remove_prefix(written[0] == '_' ? 2 : 1);
  rest.remove_suffix(1);
  std::u16string units;
  while (!rest.empty()) {
    const std::string_view plain = rest.substr(0, rest.find('\\'));
    units += utf_to_utf<char16_t>(plain.data(), plain.data() + plain.size());
    rest.remove_prefix(plain.size());
    if (rest.empty()) break;
    const auto unit = takeEscape(rest);
    if (!unit) throw fault(token, R"(this string has an escape that OCL lacks; write \\ for a backslash)");
    units += *unit;
  }
  try {
    return utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    throw fault(token, "this string has half of a surrogate pair");
  }
}

}  // namespace soloist::ocl
