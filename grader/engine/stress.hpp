#pragma once

#include "engine/judge_queue.hpp"
#include "stress/search.hpp"
#include "stress/typed_inputs.hpp"

namespace grader {

struct StressPlan {
    Submission solution;
    /// None takes the answers from the problem itself, or leaves them to an interactor.
    std::optional<Submission> trusted;
    InputSource inputs;
    Duration time_budget;
    /// Empty for that of the bundled problem, or for shrinking by type.
    Simplifier simplify = {};
    /// Whether an input that the trusted solution fails is taken to be outside the problem.
    bool passes_over = false;
    /// These two may be empty, and are called on the caller's thread.
    std::function<void(Duration elapsed, uint64_t tried)> on_inputs = {};
    /// Before it is shrunk.
    std::function<void(const Trial& failure, uint64_t tried)> on_failure = {};
};

/// Searches for an input that the solution fails, and shrinks it. The suite needs a time limit.
StressResult stress_solution(JudgeQueue& queue, const LoadedProblem& problem,
                             const StressPlan& plan);

}  // namespace grader
