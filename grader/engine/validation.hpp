#pragma once

#include "engine/run_plan.hpp"

namespace grader {

/// Runs the validators and the checkers of all that have `checks` with one set of workers, and sets
/// their `validation`. An earlier one stays, if it has no fault and nothing that it rests on has
/// changed.
void validate_data(JudgeQueue& queue, std::vector<ProblemWork>& all_work, const Counter& on_checks);

}  // namespace grader
