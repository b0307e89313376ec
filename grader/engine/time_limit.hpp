// The time limit of a package that states none, from the examples that must keep it.
#pragma once

#include "engine/examples.hpp"
#include "engine/judge_queue.hpp"

namespace grader {

struct DerivedTimeLimit {
    /// The example that decided it, and its slowest case.
    std::string slowest_name;
    double slowest_ms = 0;
    double factor = 1;
    int64_t time_ms = 0;
};

struct UntimedPackage {
    LoadedProblem& problem;
    const Examples& examples;
    /// Stays empty if no example could be timed.
    std::optional<DerivedTimeLimit>& derived;
    /// Keeps what the examples did, so that they need not run again under the limit.
    Journal* journal = nullptr;
};

/// Times the examples of all packages with one set of workers, and sets the limits.
void derive_time_limits(JudgeQueue& queue, const std::vector<UntimedPackage>& packages,
                        const Counter& on_cases);

/// Gives a counter for what is named, such as "files generated".
using Counters = std::function<Counter(const std::string& what)>;

/// Generates the problem's data and derives its time limit, where those are still to do. Gives the
/// limit that it derived. Throws InputError if none can be.
std::optional<DerivedTimeLimit> make_ready(JudgeQueue& queue, LoadedProblem& problem,
                                           const Counters& counters);

}  // namespace grader
