#include "engine/time_limit.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "os/error.hpp"
#include "result/expectations.hpp"
#include "text/display.hpp"

namespace grader {
namespace {

/// A package under the trial limit, with the examples that must be in time.
struct TimeTrial {
    Suite suite;
    std::vector<Submission> submissions = {};
    /// For each, the cases on which it must. One that is promised only some may never finish the
    /// others.
    std::vector<std::vector<bool>> bound_cases = {};

    explicit TimeTrial(const UntimedPackage& package) : suite(package.suite) {
        suite.limits[0].overrun = 1;
        suite.score_tree.clear();
        for (size_t index = 0; index < package.examples.submissions.size(); ++index) {
            std::vector<bool> bound;
            for (const Case& test : suite.cases) {
                bound.push_back(std::ranges::any_of(
                    package.examples.expectations[index], [&](const Expectation& expectation) {
                        return bounds_time_limit_from_below(expectation) &&
                               expectation.covers(test.name);
                    }));
            }
            if (std::count(bound.begin(), bound.end(), true) == 0) continue;
            submissions.push_back(package.examples.submissions[index]);
            bound_cases.push_back(std::move(bound));
        }
    }

    CasePlan plan_for(size_t solution) const {
        return {[](size_t, const CaseResult& result) { return result.verdict == Verdict::TLE; },
                [this, solution](size_t test) -> bool { return bound_cases[solution][test]; }};
    }
};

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

void set_time_limit(Suite& suite, DerivedTimeLimit& derived) {
    Package& package = suite.package.value();
    derived.factor = package.accepted_to_limit;
    const double steps =
        std::ceil(derived.slowest_ms * derived.factor / static_cast<double>(package.resolution_ms));
    derived.time_ms =
        std::min(std::max<int64_t>(1, std::llround(steps)) * package.resolution_ms, max_time_ms);
    for (Limits& limits : suite.limits) limits.time_ms = derived.time_ms;
    package.has_time_limit = true;
}

}  // namespace

std::vector<std::optional<DerivedTimeLimit>> derive_time_limits(
    Engine& engine, const std::vector<UntimedPackage>& packages, const Counter& on_cases,
    const std::stop_token& stop) {
    std::deque<TimeTrial> trials;
    std::vector<Workload> workloads;
    for (const UntimedPackage& package : packages) {
        engine.protect(package.suite, package.examples.submissions);
        const TimeTrial& trial = trials.emplace_back(package);
        workloads.push_back(
            {trial.suite,
             trial.submissions,
             {.reveals = true,
              .journal = package.journal,
              .plan_for = [&trial](size_t solution) { return trial.plan_for(solution); }},
             {.on_cases = on_cases}});
    }
    std::vector<std::optional<DerivedTimeLimit>> limits;
    for (const Results& results : engine.judge(workloads, stop)) {
        std::optional<DerivedTimeLimit> derived = slowest_in(results);
        if (derived) set_time_limit(packages[limits.size()].suite, *derived);
        limits.push_back(std::move(derived));
    }
    return limits;
}

std::optional<DerivedTimeLimit> require_time_limit(Engine& engine, Suite& suite,
                                                   const Counter& on_cases,
                                                   const std::stop_token& stop) {
    if (!suite.lacks_time_limit()) return std::nullopt;
    const Examples examples = find_examples(suite, engine.languages());
    if (auto derived = derive_time_limits(engine, {{suite, examples}}, on_cases, stop).at(0))
        return derived;
    throw InputError(
        "the package gives no time limit, and has no accepted submission that runs here to derive "
        "one "
        "from; pass --time-limit");
}

}  // namespace grader
