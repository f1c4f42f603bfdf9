#include "diagnosis/input/csv_table.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <unordered_set>

#include "diagnosis/input/words.h"
#include "model/spelling.h"

namespace soloist {
namespace {

constexpr std::size_t kLinesAboveHeader = 1000;
constexpr std::size_t kMostCells = 1'000'000;

/// Whether a spreadsheet would compute it, or would after dropping apostrophes.
bool looksLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

std::string_view plainText(std::string_view cell) {
  cell = words::trimmed(cell);
  return cell.starts_with('\'') && looksLikeFormula(cell) ? cell.substr(1) : cell;
}

bool isBlankCell(std::string_view cell) { return words::trimmed(cell).empty(); }

}  // namespace

bool IgnoredColumns::meet(std::string_view column) {
  const auto isIt = [&](const std::string& name) { return folded(name) == folded(column); };
  std::erase_if(unmet_, isIt);
  return std::ranges::any_of(names_, isIt);
}

void IgnoredColumns::requireAllMet() const {
  if (unmet_.empty()) return;
  throw InputError("usage", {},
                   fmt::format("--ignore names {}, but no file has that column", words::cited(unmet_.front())));
}

/// libcsv, fed a line at a time.
class CsvTable::Parser {
 public:
  explicit Parser(char separator) : separator_(separator) {
    csv_init(&csv_, CSV_REPALL_NL);
    csv_set_delim(&csv_, separator);
    csv_set_blk_size(&csv_, std::size_t{1} << 16U);
  }
  ~Parser() { csv_free(&csv_); }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  /// True if the line ends a row, which it does unless a quoted cell goes on.
  bool feed(std::string_view line, const LineReader& lines) {
    if (complete_) {
      count_ = used_ = fed_ = 0;
      firstLine_ = lines.number();
      complete_ = false;
    }
    fed_ += line.size() + 1;
    if (fed_ > LineReader::kLongestLine && firstLine_ != lines.number()) throw unclosed(lines);
    if (fed_ > text_.size()) makeRoom();
    for (const std::string_view part : {line, std::string_view("\n")}) {
      if (csv_parse(&csv_, part.data(), part.size(), onCell, onRow, this) != part.size()) throw std::bad_alloc();
    }
    if (count_ > kMostCells) {
      throw InputError("limit", lines.at(firstLine_), fmt::format("this row has more than {} cells", kMostCells));
    }
    return complete_;
  }

  [[nodiscard]] std::span<const std::string_view> cells() const { return {cells_.data(), count_}; }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] std::size_t firstLine() const { return firstLine_; }
  [[nodiscard]] bool complete() const { return complete_; }
  [[nodiscard]] InputError unclosed(const LineReader& lines) const {
    return {"bad-table", lines.at(firstLine_), "a quote in this row is never closed"};
  }

 private:
  /// Ahead of the callbacks, which must not throw through C.
  void makeRoom() {
    std::vector<char> larger(2 * fed_);
    std::copy_n(text_.begin(), used_, larger.begin());
    for (std::string_view& cell : std::span(cells_).first(count_)) {
      cell = {larger.data() + (cell.data() - text_.data()), cell.size()};
    }
    text_.swap(larger);
    cells_.resize(std::min(text_.size(), kMostCells + 1));
  }

  static void onCell(void* bytes, std::size_t size, void* parser) {
    Parser& self = *static_cast<Parser*>(parser);
    if (self.count_ > kMostCells) return;
    char* copy = self.text_.data() + self.used_;
    self.cells_[self.count_++] = {copy, size};
    self.used_ += size;
    if (size == 1) {  // Nearly every cell of a spectrum, and not worth a call.
      *copy = *static_cast<const char*>(bytes);
    } else {
      std::copy_n(static_cast<const char*>(bytes), size, copy);
    }
  }

  static void onRow(int /*terminator*/, void* parser) { static_cast<Parser*>(parser)->complete_ = true; }

  csv_parser csv_{};
  char separator_;
  std::vector<char> text_;
  std::vector<std::string_view> cells_;
  std::size_t count_ = 0, used_ = 0, fed_ = 0, firstLine_ = 0;
  bool complete_ = true;
};

CsvTable::CsvTable(LineReader& lines, const std::vector<std::string>& keys, IgnoredColumns& ignored) : lines_(lines) {
  findHeader(keys);
  std::unordered_set<std::string_view> seen;
  for (std::size_t column = 0; column < names_.size(); ++column) {
    if (ignored.meet(names_[column]) || isRemarkColumn(names_[column])) continue;
    // pandas and R write the rows' numbers first, under no name.
    if (column == 0 && (names_[0].empty() || names_[0] == "Unnamed: 0")) continue;
    (names_[column].empty() ? nameless_ : others_).push_back(column);
    if (!names_[column].empty() && !seen.insert(names_[column]).second) {
      throw error(fmt::format("two columns are named {}", words::cited(names_[column])));
    }
  }
}

CsvTable::~CsvTable() = default;

void CsvTable::findHeader(const std::vector<std::string>& keys) {
  const auto isKey = [&](const std::string& name) { return std::ranges::count(keys, folded(name)) > 0; };
  std::vector<std::unique_ptr<Parser>> parsers;
  for (const char separator : {',', ';', '\t', '|'}) parsers.push_back(std::make_unique<Parser>(separator));
  while (lines_.number() <= kLinesAboveHeader) {
    const auto line = lines_.next();
    if (!line) break;
    for (std::unique_ptr<Parser>& parser : parsers) {
      // NumPy writes its header as a comment.
      if (!parser->feed(line->starts_with("# ") ? line->substr(2) : *line, lines_)) continue;
      names_.clear();
      for (const std::string_view cell : parser->cells()) names_.emplace_back(plainText(cell));
      while (!names_.empty() && names_.back().empty()) names_.pop_back();
      if (names_.size() - std::ranges::count(names_, "") < 2 || std::ranges::none_of(names_, isKey)) continue;
      parser_ = std::move(parser);
      return;
    }
  }
  throw InputError("bad-table", lines_.at(std::min<std::size_t>(lines_.number(), 1)),
                   fmt::format("found no header: a row that names the agents and a column '{}', with commas, "
                               "semicolons, tabs or bars between them",
                               fmt::join(keys, "' or '")));
}

