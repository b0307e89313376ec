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
    bool asks_to_resume = false;
    /// It resumes, but judges the solutions whose name matches again.
    std::optional<std::string> rejudge = {};

    bool resumes() const { return asks_to_resume || rejudge; }
};

}  // namespace grader
