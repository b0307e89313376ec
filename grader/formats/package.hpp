#pragma once

#include <cstdint>
#include <optional>

#include "model/checker.hpp"
#include "submission/program_files.hpp"

namespace grader {

struct DataChecks;
struct Example;
struct Suite;

/// How a package says that one of its programs is built.
struct SourceType {
    /// Empty where the file's extension tells.
    std::string language = {};
    std::vector<std::string> compile_flags = {};
};

/// What a problem that comes with example submissions says beside its cases.
struct Package {
    /// The time limit while the real one is still to be derived.
    static constexpr int64_t trial_time_ms = 20'000;

    bool is_legacy = true;
    /// From version 2025-09, a folder is a group only if it has a file of settings.
    bool declares_groups = false;
    bool is_scoring = false;
    bool has_legacy_scoring = true;
    bool seeks_least_score = false;
    std::optional<double> best_score = {};
    bool has_time_limit = false;
    /// The margins that the time limit must keep to either side.
    double accepted_to_limit = 1;
    double limit_to_too_slow = 1;
    /// A derived limit is a multiple of this.
    int64_t resolution_ms = 1000;
    Constants constants = {};
    /// These come before each case's own flags.
    std::vector<std::string> flags = {};
    /// Adds up the groups that ask for it.
    std::optional<Helper> grader = {};
    /// The tools of its format run Python with PyPy.
    bool prefers_pypy = false;
    /// By the canonical path of one of its own solutions.
    std::map<fs::path, SourceType> source_types = {};
    /// In a contest, what solving it is worth if it is pass-fail.
    double contest_points = 1;

    /// Only `check` and `verify` need these, so a fault in them stops no other command. Both throw
    /// InputError that lists every fault.
    std::vector<Example> (*read_examples)(const Suite& suite) = nullptr;
    DataChecks (*read_checks)(const Suite& suite) = nullptr;
};

}  // namespace grader
