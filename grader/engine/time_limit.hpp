// The time limit of a package that states none, from the examples that must keep it.
#pragma once

#include "engine/examples.hpp"

namespace grader {

struct DerivedTimeLimit {
    /// The example that decided it, and its slowest case.
    std::string slowest_name;
    double slowest_ms = 0;
    double factor = 1;
    int64_t time_ms = 0;
};

struct UntimedPackage {
    Suite& suite;
    const Examples& examples;
    /// Keeps what the examples did, so that they need not run again under the limit.
    Journal* journal = nullptr;
};

/// Times the examples of all packages with one set of workers, and sets the limits. Gives nothing
/// for a package in which no example could be timed.
std::vector<std::optional<DerivedTimeLimit>> derive_time_limits(
    Engine& engine, const std::vector<UntimedPackage>& packages, const Counter& on_cases,
    const std::stop_token& stop);

/// For one suite. Gives nothing if it has a limit. Throws InputError if none can be derived.
std::optional<DerivedTimeLimit> require_time_limit(Engine& engine, Suite& suite,
                                                   const Counter& on_cases,
                                                   const std::stop_token& stop);

}  // namespace grader
