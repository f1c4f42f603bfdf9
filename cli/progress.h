// How far long work has come, for someone who waits at a terminal.
#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

#include "generator/options.h"
#include "runner/runner.h"

namespace soloist::cli {

/// One line on standard error, once the work has lasted long enough to wonder about. It is wiped when this goes.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  // These do nothing unless standard error is a terminal. This must outlive the options' use.
  void watch(GeneratorOptions& options);
  void watch(RunOptions& options);

 private:
  using Clock = std::chrono::steady_clock;

  void show(std::string_view text);

  std::mutex mutex_;
  Clock::time_point last_ = Clock::now();
  bool shown_ = false;
};

}  // namespace soloist::cli
