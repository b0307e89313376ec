#include "engine/workload.hpp"

#include <malloc.h>

namespace grader {

std::vector<Results> judge_all(JudgeQueue& queue, const std::vector<Workload>& workloads,
                               const Counter& on_cases) try {
    for (const Workload& workload : workloads) {
        queue.toolchains().protect(*workload.problem);
        queue.toolchains().protect(workload.submissions);
    }
    std::vector<std::shared_ptr<OpenProblem>> problems;
    for (const Workload& workload : workloads) {
        problems.push_back(queue.open(workload.problem, workload.plan));
        for (size_t index = 0; index < workload.submissions.size(); ++index)
            queue.submit(problems.back(), workload.submissions[index],
                         workload.plan_for ? workload.plan_for(index) : SolutionPlan());
    }
    // Results are made on other threads, which cannot reuse what reading the suites has freed.
    ::malloc_trim(0);
    std::vector<std::vector<SolutionResult>> solutions;
    for (const Workload& workload : workloads) {
        const SuiteRecord& record = problems[solutions.size()]->results.suite;
        if (workload.on_start) workload.on_start(record);
        std::vector<SolutionResult>& own = solutions.emplace_back();
        while (own.size() < workload.submissions.size()) {
            own.push_back(queue.next(on_cases).value().result);
            if (workload.on_solution) workload.on_solution(own.size() - 1, own.back(), record);
        }
    }
    queue.clear();
    std::vector<Results> all;
    all.reserve(problems.size());
    for (const auto& problem : problems)
        all.push_back(queue.close(*problem, std::move(solutions[all.size()])));
    return all;
} catch (...) {
    // The plans may refer to what the caller is about to destroy.
    queue.clear();
    throw;
}

}  // namespace grader
