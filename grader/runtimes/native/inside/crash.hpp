#pragma once

namespace grader {

/// From here on, an uncaught exception or a fatal signal first flushes what was printed, and
/// replies with its cause and its place in the solution.
void report_crashes();

}  // namespace grader
