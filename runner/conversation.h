// One job's exchange with the system under test, by whichever route.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "runner/recording.h"
#include "runner/runner.h"

namespace soloist::runner {

/// What all jobs share.
struct Ledger {
  /// Run n is at n - 1. Null if it has not begun.
  std::vector<std::unique_ptr<Recording>> recordings;
  /// For conversations that may hear of each other's runs.
  std::mutex mutex;
  /// Until the system has been reached once, failing to reach it is a fault of the call and not of a test.
  std::atomic<bool> reached = false;

  [[nodiscard]] Recording& of(std::size_t run) const { return *recordings[run - 1]; }
};

using Meanwhile = std::function<void()>;

class Conversation {
 public:
  virtual ~Conversation() = default;
  /// Sends the request, and fills the run's recording until it ends. False if an interruption cut it short.
  /// Throws an InputError if the system has never been reached. May call `meanwhile` while the system works.
  [[nodiscard]] virtual bool play(std::size_t run, const std::string& request, const Meanwhile& meanwhile) = 0;
  /// Hears the system out, since it may have more to say of any run.
  virtual void finish() {}
};

/// Keeps one adapter process going.
[[nodiscard]] std::unique_ptr<Conversation> talkToProcess(const RunOptions& options, Ledger& ledger);
/// Posts each request to the URL. Throws an InputError if that is no URL of HTTP.
[[nodiscard]] std::unique_ptr<Conversation> talkOverHttp(const RunOptions& options, Ledger& ledger);

[[nodiscard]] inline std::chrono::steady_clock::time_point inSeconds(double seconds) {
  return std::chrono::steady_clock::now() +
         std::chrono::ceil<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
}

}  // namespace soloist::runner
