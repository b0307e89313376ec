#include "result/changes.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace grader {
namespace {

/// For each case of the new run, its index in the old one.
using CaseMatches = std::vector<std::optional<size_t>>;

CaseMatches match_cases(const SuiteRecord& before, const SuiteRecord& after, Changes& changes) {
    std::map<std::string, std::deque<size_t>> unmatched;
    for (size_t index = 0; index < before.cases.size(); ++index)
        unmatched[before.cases[index].digest].push_back(index);
    CaseMatches matches;
    std::vector<bool> is_kept(before.cases.size());
    for (const CaseRecord& test : after.cases) {
        std::deque<size_t>& same = unmatched[test.digest];
        matches.push_back(same.empty() ? std::nullopt : std::optional(same.front()));
        if (same.empty()) {
            changes.added_cases.push_back(test.name);
            continue;
        }
        is_kept[same.front()] = true;
        same.pop_front();
        ++changes.common_cases;
    }
    for (size_t index = 0; index < before.cases.size(); ++index) {
        if (!is_kept[index]) changes.removed_cases.push_back(before.cases[index].name);
    }
    return matches;
}

/// A solution that never ran has its own verdict on every case.
Verdict verdict_on(const SolutionResult& solution, size_t test) {
    return solution.cases.empty() ? solution.verdict : solution.cases[test].verdict;
}

struct TimedPair {
    double before_ms = 0;
    double after_ms = 0;
    double before_spread_ms = 0;
    double after_spread_ms = 0;
};

/// The relative standard error of a sum of medians, from the spread between repeats.
double error_from_repeats(const std::vector<TimedPair>& pairs, double TimedPair::*spread_ms,
                          double total_ms, int repeats) {
    // A median deviation times 1.48 estimates a standard one; a median is 1.25 times as uncertain
    // as a mean.
    constexpr double to_error_of_median = 1.48 * 1.25;
    double variance = 0;
    for (const TimedPair& pair : pairs) variance += std::pow(pair.*spread_ms, 2);
    return to_error_of_median * std::sqrt(variance / repeats) / total_ms;
}

/// The same for the ratio of two sums, from how far single cases stray from that ratio.
double error_from_cases(const std::vector<TimedPair>& pairs, const SpeedChange& speed) {
    double variance = 0;
    for (const TimedPair& pair : pairs)
        variance += std::pow(pair.after_ms - speed.ratio() * pair.before_ms, 2);
    return std::sqrt(variance) / speed.after_ms;
}

std::optional<SpeedChange> measure_speed(const std::vector<TimedPair>& pairs, int repeats,
                                         bool is_of_program) {
    SpeedChange speed{pairs.size(), is_of_program};
    for (const TimedPair& pair : pairs) {
        speed.before_ms += pair.before_ms;
        speed.after_ms += pair.after_ms;
    }
    if (speed.before_ms <= 0 || speed.after_ms <= 0) return std::nullopt;
    constexpr int fewest_samples = 3;
    // Results keep no spread for a whole program.
    if (repeats >= fewest_samples && !is_of_program) {
        speed.noise_factor = std::exp(
            2 *
            std::hypot(
                error_from_repeats(pairs, &TimedPair::before_spread_ms, speed.before_ms, repeats),
                error_from_repeats(pairs, &TimedPair::after_spread_ms, speed.after_ms, repeats)));
    } else if (pairs.size() >= fewest_samples) {
        // One more standard error, because a single sample has no median to drop a long pause.
        speed.noise_factor = std::exp(3 * error_from_cases(pairs, speed));
    } else {
        speed.noise_factor = 3;  // Too few samples to measure it.
    }
    return speed;
}

SolutionChange compare_solution(const SolutionResult& before, const SolutionResult& after,
                                const SuiteRecord& suite, const CaseMatches& matches, int repeats) {
    SolutionChange change{.old_name = before.name,
                          .name = after.name,
                          .old_verdict = before.verdict,
                          .verdict = after.verdict,
                          .old_score = before.score,
                          .score = after.score};
    std::vector<TimedPair> timed;
    for (size_t index = 0; index < matches.size(); ++index) {
        const std::optional<size_t> old_index = matches[index];
        const CaseChange test{suite.cases[index].name,
                              old_index ? verdict_on(before, *old_index) : Verdict::SKIP,
                              verdict_on(after, index)};
        if (test.before == Verdict::JE || test.after == Verdict::JE) {
            ++change.unjudged;
        } else if (!old_index && is_failure(test.after)) {
            change.failing_added.push_back(test);
        } else if (test.before == Verdict::AC &&
                   (is_failure(test.after) || after.verdict == Verdict::SKIP)) {
            change.newly_failing.push_back(test);
        } else if (is_failure(test.before) && test.after == Verdict::AC) {
            change.newly_passing.push_back(test);
        } else if (test.before == Verdict::AC && test.after == Verdict::SKIP) {
            ++change.skipped;
        } else if (test.before == Verdict::AC && !before.cases.empty() && !after.cases.empty()) {
            const CaseResult& then = before.cases[*old_index];
            const CaseResult& now = after.cases[index];
            if (!suite.task->is_called) {
                timed.push_back({then.time_ms, now.time_ms});
            } else if (then.call_ms && now.call_ms) {
                timed.push_back({*then.call_ms, *now.call_ms, then.call_spread_ms.value_or(0),
                                 now.call_spread_ms.value_or(0)});
            }
        }
    }
    change.speed = measure_speed(timed, repeats, !suite.task->is_called);
    return change;
}

}  // namespace

Changes find_changes(const Results& before, const Results& after) {
    Changes changes;
    const CaseMatches matches = match_cases(before.suite, after.suite, changes);
    const bool are_both_alone = before.solutions.size() == 1 && after.solutions.size() == 1;
    std::map<std::string, const SolutionResult*> unmatched;
    for (const SolutionResult& solution : before.solutions) {
        unmatched[are_both_alone ? after.solutions[0].name : solution.name] = &solution;
    }
    const int repeats = std::min(before.environment.repeat, after.environment.repeat);
    for (const SolutionResult& solution : after.solutions) {
        if (const auto old = unmatched.extract(solution.name)) {
            changes.solutions.push_back(
                compare_solution(*old.mapped(), solution, after.suite, matches, repeats));
        } else {
            changes.added_solutions.push_back(solution.name);
        }
    }
    for (const auto& entry : unmatched) changes.removed_solutions.push_back(entry.first);
    return changes;
}

}  // namespace grader
