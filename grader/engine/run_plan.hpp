#pragma once

#include "result/results.hpp"

namespace grader {

/// What a command asks of a run over a set of problems.
struct RunPlan {
    bool fail_fast = false;
    int repeat = 1;
    bool reveals = false;
    /// Of the cases that run.
    std::optional<std::string> filter = {};
    std::optional<int64_t> max_timeouts = {};
    std::optional<int64_t> timeout_budget_ms = {};
    /// Other shards have other solutions.
    std::optional<Shard> shard = {};
    /// It takes only the solutions or the problems of some name.
    bool is_narrowed = false;
    /// It reuses earlier results, but for those of the solutions whose name matches `rejudge`.
    bool resumes = false;
    std::optional<std::string> rejudge = {};
};

}  // namespace grader
