#pragma once

#include "judge/kind_judge.hpp"

namespace grader {

struct Judged {
    Ruling ruling;
    /// A fresh process gave this verdict.
    bool is_confirmed = false;
    /// And a shared one had given another, so that none of its verdicts can be trusted.
    bool needs_isolation = false;
};

ProvidedText provided_text_of(const Suite& suite, const SuiteRecord& record);

/// Takes one solution from a case to a verdict that can be relied on. Each worker has its own.
/// A JudgeError or the system's error during a case comes back as JE.
class CaseJudge {
public:
    CaseJudge(Solution& solution, const JudgeContext& context, Isolation isolation);

    /// Compiles the solution, and loads it once with no input to see that the function is there.
    /// Call it once for a solution, before any case. Throws JudgeError.
    Preparation prepare(const Limits& limits);

    /// In a shared process, a limit or a crash is always confirmed in a fresh one; with
    /// `confirm_any_failure`, a wrong answer or an exception is too.
    Judged judge(const Case& test, const Limits& limits, bool confirm_any_failure);

private:
    struct Slot {
        std::unique_ptr<Runner> runner;
        RunnerSettings settings;
    };

    Solution& solution_;
    const JudgeContext& context_;
    Isolation isolation_;
    std::unique_ptr<KindJudge> kind_judge_ = make_kind_judge();
    Slot shared_;
    Slot isolated_;
    /// One TLE is usually followed by more, and confirming each would double their cost.
    bool last_hit_limit_ = false;

    std::unique_ptr<KindJudge> make_kind_judge() const;
    Preparation load(const CaseLimits& limits);
    std::string concealed(std::string text) const;
    bool shares_process() const;
    Runner& runner_for(const CaseLimits& limits, Isolation isolation);
    CaseLimits limits_in_force(const Limits& limits) const;
    Ruling run(const Case& test, const CaseLimits& limits, Isolation isolation,
               RunLock::Guard::Kind access);
    Ruling run_warm(const Case& test, const CaseLimits& limits);
    Ruling run_fresh(const Case& test, const CaseLimits& limits);
    Judged judge_or_throw(const Case& test, const CaseLimits& limits, bool confirm_any_failure);
};

}  // namespace grader
