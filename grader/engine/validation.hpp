#pragma once

#include "engine/judge_queue.hpp"

namespace grader {

/// One package whose data is to be checked.
struct DataUnderTest {
    const LoadedProblem& problem;
    const DataChecks& checks;
    /// An earlier one stays, if it has no fault and nothing that it rests on has changed.
    std::optional<Validation>& validation;
};

/// Runs the validators and the checkers of all packages with one set of workers, and sets the
/// `validation` of each.
void validate_data(JudgeQueue& queue, const std::vector<DataUnderTest>& packages,
                   const Counter& on_checks);

}  // namespace grader
