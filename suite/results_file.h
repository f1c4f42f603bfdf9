// The results of a run as a JSON file.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "model/diagnostic.h"
#include "suite/json_stream.h"
#include "suite/results.h"

namespace soloist {

/// Writes the keys that one command adds. Either may be empty. `ofResult` is called on several threads.
struct FurtherKeys {
  std::function<void(JsonWriter&, std::size_t index)> ofResult;
  std::function<void(JsonWriter&)> ofFile;
};

/// With runs that an interruption kept from ending, the file is marked as incomplete.
[[nodiscard]] std::string resultsToJson(const Results& results, std::size_t notRun = 0,
                                        const FurtherKeys& further = {});
/// Gives `sink` the same text in pieces, so that it is never held whole.
void streamResults(const Results& results, std::size_t notRun, const TextSink& sink, const FurtherKeys& further = {});

/// Throws an InputError if the file does not hold results that this release can read. Warns of one that is
/// marked as incomplete.
[[nodiscard]] Results readResults(const std::filesystem::path& path, Diagnostics* warnings = nullptr);

}  // namespace soloist
