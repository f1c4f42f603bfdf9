// The text reports of GZoltar 1.7 (matrix.txt, spectra.csv, tests.csv) and 1.6 (matrix, spectra).
#include <fmt/format.h>

#include <algorithm>

#include "diagnosis/input/formats.h"
#include "diagnosis/input/words.h"
#include "model/diagnostic.h"
#include "model/spelling.h"

namespace soloist {
namespace gzoltar {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> firstIn(const fs::path& folder, std::initializer_list<const char*> names) {
  std::error_code absent;
  for (const char* name : names) {
    if (fs::is_regular_file(folder / name, absent)) return folder / name;
  }
  return std::nullopt;
}

/// Nothing is quoted in these files, and names hold commas, so they are not read as CSV.
std::vector<std::string> componentsBeside(const fs::path& matrix) {
  const auto file = firstIn(matrix.parent_path(), {"spectra.csv", "spectra"});
  if (!file) {
    throw InputError("bad-spectrum", Location::ofFile(matrix),
                     "there is no 'spectra.csv' or 'spectra' beside this matrix to name its columns");
  }
  std::vector<std::string> names;
  LineReader lines(*file);
  while (const auto line = lines.next()) {
    const std::string_view name = words::trimmed(*line);
    if (!name.empty() && (!names.empty() || folded(name) != "name")) names.emplace_back(name);
  }
  return names;
}

std::vector<std::string> testsBeside(const fs::path& matrix) {
  std::vector<std::string> names;
  if (const auto file = firstIn(matrix.parent_path(), {"tests.csv"})) {
    LineReader lines(*file);
    while (const auto line = lines.next()) {
      const std::size_t end = std::min(line->find(",PASS,"), line->find(",FAIL,"));
      if (end != std::string_view::npos) names.emplace_back(line->substr(0, end));
    }
  }
  return names;
}

}  // namespace
}  // namespace gzoltar

std::optional<std::filesystem::path> gzoltarMatrixAt(const std::filesystem::path& path) {
  if (auto matrix = gzoltar::firstIn(path, {"matrix.txt", "matrix", "txt/matrix.txt", "sfl/txt/matrix.txt"})) {
    return matrix;
  }
  const bool isMatrix = path.filename() == "matrix.txt" || path.filename() == "matrix";
  return isMatrix && gzoltar::firstIn(path.parent_path(), {"spectra.csv", "spectra"}) ? std::optional(path)
                                                                                      : std::nullopt;
}

void readGzoltar(const std::filesystem::path& matrix, SpectrumSink& sink) {
  const SpectrumHead head{SpectrumHead::Kind::Hits, gzoltar::componentsBeside(matrix)};
  const std::vector<std::string> tests = gzoltar::testsBeside(matrix);
  sink.begin(head);
  LineReader lines(matrix);
  const auto fault = [&](const std::string& text) { return InputError("bad-spectrum", lines.where(), text); };
  std::vector<std::size_t> flagged;
  std::size_t rows = 0;
  while (const auto line = lines.next()) {
    std::string_view rest = words::trimmed(*line);
    if (rest.empty()) continue;
    const char outcome = rest.back();
    if (outcome != '+' && outcome != '-') throw fault("this row does not end with + (passed) or - (failed)");
    rest.remove_suffix(1);
    flagged.clear();
    std::size_t cells = 0;
    for (std::string_view word; !(word = words::take(rest)).empty(); ++cells) {
      if (word != "0" && word != "1") throw fault(words::cited(word) + " stands where 0 or 1 belongs");
      if (word == "1") flagged.push_back(cells);
    }
    if (cells != head.components.size()) {
      throw fault(
          fmt::format("this row needs a value for each of {} components, but has {}", head.components.size(), cells));
    }
    const std::string test = rows < tests.size() ? tests[rows] : fmt::format("row {}", rows + 1);
    sink.add({.flagged = flagged, .failed = outcome == '-', .startsRun = true, .test = test});
    ++rows;
  }
  if (rows == 0) throw fault("this matrix has no row");
}

}  // namespace soloist
