#pragma once

#include "check/checker.hpp"

namespace grader {

/// How a solution and an interactor got on.
struct Dialogue {
    /// Its `out` is the transcript.
    Outcome solution;
    /// None where the solution failed first.
    std::optional<Opinion> opinion = {};
    /// The solution's, when it last said something to the interactor.
    Duration cpu_time_at_last_word{};
    /// When the solution ended, the pipe to it could take no more.
    bool is_solutions_input_full = false;
    /// The transcript is then that of the first start.
    bool was_started_again = false;
};

/// Runs both on the case that is laid out. `has_failed` says whether an outcome is a failure
/// whatever was said. A long dialogue starts again, unless `lay_out_again` is empty.
Dialogue hold_dialogue(Runner& solution, Invocation invocation, CheckerRunner& interactor,
                       const std::function<bool(const Outcome&)>& has_failed,
                       const std::function<void()>& lay_out_again);

}  // namespace grader
