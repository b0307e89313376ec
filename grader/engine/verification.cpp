#include "engine/verification.hpp"

#include <algorithm>
#include <mutex>

#include "result/expectations.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// What the checker has said of the texts that are promised. Safe to share between threads.
class CheckerMessages {
public:
    void note(size_t solution, const std::vector<Expectation>& promises, size_t test,
              const Ruling& ruling) {
        const std::lock_guard lock(mutex_);
        for (const Expectation& promise : promises) {
            if (!promise.message.empty() && contains(ruling.checker_message, promise.message))
                cases_[{solution, promise.message}].push_back(test);
        }
    }

    bool was_said(size_t solution, const std::string& text, size_t test,
                  const SuiteRecord& record) {
        const std::lock_guard lock(mutex_);
        // A case that equals an earlier one did not run itself.
        return std::ranges::any_of(cases_[{solution, text}], [&](size_t other) {
            return record.cases[other].digest == record.cases[test].digest;
        });
    }

private:
    std::mutex mutex_;
    /// By the solution and the text.
    std::map<std::pair<size_t, std::string>, std::vector<size_t>> cases_;
};

void suggest_pypy(SolutionResult& solution) {
    ExpectationResult& result = solution.expectation.value();
    const bool is_too_slow =
        result.offending_case && solution.cases[*result.offending_case].verdict == Verdict::TLE;
    if (!is_too_slow || solution.language != "python") return;
    result.warnings.push_back(
        "it is TLE under CPython, and BAPCtools and problemtools run Python with PyPy; "
        "--language " +
        shell_quote((solution.name.ends_with(".py") ? "*.py" : glob_escape(solution.name)) +
                    "=pypy") +
        " does so here");
}

}  // namespace

void hold_to_promises(Workload& workload, const std::vector<std::vector<Expectation>>& promises) {
    const LoadedProblem& problem = *workload.problem;
    const auto messages = std::make_shared<CheckerMessages>();
    workload.plan.skips_are_unknown = true;
    workload.plan_for = [&problem, &promises, messages,
                         fail_fast = workload.plan.fail_fast](size_t index) {
        SolutionPlan plan{.on_ruling = [&promises, messages, index](size_t test, Ruling& ruling) {
            messages->note(index, promises[index], test, ruling);
        }};
        if (fail_fast) plan.cases.stops_after = stop_once_decided(promises[index], problem.suite);
        return plan;
    };
    workload.on_solution = [&problem, &promises, messages, outer = workload.on_solution](
                               size_t index, SolutionResult& solution, const SuiteRecord& record) {
        const Package& package = problem.package.value();
        const auto was_said = [&](size_t test, const std::string& text) {
            return messages->was_said(index, text, test, record);
        };
        solution.expectation =
            check_expectations(promises[index], {package.standards, record, solution, was_said});
        if (package.prefers_pypy) suggest_pypy(solution);
        if (outer) outer(index, solution, record);
    };
}

}  // namespace grader
