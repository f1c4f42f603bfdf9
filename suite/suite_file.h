// The suite as a JSON file.
#pragma once

#include <filesystem>
#include <string>

#include "suite/json_stream.h"
#include "suite/suite.h"

namespace soloist {

[[nodiscard]] std::string suiteToJson(const Suite& suite);
/// Gives `sink` the same text in pieces, so that it is never held whole. `jobs` is as for `inParallel`.
void streamSuite(const Suite& suite, int jobs, const TextSink& sink);

/// Throws an InputError if the file is not a suite that this release can read.
[[nodiscard]] Suite readSuite(const std::filesystem::path& path);

/// The one test of a suite that is held in memory. Throws like `readSuite`; `path` names the text in the error.
[[nodiscard]] Test readLoneTest(const std::filesystem::path& path, const std::string& json);

}  // namespace soloist
