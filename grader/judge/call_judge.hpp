#pragma once

#include "check/function_checker.hpp"
#include "judge/ruling.hpp"
#include "model/calls.hpp"
#include "toolchain/solution.hpp"

namespace grader {

/// Runs a function or a class on one case, and has its answer compared or checked. Where the case
/// has no answer, any of the right type is accepted. Each worker has its own for each solution.
class CallJudge {
public:
    CallJudge(const Solution& solution, const CheckerPrograms& checkers)
        : solution_(solution), checkers_(checkers) {}

    Ruling judge(Runner& runner, const FunctionTask& task, const Case& test,
                 const CaseLimits& limits);
    Ruling judge(Runner& runner, const ClassTask& task, const Case& test, const CaseLimits& limits);

    /// After a JudgeError.
    void drop_runners() { checker_.reset(); }

private:
    const Solution& solution_;
    const CheckerPrograms& checkers_;
    std::optional<FunctionChecker> checker_;

    FunctionChecker& checker();
    /// Makes the first `count` calls.
    Ruling run_calls(Runner& runner, const ClassTask& task, const std::vector<Call>& calls,
                     size_t count, const Value* expected, const CaseLimits& limits);
};

}  // namespace grader
