// The stages that run, verify and check take a set of problems through.
#pragma once

#include "engine/resumption.hpp"
#include "result/set_results.hpp"

namespace grader {

/// Hears how a run goes, on the caller's thread.
class RunListener {
public:
    virtual ~RunListener() = default;

    /// The problems that have no `loaded` now are left out.
    virtual void problems_are_ready() = 0;
    virtual void timing_examples(size_t /*problems*/) {}
    /// The record lasts as long as the run.
    virtual void problem_starts(const ProblemWork& work, const SuiteRecord& record) = 0;
    virtual void solution_judged(const SolutionResult& solution) = 0;
};

/// Does `work` on a problem that is not broken. In a set, its failure breaks only that problem.
void unless_broken(const ProblemSet& set, SetProblem& problem,
                   const std::function<void(LoadedProblem&)>& work);

/// Generates and validates their data. Those whose problem breaks leave `all_work`.
void validate_set(JudgeQueue& queue, const ProblemSet& set, std::vector<ProblemWork>& all_work,
                  const Counters& counters);

/// Also derives their time limits, and judges their submissions. Gives the results in the order of
/// `all_work`, without the broken problems.
std::vector<ProblemResults> judge_set(JudgeQueue& queue, const ProblemSet& set,
                                      std::vector<ProblemWork>& all_work, const RunPlan& plan,
                                      Resumption& resumption, RunListener& listener,
                                      const Counters& counters);

}  // namespace grader
