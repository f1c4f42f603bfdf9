// The lines that Soloist and an adapter exchange.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "suite/request.h"
#include "suite/results.h"
#include "suite/suite.h"

namespace soloist::runner {

struct Report {
  /// A `done`, `skip` or `error` line.
  struct End {
    Observation::Ending ending = Observation::Ending::Done;
    NamedValues state;
    std::string reason;
  };
  struct Malformed {
    std::string problem;
  };
  /// Either the log quotes a report, or other output without a line end has run into one.
  struct BehindText {
    ObservedMessage message;
  };

  std::optional<std::size_t> run;  ///< Only a malformed line can lack it.
  std::variant<ObservedMessage, End, Malformed, BehindText> content;
};

/// Whether a run of this number, which is at least 1, was asked for.
using WasAsked = std::function<bool(std::size_t run)>;

[[nodiscard]] bool looksLikeReport(std::string_view line);

/// Nothing for a line of the system's own logging.
[[nodiscard]] std::optional<Report> readReport(std::string_view line, const WasAsked& asked);

/// The start of a line that an adapter wrote, as valid UTF-8.
[[nodiscard]] std::string excerpt(std::string_view line, std::size_t bytes);

}  // namespace soloist::runner
