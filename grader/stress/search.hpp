#pragma once

#include "stress/inputs.hpp"
#include "stress/trial.hpp"

namespace grader {

struct SearchResult {
    uint64_t tried = 0;
    /// The first by its number, so that a seed finds the same one with any number of workers.
    std::optional<Trial> failure;
    /// Of those tried, how many were taken to be outside the problem, and the first of them.
    uint64_t passed_over = 0;
    std::optional<Trial> first_passed_over = {};
};

/// Tries inputs until either solution fails or `time_budget` ends. `on_progress` is called on the
/// caller's thread.
SearchResult search_for_failure(
    const StressSetup& setup, const InputSource& inputs, int jobs, Duration time_budget,
    const std::function<void(Duration elapsed, uint64_t tried)>& on_progress);

}  // namespace grader
