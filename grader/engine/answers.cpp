#include "engine/answers.hpp"

#include "engine/generating.hpp"
#include "engine/workload.hpp"
#include "os/error.hpp"
#include "text/display.hpp"

namespace grader {

void require_intact_text(Solution& trusted) {
    if (!trusted.digest().empty() && !trusted.encoding_fault().empty())
        throw InputError("the trusted solution's answers could be garbled: " +
                         printable(trusted.encoding_fault()));
}

Answers collect_answers(JudgeQueue& queue, LoadedProblem problem, const Submission& trusted,
                        const Counter& on_cases) {
    Suite& suite = problem.suite;
    for (Case& test : suite.cases) test.expected = {};
    std::visit([](auto& kind) { kind.checkers.clear(); }, suite.task.kind);
    // Deriving a limit would take the answers.
    problem.lacks_time_limit = false;
    queue.toolchains().protect(problem);
    require_intact_text(*queue.toolchains().open_solution(trusted, suite));
    generate_data(queue, problem, on_cases);
    std::vector<Value> values(suite.cases.size());
    const SolutionPlan plan{.on_ruling = [&](size_t test, Ruling& ruling) {
        if (ruling.answer) values[test] = std::move(*ruling.answer);
    }};
    const Workload workload{std::make_shared<LoadedProblem>(std::move(problem)),
                            {trusted},
                            {.fail_fast = true},
                            [&](size_t) { return SolutionPlan(plan); }};
    Results results = std::move(judge_all(queue, {workload}, on_cases).at(0));
    return {std::move(results), std::move(values)};
}

}  // namespace grader
