// What `run` shows people when it has ended.
#pragma once

#include "runner/replay.h"
#include "runner/runner.h"

namespace soloist::cli {

/// Prints a line for each test that ran, the failures, the flaky tests and the suspects.
/// Leaves only the tests that ran, each with the run that decides it.
void printRun(Suite& suite, RunRecord& record, const Replay& replay);

}  // namespace soloist::cli
