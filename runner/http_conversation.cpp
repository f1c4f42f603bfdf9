#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <regex>
#include <thread>

#include "model/diagnostic.h"
#include "model/spelling.h"
#include "runner/conversation.h"
#include "runner/interruption.h"
#include "runner/line_buffer.h"
#include "runner/protocol.h"

namespace soloist::runner {
namespace {

using Ending = Observation::Ending;
using Deadline = std::chrono::steady_clock::time_point;

constexpr std::chrono::milliseconds kDeadlineCheck{20};
/// Connecting cannot be interrupted, so this is also the longest wait after Ctrl-C.
constexpr double kConnectSeconds = 5;
constexpr std::size_t kLongestUrl = 8000;

struct Address {
  std::string origin, target;
};

/// The library takes a host that it cannot parse for a name, so only what it does parse gets through.
Address splitUrl(const std::string& url) {
  const std::regex form(R"((https?://(?:[\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?)([/?][!"$-~]*)?(?:#.*)?)",
                        std::regex::icase);
  std::smatch parts;
  if (url.size() > kLongestUrl || !std::regex_match(url, parts, form) ||
      (parts[2].matched && std::stoi(parts[2]) > UINT16_MAX)) {
    throw InputError("usage", {}, fmt::format("'{}' is not a URL of the form http://HOST:PORT/PATH", url));
  }
  Address address{folded(parts[1].str()), parts[3]};
  if (!address.target.starts_with('/')) address.target.insert(0, "/");
  return address;
}

/// A write to a closed connection then fails in place of ending the program.
void blockSigpipeInThisThread() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::string whyUnreached(httplib::Error error) {
  using httplib::Error;
  if (error == Error::Connection || error == Error::ConnectionTimeout) return "is the system running?";
  if (error == Error::SSLConnection) return "the TLS handshake failed";
  if (error == Error::SSLServerVerification) return "its certificate is not trusted for this host";
  return httplib::to_string(error);
}

/// One connection for each run. It follows no redirect and uses no proxy.
class HttpConversation final : public Conversation {
 public:
  HttpConversation(const RunOptions& options, Ledger& ledger)
      : options_(options), ledger_(ledger), address_(splitUrl(options.url)), client_(address_.origin) {
    const auto patience =
        std::chrono::ceil<std::chrono::seconds>(std::chrono::duration<double>(options.timeoutSeconds + 1));
    client_.set_connection_timeout(std::chrono::duration<double>(std::min(options.timeoutSeconds, kConnectSeconds)));
    client_.set_read_timeout(patience.count());
    client_.set_write_timeout(patience.count());
    client_.set_tcp_nodelay(true);
    client_.set_url_encode(false);
  }

  bool play(std::size_t run, const std::string& request, const Meanwhile& /*meanwhile*/) override {
    const Deadline deadline = inSeconds(options_.timeoutSeconds);
    Answer answer = ask(run, request, deadline);
    // A system that died may be restarting. It is waited for once, so that one that stays away ends the rest quickly.
    while (answer.unreached() && ledger_.reached && !gone_ && !answer.late && !interrupted()) {
      std::this_thread::sleep_for(kDeadlineCheck);
      answer = ask(run, request, deadline);
    }
    gone_ = answer.unreached();
    if (!gone_) ledger_.reached = true;

    const std::lock_guard lock(ledger_.mutex);
    Recording& recording = ledger_.of(run);
    if (!recording.ended() && !interrupted()) failUnended(recording, answer);
    return recording.ended();
  }

 private:
  struct Answer {
    httplib::Error error = httplib::Error::Success;
    int status = 0;  ///< 0 if none came.
    bool late = false;

    [[nodiscard]] bool carriesReports() const { return status / 100 == 2; }
    [[nodiscard]] bool unreached() const {
      using httplib::Error;
      return error != Error::Success && error != Error::Read && error != Error::Write && error != Error::Canceled &&
             status == 0;
    }
  };

  /// The library times each read alone, so the deadline is kept from another thread.
  Answer ask(std::size_t run, const std::string& request, Deadline deadline) {
    std::future<Answer> pending = std::async(std::launch::async, [&] { return post(run, request); });
    while (pending.wait_for(kDeadlineCheck) != std::future_status::ready) {
      if (interrupted() || Deadline::clock::now() >= deadline) client_.stop();
    }
    Answer answer = pending.get();
    answer.late = answer.error != httplib::Error::Success && Deadline::clock::now() >= deadline;
    return answer;
  }

  Answer post(std::size_t run, const std::string& body) {
    blockSigpipeInThisThread();
    Answer answer;
    LineBuffer lines;
    const auto fileLines = [&] {
      while (const auto line = lines.takeLine()) {
        if (!file(run, *line, answer.carriesReports())) return false;
      }
      return true;
    };
    httplib::Request request;
    request.method = "POST";
    request.path = address_.target;
    request.body = body;
    request.set_header("Content-Type", "application/json");
    request.response_handler = [&](const httplib::Response& response) {
      answer.status = response.status;
      return true;
    };
    request.content_receiver = [&](const char* piece, std::size_t size, std::uint64_t, std::uint64_t) {
      lines.append({piece, size});
      return fileLines();
    };
    httplib::Response response;
    if (client_.send(request, response, answer.error)) {
      answer.status = response.status;
      lines.end();
      fileLines();
    } else if (answer.error == httplib::Error::Success) {
      answer.error = httplib::Error::Read;
    }
    return answer;
  }

  /// False if reading on is of no use. All jobs share one system, so a line may be about another job's run.
  bool file(std::size_t run, std::string_view line, bool mayReport) {
    const std::lock_guard lock(ledger_.mutex);
    const auto asked = [this](std::size_t other) {
      return other <= ledger_.recordings.size() && ledger_.recordings[other - 1] != nullptr;
    };
    std::optional<Report> report = mayReport ? readReport(line, asked) : std::nullopt;
    if (!report) {
      ledger_.of(run).log(line);
      return true;
    }
    const std::size_t about = report->run.value_or(run);
    return ledger_.of(about).take(std::move(*report), line) || about != run;
  }

  void failUnended(Recording& recording, const Answer& answer) const {
    if (answer.unreached()) {
      const std::string reason = fmt::format("cannot connect to {}: {}", address_.origin, whyUnreached(answer.error));
      if (!ledger_.reached) throw InputError("cannot-connect", {}, reason);
      recording.fail(Ending::Error, reason);
    } else if (answer.status != 0 && !answer.carriesReports()) {
      recording.fail(Ending::Error, fmt::format("the system answered with HTTP status {}{}", answer.status,
                                                answer.status / 100 == 3 ? ", and redirects are not followed" : ""));
    } else if (answer.late) {
      recording.fail(Ending::Timeout, fmt::format("no end within {} s", options_.timeoutSeconds));
    } else if (answer.error != httplib::Error::Success) {
      recording.fail(Ending::Crash, "the connection broke before the end of the test");
    } else {
      recording.fail(Ending::Error, R"(the answer ended without "done"; it must hold one report a line)");
    }
  }

  const RunOptions& options_;
  Ledger& ledger_;
  Address address_;
  httplib::Client client_;
  bool gone_ = false;  ///< The last run did not reach the system.
};

}  // namespace

std::unique_ptr<Conversation> talkOverHttp(const RunOptions& options, Ledger& ledger) {
  return std::make_unique<HttpConversation>(options, ledger);
}

}  // namespace soloist::runner
