#include "engine/time_limit.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>

#include "engine/generating.hpp"
#include "engine/workload.hpp"
#include "os/error.hpp"
#include "result/expectations.hpp"
#include "text/display.hpp"

namespace grader {
namespace {

/// The package under the trial limit, with the examples that must be in time.
Workload time_trial(const UntimedPackage& package) {
    auto problem = std::make_shared<LoadedProblem>(package.problem);
    problem->lacks_time_limit = false;
    problem->suite.limits[0].overrun = 1;
    problem->suite.score_tree.clear();
    Workload trial{problem, {}, {.reveals = true, .journal = package.journal}};
    std::vector<SolutionPlan> plans;
    for (size_t index = 0; index < package.examples.submissions.size(); ++index) {
        // One that is promised only some cases may never finish the others.
        std::vector<bool> bound;
        for (const Case& test : problem->suite.cases) {
            bound.push_back(std::ranges::any_of(
                package.examples.expectations[index], [&](const Expectation& expectation) {
                    return bounds_time_limit_from_below(expectation) &&
                           expectation.covers(test.name);
                }));
        }
        if (std::count(bound.begin(), bound.end(), true) == 0) continue;
        trial.submissions.push_back(package.examples.submissions[index]);
        plans.push_back(
            {{[](size_t, const CaseResult& result) { return result.verdict == Verdict::TLE; },
              [bound](size_t test) -> bool { return bound[test]; }}});
    }
    trial.plan_for = [plans](size_t index) { return plans[index]; };
    return trial;
}

std::optional<DerivedTimeLimit> slowest_in(const Results& results) {
    std::optional<DerivedTimeLimit> slowest;
    for (const SolutionResult& result : results.solutions) {
        if (result.verdict == Verdict::JE && result.cases.empty())
            spdlog::warn("{} cannot be timed: {}", printable(result.name),
                         printable(result.message.substr(0, result.message.find('\n'))));
        for (const CaseResult& test : result.cases) {
            const bool has_ended = test.verdict != Verdict::SKIP && test.verdict != Verdict::TLE;
            if (has_ended && (!slowest || test.time_ms > slowest->slowest_ms))
                slowest = {result.name, test.time_ms};
        }
    }
    return slowest;
}

void set_time_limit(LoadedProblem& problem, DerivedTimeLimit& derived) {
    const Package& package = problem.package.value();
    derived.factor = package.standards.accepted_to_limit;
    const double steps =
        std::ceil(derived.slowest_ms * derived.factor / static_cast<double>(package.resolution_ms));
    derived.time_ms =
        std::min(std::max<int64_t>(1, std::llround(steps)) * package.resolution_ms, max_time_ms);
    problem.set_time_limit(derived.time_ms);
}

}  // namespace

void derive_time_limits(JudgeQueue& queue, const std::vector<UntimedPackage>& packages,
                        const Counter& on_cases) {
    std::vector<Workload> trials;
    for (const UntimedPackage& package : packages) {
        queue.toolchains().protect(package.examples.submissions);
        trials.push_back(time_trial(package));
    }
    const std::vector<Results> results = judge_all(queue, trials, on_cases);
    for (size_t index = 0; index < packages.size(); ++index) {
        const UntimedPackage& package = packages[index];
        package.derived = slowest_in(results[index]);
        if (package.derived) set_time_limit(package.problem, *package.derived);
    }
}

std::optional<DerivedTimeLimit> make_ready(JudgeQueue& queue, LoadedProblem& problem,
                                           const Counters& counters) {
    generate_data(queue, problem, counters("files generated"));
    if (!problem.lacks_time_limit) return std::nullopt;
    const Examples examples = find_examples(problem, queue.toolchains().languages());
    std::optional<DerivedTimeLimit> derived;
    derive_time_limits(queue, {{problem, examples, derived}},
                       counters("cases timed for the time limit"));
    if (derived) return derived;
    throw InputError(
        "the package gives no time limit, and has no accepted submission that runs here to derive "
        "one from; pass --time-limit");
}

}  // namespace grader
