#pragma once

#include "engine/judge_queue.hpp"

namespace grader {

/// Makes the data that the suite's own programs must make, if there is any. What they make is kept
/// in the cache. Throws JudgeError if one of them fails.
void generate_data(JudgeQueue& queue, LoadedProblem& problem, const Counter& on_steps = {});

}  // namespace grader
