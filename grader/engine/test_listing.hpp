#pragma once

#include "engine/judge_queue.hpp"

namespace grader {

/// Makes a case of each test that the reference passes. Throws InputError if it fails one, and
/// JudgeError if the framework is missing.
void list_tests(JudgeQueue& queue, LoadedProblem& problem, const TestListing& listing,
                const Counter& on_cases);

}  // namespace grader
