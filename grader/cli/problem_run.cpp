#include "cli/problem_run.hpp"

#include <spdlog/spdlog.h>

#include "cli/workspace.hpp"
#include "os/error.hpp"
#include "report/set_text.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace grader {

void ProblemRun::begin_report(const SuiteRecord& record, std::optional<double> points,
                              bool is_quiet, Terminal& terminal) {
    report =
        std::make_unique<ConsoleReport>(record, suite().task.problem(), terminal.style(), names);
    if (!set_name.empty()) terminal.print(problem_heading(set_name, points, terminal.style()));
    if (derived) terminal.print(time_limit_text(*derived));
    if (!is_quiet) terminal.print(report->heading());
}

void unless_broken(const ProblemSet& set, SetProblem& problem,
                   const std::function<void(Suite&)>& work) {
    try {
        if (problem.suite) work(*problem.suite);
    } catch (const std::runtime_error& error) {
        if (!set.is_set) throw;
        problem.fault = error.what();
        problem.suite.reset();
    }
}

SetResults begin_results(const ProblemSet& set, Terminal& terminal) {
    SetResults results{.name = set.name, .is_set = set.is_set, .is_narrowed = set.is_narrowed};
    for (const SetProblem& problem : set.problems) {
        if (problem.suite) continue;
        results.broken.push_back(
            {problem.name, to_valid_utf8(command_workspace().with_shown_names(problem.fault))});
        terminal.print(broken_problem_text(results.broken.back(), terminal.style()));
    }
    return results;
}

void warn_if_unsupported(const SolutionResult& solution) {
    if (solution.reason == "language")
        spdlog::warn("skipping {}: {}", printable(solution.name),
                     printable(solution.message.substr(0, solution.message.find('\n'))));
}

ExitCode exit_code_for(const SetResults& set, bool exit_zero) {
    bool has_failure = false;
    bool has_judged = false;
    for (const ProblemResults& problem : set.problems) {
        has_failure = has_failure || problem.results.has_invalid_data();
        for (const SolutionResult& solution : problem.results.solutions) {
            if (solution.verdict == Verdict::JE) return ExitCode::judge_error;
            has_failure = has_failure || fails_run(solution);
            has_judged = has_judged || solution.verdict != Verdict::SKIP;
        }
    }
    if (!set.broken.empty()) return ExitCode::bad_input;
    if (has_failure) return exit_zero ? ExitCode::success : ExitCode::failure;
    if (has_judged) return ExitCode::success;
    throw InputError("nothing to judge: no solution is in a supported language");
}

}  // namespace grader
