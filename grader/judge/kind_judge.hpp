#pragma once

#include "check/checker.hpp"
#include "judge/ruling.hpp"
#include "judge/run_lock.hpp"

namespace grader {

/// What becomes of the text of a suite's provided files, which may hold its hidden cases.
enum class ProvidedText {
    shown,
    concealed,
    /// Results also reach students, so the compiler's own words go to the log.
    revealed,
};

/// What all workers judge by.
struct JudgeContext {
    const Task& task;
    const CheckerPrograms& checkers;
    RunLock& run_lock;
    const CheckerProgram* static_validator = nullptr;
    ProvidedText provided_text = ProvidedText::shown;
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

/// One for each kind of task. All that it is given must outlive it.
std::unique_ptr<KindJudge> make_judge(const FunctionTask& task, const Solution& solution,
                                      const JudgeContext& context);
std::unique_ptr<KindJudge> make_judge(const ClassTask& task, const Solution& solution,
                                      const JudgeContext& context);
std::unique_ptr<KindJudge> make_judge(const ProgramTask& task, const Solution& solution,
                                      const JudgeContext& context);
std::unique_ptr<KindJudge> make_judge(const TestTask& task, const Solution& solution,
                                      const JudgeContext& context);

}  // namespace grader
