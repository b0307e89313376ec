// What the commands that take a problem set have in common.
#pragma once

#include "cli/options/judging_options.hpp"
#include "cli/subcommand.hpp"
#include "formats/problem_set.hpp"
#include "report/console.hpp"
#include "result/set_results.hpp"

namespace grader {

/// One problem's share of a command.
struct ProblemRun {
    ProblemRun(const ProblemSet& set, SetProblem& own)
        : problem(&own), set_name(set.is_set ? own.name : "") {}

    SetProblem* problem;
    /// Empty unless it is one of a set.
    std::string set_name;
    /// All that may run. The sandbox closes their files.
    std::vector<Submission> submissions;
    /// Of those that are judged.
    std::vector<std::string> names;
    std::optional<DerivedTimeLimit> derived;
    std::unique_ptr<ConsoleReport> report;

    Suite& suite() const { return problem->suite.value(); }

    /// Makes `report`, and prints what stands above the solutions' lines.
    void begin_report(const SuiteRecord& record, std::optional<double> points, bool is_quiet,
                      Terminal& terminal);
};

/// Does `work` on a problem that has a suite. In a set, its failure breaks only that problem, and
/// takes its suite away.
void unless_broken(const ProblemSet& set, SetProblem& problem,
                   const std::function<void(Suite&)>& work);

/// Closes the files of all `runs`, does `work` on each, and drops those that it breaks.
template <class Run, class Work>
void prepare_runs(Engine& engine, const ProblemSet& set, std::vector<Run>& runs, const Work& work) {
    for (const Run& run : runs) engine.protect(run.suite(), run.submissions);
    // A host that cannot judge at all must not pass for a broken problem.
    if (!runs.empty()) engine.cache();
    for (Run& run : runs) unless_broken(set, *run.problem, [&](Suite&) { work(run); });
    std::erase_if(runs, [](const Run& run) { return !run.problem->suite; });
}

/// As `Resumption::begin` takes them.
template <class Run>
std::map<std::string, std::vector<std::string>> names_by_problem(const std::vector<Run>& runs) {
    std::map<std::string, std::vector<std::string>> names;
    for (const Run& run : runs) names[run.set_name] = run.names;
    return names;
}

/// Prints why each broken problem is left out. Gives the set's results, with no problem judged yet.
SetResults begin_results(const ProblemSet& set, Terminal& terminal);

void warn_if_unsupported(const SolutionResult& solution);

/// Throws InputError if none of them could be judged.
ExitCode exit_code_for(const SetResults& set, bool exit_zero);

}  // namespace grader
