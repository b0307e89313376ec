// Holds a package's example submissions to what was promised of them.
#pragma once

#include <functional>

#include "model/expectation.hpp"
#include "result/results.hpp"

namespace grader {

struct Evidence {
    const Standards& standards;
    const SuiteRecord& suite;
    const SolutionResult& solution;
    /// Whether the checker's whole message on a case held a promised text.
    std::function<bool(size_t test, const std::string& text)> was_said = {};
};

ExpectationResult check_expectations(const std::vector<Expectation>& expectations,
                                     const Evidence& evidence);

/// Hears each of a submission's results in suite order, and gives true once the rest could tell
/// little more: a promise is broken, or each has met the verdict that it requires.
std::function<bool(size_t test, const CaseResult&)> stop_once_decided(
    const std::vector<Expectation>& expectations, const Suite& package);

/// Whether the time limit must leave room for a submission with this promise.
bool bounds_time_limit_from_below(const Expectation& expectation);

}  // namespace grader
