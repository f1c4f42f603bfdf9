#include "diagnosis/spectrum_export.h"

#include <ostream>
#include <utility>

#include "diagnosis/input/csv_table.h"
#include "diagnosis/input/words.h"
#include "model/files.h"
#include "model/spelling.h"

namespace soloist {
namespace {

class SpectrumWriter final : public SpectrumSink {
 public:
  SpectrumWriter(std::ostream& out, SpectrumSink& next) : out_(out), next_(next) {}

  void begin(const SpectrumHead& head) override {
    hasSteps_ = head.kind == SpectrumHead::Kind::Performance;
    out_ << (hasSteps_ ? "test,run,step" : "test");
    for (const std::string& name : head.components) {
      const std::string key = folded(name);
      if (key == "test" || key == "run" || key == "step" || key == "error" || isRemarkColumn(name)) {
        throw InputError("cannot-write", {},
                         "cannot export an agent named " + words::cited(name) + ": that column has another meaning");
      }
      out_ << ',' << csvCell(name);
      cells_ += ",0";
    }
    out_ << ",error\n";
    next_.begin(head);
  }

  void add(const SpectrumRow& row) override {
    if (row.startsRun) {
      // Runs that follow each other under one name must stay apart.
      const std::string name = csvCell(row.test) + (hasSteps_ ? "," + csvCell(row.run) : "");
      repeats_ = hasSteps_ && name == name_ ? repeats_ + 1 : 1;
      name_ = name;
      labels_ = repeats_ == 1
                    ? name
                    : csvCell(row.test) + "," + csvCell(std::string(row.run) + "(" + std::to_string(repeats_) + ")");
    }
    out_ << labels_;
    if (hasSteps_) out_ << ',' << csvCell(row.stepText());
    for (const std::size_t index : row.flagged) cells_[2 * index + 1] = '1';
    out_ << cells_ << (row.failed ? ",1\n" : ",0\n");
    for (const std::size_t index : row.flagged) cells_[2 * index + 1] = '0';
    next_.add(row);
  }

 private:
  std::ostream& out_;
  SpectrumSink& next_;
  bool hasSteps_ = false;
  std::string name_, labels_, cells_;
  std::size_t repeats_ = 0;
};

}  // namespace

SpectrumSource exporting(SpectrumSource source, std::filesystem::path file) {
  return [source = std::move(source), file = std::move(file)](SpectrumSink& sink) {
    streamToFile(file, [&](std::ostream& out) {
      SpectrumWriter writer(out, sink);
      source(writer);
    });
  };
}

}  // namespace soloist
