// A package's example submissions, and what each is promised to do.
#pragma once

#include <set>

#include "model/suite.hpp"

namespace grader {

/// The package format's verdicts: AC, WA, TLE and RTE.
using VerdictSet = std::set<std::string>;

struct Expectation {
    /// A pattern for cases or groups. Empty means all.
    std::string cases = {};
    /// Every case has one of these, and some case one of those.
    VerdictSet permitted{"AC", "WA", "TLE", "RTE"};
    VerdictSet required = permitted;
    /// The least and the most.
    std::optional<std::pair<double, double>> score = {};
    /// Some case's checker says this.
    std::string message = {};
    /// It earns a score, and not the best.
    bool is_partial = false;
    bool may_bound_time_limit = true;
    /// As DOMjudge promises: the verdict of the whole submission is one of these, unless there are
    /// none. They may also be MLE, OLE, CE and NO-OUTPUT.
    VerdictSet outcomes = {};

    bool covers(const std::string& case_name) const;
};

struct Example {
    /// Its path in submissions/.
    std::string name;
    ProgramFiles program;
    /// The package format's code for it, where submissions.yaml has one.
    std::string language = {};
    std::vector<Expectation> expectations = {};
};

/// In name order. Throws InputError that lists every fault.
std::vector<Example> read_icpc_examples(const Suite& package);

}  // namespace grader
