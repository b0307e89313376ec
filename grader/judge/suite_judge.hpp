#pragma once

#include <atomic>

#include "judge/schedule.hpp"
#include "result/journal.hpp"

namespace grader {

/// A suite's own programs that have a say in verdicts.
struct SuitePrograms {
    CheckerPrograms checkers = {};
    std::shared_ptr<const CheckerProgram> static_validator = {};
};

/// How one solution is judged, beyond what its suite says.
struct SolutionPlan {
    CasePlan cases = {};
    /// For each case that is judged, on a worker's thread, but never two at once. It may take the
    /// answer.
    std::function<void(size_t test, Ruling& ruling)> on_ruling = {};
};

/// For `CasePlan::stops_after`. The suite must outlive it.
std::function<bool(size_t, const CaseResult&)> stop_at_first_failure(const Suite& suite);

class SuiteJudge;

/// One solution, to be judged once on one suite.
struct Candidate {
    std::shared_ptr<SuiteJudge> suite;
    /// The pool lets go of it as soon as it is finished.
    std::shared_ptr<Solution> solution;
    SolutionPlan plan = {};
    Isolation isolation = Isolation::shared;
    /// Those that it is compiled with and the suite's others are not, for the journal.
    std::string own_flags = {};
};

/// What all solutions to one suite share as they are judged. Safe to share between threads.
class SuiteJudge {
public:
    /// All but `programs` must outlive it. `journal` may be null.
    SuiteJudge(const Suite& suite, const SuiteRecord& record, SuitePrograms programs,
               RunLock& run_lock, Journal* journal);

    const Suite& suite() const { return suite_; }
    const SuiteRecord& record() const { return record_; }
    const JudgeContext& context() const { return context_; }

    /// Gives the card on which its cases go, or else its verdict in `result`.
    std::optional<Scorecard> prepare(const Candidate& candidate, size_t number, CaseJudge& judge,
                                     SolutionResult& result) const;
    /// A case's files are read anew for every solution, so it is JE if they are no longer those
    /// that its digest was made of, or change while it runs.
    Judged judge(CaseJudge& judge, const Assignment& assignment);
    /// None of its results so far may be reused.
    void note_restart(size_t number) const;

private:
    const Suite& suite_;
    const SuiteRecord& record_;
    SuitePrograms programs_;
    Journal* journal_;
    JudgeContext context_;
    /// Empty where equal cases all run.
    std::vector<size_t> originals_;
    /// For each case, the last version of its files that was found to have the digest.
    std::vector<std::atomic<size_t>> matching_versions_;
};

}  // namespace grader
