#pragma once

#include "cli/options/class_options.hpp"
#include "cli/options/judging_options.hpp"
#include "cli/options/resume.hpp"

namespace grader {

/// What `grader run` was asked to do, apart from its reports.
struct RunOptions {
    std::string suite;
    std::vector<std::string> solutions;
    std::optional<std::string> student_folder;
    std::optional<std::string> problem;
    std::optional<std::string> only;
    std::optional<std::string> filter;
    std::optional<std::string> shard;
    std::optional<int64_t> repeat;
    std::optional<int64_t> max_timeouts;
    std::optional<int64_t> timeout_budget_s;
    bool fail_fast = false;
    bool reveal = false;
    bool exit_zero = false;
    ClassOptions students;
    ResumeOptions resuming;
    JudgingOptions judging;

    void declare(Arguments& arguments);

    /// Whether SOLUTION is a class.
    bool has_students(const ProblemSet& set, const Roster* roster) const {
        return set.is_set || students.entry || students.layout || roster != nullptr;
    }

    /// Drops the problems of a set in which --filter matches nothing.
    void drop_filtered_problems(ProblemSet& set) const;
    /// Applies --filter, --max-timeouts and --timeout-budget.
    void narrow(Suite& opened) const;

    /// For each problem that has a suite.
    std::vector<std::vector<Submission>> find_submissions(const ProblemSet& set,
                                                          const Roster* roster) const;
    /// Drops the submissions that belong to other shards, and describes this one.
    std::optional<Shard> keep_own_shard(std::vector<Submission>& submissions) const;

    /// The command that reruns the case which decided `solution`; empty if there is none to show.
    /// `set_problem` is empty unless it is one of a set.
    std::string rerun_command(const Submission& submission, const SolutionResult& solution,
                              const SuiteRecord& record, const std::string& set_problem) const;
};

}  // namespace grader
