#include "cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include "cli/terminal.h"

namespace soloist::cli {

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::watch(GeneratorOptions& options) {
  if (isatty(STDERR_FILENO) == 0) return;
  options.progress = [this](const GeneratorProgress& progress) {
    constexpr std::size_t kLongestName = 40;  // A line that wraps cannot be wiped.
    show(fmt::format("{:.{}}: {}{} {}", printable(progress.interaction), kLongestName, progress.done,
                     progress.total > 0 ? fmt::format(" of {}", progress.total) : "", progress.counts));
  };
}

void ProgressLine::watch(RunOptions& options) {
  if (isatty(STDERR_FILENO) == 0) return;
  options.progress = [this](std::size_t finished, std::size_t planned) {
    constexpr std::size_t kBarWidth = 24;
    const std::string bar(kBarWidth * finished / planned, '#');
    show(fmt::format("[{:<{}}] {} of {}", bar, kBarWidth, finished, counted(planned, "run")));
  };
}

void ProgressLine::show(std::string_view text) {
  constexpr std::chrono::milliseconds kPause{200};
  const std::scoped_lock lock(mutex_);
  if (Clock::now() - last_ < kPause) return;
  last_ = Clock::now();
  shown_ = true;
  fmt::print(stderr, "\r{}\x1b[K", text);
}

}  // namespace soloist::cli
