#pragma once

#include <set>

#include "judge/case_judge.hpp"

namespace grader {

/// Who is tested, against whom, and on what terms.
struct StressSetup {
    JudgeContext context;
    Limits limits;
    Isolation isolation;
    Solution& solution;
    /// Null to take the answers from the problem itself, or where an interactor needs none.
    Solution* trusted;
    /// Null unless they are whole programs, whose input is the one argument.
    std::shared_ptr<const CaseTerms> terms;
    /// The inputs are our own guesses, so one that the trusted solution fails is outside the
    /// problem.
    bool passes_over = false;
    /// A class's methods whose results may differ between right solutions.
    std::set<std::string> open_methods = {};
};

/// How one input went.
struct Trial {
    Case test;
    Ruling ruling;
    /// The ruling is on the trusted solution, which failed. The other did not run.
    bool trusted_failed = false;
};

/// Runs the two solutions on one input after another, in warm runners. Each worker has its own.
class TrialRunner {
public:
    explicit TrialRunner(const StressSetup& setup) : setup_(setup) {}

    /// `limits` are for the solution under test. Throws JudgeError where a verdict would be JE.
    Trial run(Array arguments, const Limits& limits);

private:
    const StressSetup& setup_;
    std::optional<CaseJudge> solution_;
    std::optional<CaseJudge> trusted_;

    Ruling judge(std::optional<CaseJudge>& judge, Solution& solution, const Case& test,
                 const Limits& limits);
};

}  // namespace grader