std::optional<std::size_t> CsvTable::claim(std::string_view name) {
  std::optional<std::size_t> found;
  for (const std::size_t column : others_) {
    if (folded(names_[column]) != name) continue;
    if (found) throw error(fmt::format("two columns are named '{}'", name));
    found = column;
  }
  if (found) std::erase(others_, *found);
  return found;
}

std::vector<std::string> CsvTable::otherNames() const {
  std::vector<std::string> names;
  names.reserve(others_.size());
  for (const std::size_t column : others_) names.push_back(names_[column]);
  return names;
}

bool CsvTable::next() {
  while (const auto line = lines_.next()) {
    if (!parser_->feed(*line, lines_) || !holdsData()) continue;
    cells_ = parser_->cells().data();
    checkShape();
    return true;
  }
  if (!parser_->complete()) throw parser_->unclosed(lines_);
  marks_.require(parser_->separator());
  return false;
}

bool CsvTable::holdsData() const {
  const std::span cells = parser_->cells();
  if (cells.size() < names_.size()) return !std::ranges::all_of(cells, isBlankCell) && !cells[0].starts_with('#');
  const std::string_view last = cells[names_.size() - 1];
  if (!last.empty() && last[0] >= '0' && last[0] <= '9' && last != names_.back()) return true;
  if (std::ranges::all_of(cells.subspan(cells[0].starts_with('#') ? 1 : 0), isBlankCell)) return false;
  return !std::ranges::equal(cells.first(names_.size()), names_, {}, plainText);
}

void CsvTable::checkShape() const {
  const std::span cells = parser_->cells();
  if (cells.size() < names_.size() || !std::ranges::all_of(cells.subspan(names_.size()), isBlankCell)) {
    throw error(fmt::format("this row has {} cell{}, but the header has {}", cells.size(), cells.size() == 1 ? "" : "s",
                            names_.size()));
  }
  for (const std::size_t column : nameless_) {
    if (!isBlankCell(cells[column])) throw error(fmt::format("column {} has a value but no name", column + 1));
  }
}

std::string_view CsvTable::label(std::optional<std::size_t> column) const {
  if (!column) return {};
  const std::string_view text = cell(*column);
  const auto isPlain = [](char letter) { return letter >= '0' && letter <= 'z'; };
  return text.empty() || (isPlain(text.front()) && isPlain(text.back())) ? text : plainText(text);
}

std::optional<double> CsvTable::parseNumber(std::string_view text) const {
  std::string plain(words::trimmed(text));
  if (plain.starts_with('+')) plain.erase(0, 1);
  if (const std::size_t comma = plain.find(','); comma != std::string::npos) {
    const bool mayBeThousands = plain.size() - comma == 4 && !plain.starts_with('0') && parser_->separator() != ';';
    if (mayBeThousands) {
      throw error(fmt::format("the comma in {} may mark thousands or decimals; write the number without it",
                              words::cited(plain)));
    }
    plain[comma] = '.';
  }
  double value = 0;
  const auto [end, fault] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (fault != std::errc() || end != plain.data() + plain.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

double CsvTable::number(std::size_t column) {
  const std::string_view text = cell(column);
  std::uint32_t whole = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (fault == std::errc() && end == text.data() + text.size()) return whole;
  const std::optional<double> value = parseNumber(text);
  if (!value) throw badCell(column, "a number");
  marks_.add(words::trimmed(text), [this] { return where(); });
  return *value;
}

bool CsvTable::spelledFlag(std::size_t column) const {
  using Words = std::array<std::string_view, 9>;
  constexpr Words kSet{"true", "1.0", "yes", "y", "fail", "failed", "wahr", "vrai", "verdadero"};
  constexpr Words kClear{"false", "0.0", "no", "n", "pass", "passed", "falsch", "faux", "falso"};
  const std::string word = folded(words::trimmed(cell(column)));
  for (std::size_t i = 0; i < kSet.size(); ++i) {
    if (word == kSet[i] || word == kClear[i]) return word == kSet[i];
  }
  const std::optional<double> value = parseNumber(word);
  if (value != 0.0 && value != 1.0) throw badCell(column, "0, 1, true or false");
  return value == 1.0;
}

InputError CsvTable::badCell(std::size_t column, std::string_view wanted) const {
  return error(fmt::format("column {} {}, where {} belongs", words::cited(names_[column]),
                           isBlankCell(cell(column)) ? "is empty" : "holds " + words::cited(cell(column)), wanted));
}

Location CsvTable::where() const { return lines_.at(parser_->firstLine()); }

bool isRemarkColumn(std::string_view name) {
  const std::string lower = folded(name);
  return std::ranges::any_of(std::array{"note", "remark", "comment"},
                             [&](const std::string& word) { return lower == word || lower == word + 's'; });
}

std::string csvCell(std::string_view text) {
  std::string safe = (looksLikeFormula(text) ? "'" : "") + std::string(text);
  if (safe.find_first_of(",;|\t\"\r\n#") == std::string::npos) return safe;
  std::string quoted(2 * safe.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), safe.data(), safe.size()));
  return quoted;
}

}  // namespace soloist
