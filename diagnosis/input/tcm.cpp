// Test coverage matrices: the sections #tests, #uuts and #matrix in one text file.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "diagnosis/input/formats.h"
#include "diagnosis/input/words.h"
#include "model/diagnostic.h"
#include "model/spelling.h"

namespace soloist {
namespace {

bool isTcmHeading(std::string_view lowerCase) {
  return lowerCase == "#tests" || lowerCase == "#uuts" || lowerCase == "#matrix" || lowerCase == "#metadata" ||
         lowerCase == "#groups";
}

class TcmFile {
 public:
  explicit TcmFile(LineReader& lines) : lines_(lines) {}

  void read(SpectrumSink& sink) {
    readUpToMatrix();
    sink.begin(head_);
    for (const Outcome& test : tests_) {
      const auto line = lines_.next();
      if (!line) throw fault(fmt::format("the matrix ends before the row of test {}", words::cited(test.name)));
      readRow(*line);
      sink.add({.flagged = flagged_, .failed = test.failed, .startsRun = true, .test = test.name});
    }
    while (const auto line = lines_.next()) {
      if (!words::trimmed(*line).empty()) throw fault("the matrix has more rows than there are tests");
    }
  }

 private:
  struct Outcome {
    std::string name;
    bool failed = false;
  };

  [[nodiscard]] InputError fault(const std::string& text) const { return {"bad-spectrum", lines_.where(), text}; }

  void readUpToMatrix() {
    std::string section;
    bool afterGap = true;
    while (section != "#matrix") {
      const auto line = lines_.next();
      if (!line) throw fault("the file ends before its section #matrix");
      const std::string_view text = words::trimmed(*line);
      if (text.starts_with('#') && (afterGap || isTcmHeading(folded(text)))) {
        section = folded(text);
      } else if (!text.empty() && section == "#tests") {
        readTest(text);
      } else if (!text.empty() && section == "#uuts") {
        const std::size_t mark = text.find(" | ");
        head_.components.emplace_back(words::trimmed(text.substr(0, mark)));
        if (mark != std::string_view::npos) head_.faulty.push_back(head_.components.back());
      }
      afterGap = text.empty();
    }
    if (tests_.empty()) throw fault("no section #tests lists a test above this matrix");
  }

  void readTest(std::string_view text) {
    const std::string_view name = words::take(text);
    const std::string outcome = folded(words::take(text));
    if (outcome != "passed" && outcome != "failed" && outcome != "error") {
      throw fault("a test's name must be followed by PASSED, FAILED or ERROR");
    }
    tests_.push_back({std::string(name), outcome != "passed"});
  }

  [[nodiscard]] std::size_t wholeNumber(std::string_view word) const {
    if (word.empty()) throw fault("the last component in this row has no count");
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size()) {
      throw fault(words::cited(word) + " stands where a whole number belongs");
    }
    return number;
  }

  void readRow(std::string_view text) {
    flagged_.clear();
    for (std::string_view word; !(word = words::take(text)).empty();) {
      const std::size_t index = wholeNumber(word);
      if (index >= head_.components.size()) {
        throw fault(fmt::format("there is no component {}: #uuts lists {}, from 0", index, head_.components.size()));
      }
      if (wholeNumber(words::take(text)) > 0) flagged_.push_back(index);
    }
    std::ranges::sort(flagged_);
    flagged_.erase(std::unique(flagged_.begin(), flagged_.end()), flagged_.end());
  }

  LineReader& lines_;
  SpectrumHead head_{SpectrumHead::Kind::Hits};
  std::vector<Outcome> tests_;
  std::vector<std::size_t> flagged_;
};

}  // namespace

bool looksLikeTcm(const LineReader& lines) {
  const std::string_view text = words::trimmed(lines.ahead());
  return isTcmHeading(folded(words::trimmed(text.substr(0, text.find('\n')))));
}

void readTcm(LineReader& lines, SpectrumSink& sink) { TcmFile(lines).read(sink); }

}  // namespace soloist
