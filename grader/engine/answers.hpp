#pragma once

#include "engine/judge_queue.hpp"

namespace grader {

struct Answers {
    Results results;
    /// One for each case, if the solution is accepted.
    std::vector<Value> values;
};

/// Throws InputError if bytes of its source were replaced in decoding it.
void require_intact_text(Solution& trusted);

/// Runs a trusted solution with no regard to the suite's answers and checkers, until a case fails.
Answers collect_answers(JudgeQueue& queue, LoadedProblem problem, const Submission& trusted,
                        const Counter& on_cases);

/// Keeps in `answers` whatever the suite's own leave open, such as a pattern that the new one fits.
/// Throws InputError for a pattern that it does not. Gives the cases by whose stored answer the new
/// one would be wrong.
std::vector<size_t> reconcile_answers(const Suite& suite, std::vector<Value>& answers);

}  // namespace grader
