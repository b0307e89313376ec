#pragma once

#include "engine/judge_queue.hpp"
#include "stress/search.hpp"
#include "stress/shrinker.hpp"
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
};

/// Each may be empty, and is called on the caller's thread.
struct StressProgress {
    std::function<void(Duration elapsed, uint64_t tried)> on_inputs = {};
    /// Before it is shrunk.
    std::function<void(const Trial& failure, uint64_t tried)> on_failure = {};
};

struct StressResult {
    /// Of a solution that could not be made ready, so that nothing was tried.
    std::optional<std::string> compile_errors = {};
    uint64_t tried = 0;
    std::optional<Shrunk> failure = {};
    /// The errors or the failure are the trusted solution's, and nothing was shrunk.
    bool trusted_failed = false;
    /// Of those tried. Where it is nearly all, the first is the trusted solution's failure.
    uint64_t passed_over = 0;
};

/// Searches for an input that the solution fails, and shrinks it. The suite needs a time limit.
StressResult stress_solution(JudgeQueue& queue, const LoadedProblem& problem,
                             const StressPlan& plan, const StressProgress& progress);

}  // namespace grader
