#pragma once

#include <functional>

#include "formats/data_checks.hpp"
#include "model/expectation.hpp"

namespace grader {

struct LoadedProblem;

struct Example {
    /// Its path among the examples.
    std::string name;
    SourceSet program;
    /// Where its files do not tell.
    std::string language = {};
    std::vector<Expectation> expectations = {};
};

/// What a problem that comes with example submissions says beside its cases.
struct Package {
    /// The time limit while the real one is still to be derived.
    static constexpr int64_t trial_time_ms = 20'000;

    Standards standards = {};
    /// A derived limit is a multiple of this.
    int64_t resolution_ms = 1000;
    /// The tools of its format run Python with PyPy.
    bool prefers_pypy = false;
    /// In a contest, what solving it is worth if it is pass-fail.
    double contest_points = 1;

    /// Few commands need these, so a fault in them stops no other. Both throw InputError that lists
    /// every fault. The examples are in name order.
    std::function<std::vector<Example>(const LoadedProblem&)> read_examples = {};
    std::function<DataChecks(const LoadedProblem&)> read_checks = {};
};

}  // namespace grader
