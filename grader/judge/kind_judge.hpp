#pragma once

#include "check/checker.hpp"
#include "judge/ruling.hpp"

namespace grader {

/// What the judge of a kind of task works with. All must outlive it.
struct KindSetup {
    const Solution& solution;
    const Task& task;
    const CheckerPrograms& checkers;
    const CheckerProgram* static_validator;
};

/// The part of judging that differs by the kind of task: it runs a case once, and rules on it. Each
/// worker has its own for each solution, and makes another after a JudgeError.
class KindJudge {
public:
    virtual ~KindJudge() = default;

    /// Adds what the task says of the solution's surroundings.
    virtual void complete(RunnerSettings& /*settings*/, const CaseLimits& /*limits*/) {}
    /// Nothing for a case that needs a run of its own. Where one run rules on several cases, this
    /// is where the others get their rulings.
    virtual std::optional<Ruling> judge_without_running(const Case& /*test*/) { return {}; }
    virtual Ruling judge(Runner& runner, const Case& test, CaseLimits limits) = 0;
};

/// One for each kind of task.
std::unique_ptr<KindJudge> make_judge(const FunctionTask& task, const KindSetup& setup);
std::unique_ptr<KindJudge> make_judge(const ClassTask& task, const KindSetup& setup);
std::unique_ptr<KindJudge> make_judge(const ProgramTask& task, const KindSetup& setup);

}  // namespace grader
