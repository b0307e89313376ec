#include "result/changes.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "os/error.hpp"
#include "result/baseline.hpp"
#include "result/objectives.hpp"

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
    SpeedChange speed{pairs.size()};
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

CaseMatches same_cases(const SuiteRecord& suite) {
    CaseMatches matches(suite.cases.size());
    std::iota(matches.begin(), matches.end(), size_t{0});
    return matches;
}

/// Two versions, and how their cases correspond.
struct Versions {
    const SolutionResult& before;
    const SolutionResult& after;
    /// The new one's.
    const SuiteRecord& suite;
    const CaseMatches& matches;
    std::optional<Objective> objective = suite.objective;
    /// Whether their scores come of the same cases and points.
    bool are_scored_alike = true;

    /// Calls `visit` with the name and both results of each case that both have.
    template <class Visit>
    void for_each_pair(const Visit& visit) const {
        for (size_t index = 0; index < after.cases.size() && !before.cases.empty(); ++index) {
            if (matches[index])
                visit(suite.cases[index].name, before.cases[*matches[index]], after.cases[index]);
        }
    }
};

/// Results of earlier releases hold an objective as a score.
std::optional<double> stored_objective(const CaseResult& test) {
    if (test.verdict != Verdict::AC) return std::nullopt;
    return test.objective ? test.objective : test.score;
}

const ScoreNode& node_of_case(const SuiteRecord& suite, size_t test) {
    return suite.score_tree[suite.groups[suite.cases[test].group].node];
}

double worth_of_case(const SuiteRecord& suite, size_t test) {
    return suite.cases[test].points.value_or(node_of_case(suite, test).accept_score);
}

/// What the checker gave, or else its share of what the case is worth.
std::optional<double> points_given(const CaseResult& test, double worth) {
    if (test.verdict == Verdict::SKIP || test.verdict == Verdict::JE) return std::nullopt;
    return test.score.value_or(worth *
                               test.score_multiplier.value_or(test.verdict == Verdict::AC ? 1 : 0));
}

struct ScoreShifts {
    /// Empty where verdicts alone decide the score.
    std::vector<CaseShift> cases = {};
    /// A checker gave more than a case can earn, so the solution's score does not show it all.
    bool is_capped = false;
};

ScoreShifts score_shifts(const Versions& versions) {
    const SuiteRecord& suite = versions.suite;
    if (versions.before.cases.empty() || versions.after.cases.empty()) return {};
    bool is_scored = versions.objective.has_value();
    ScoreShifts shifts;
    for (const size_t index : rated_cases(suite)) {
        if (!versions.matches[index]) continue;
        const CaseResult& then = versions.before.cases[*versions.matches[index]];
        const CaseResult& now = versions.after.cases[index];
        is_scored =
            is_scored || then.score || then.score_multiplier || now.score || now.score_multiplier;
        const double worth = worth_of_case(suite, index);
        const auto before = versions.objective ? stored_objective(then) : points_given(then, worth);
        const auto after = versions.objective ? stored_objective(now) : points_given(now, worth);
        if (!before || !after) continue;
        shifts.cases.push_back({suite.cases[index].name, *before, *after});
        if (node_of_case(suite, index).shared_points && std::max(*before, *after) > worth)
            shifts.is_capped = true;
    }
    if (!is_scored) shifts.cases.clear();
    return shifts;
}

std::optional<ScoreChange> measure_scoring(const Versions& versions) {
    const ScoreShifts shifts = score_shifts(versions);
    if (shifts.cases.empty()) return std::nullopt;
    if (!versions.objective && versions.are_scored_alike && !shifts.is_capped &&
        versions.before.score && versions.after.score)
        return ScoreChange{*versions.before.score, *versions.after.score};
    ScoreChange change{.objective = versions.objective};
    for (const CaseShift& shift : shifts.cases) {
        change.before += shift.before;
        change.after += shift.after;
    }
    if (versions.objective) {
        change.before /= static_cast<double>(shifts.cases.size());
        change.after /= static_cast<double>(shifts.cases.size());
    }
    return change;
}

/// All but the times, and what is held to a tolerance.
SolutionChange compare_outcomes(const Versions& versions) {
    const SolutionResult& before = versions.before;
    const SolutionResult& after = versions.after;
    SolutionChange change{.old_name = before.name,
                          .name = after.name,
                          .old_verdict = before.verdict,
                          .verdict = after.verdict,
                          .old_score = before.score,
                          .score = after.score};
    for (size_t index = 0; index < versions.matches.size(); ++index) {
        const std::optional<size_t> old_index = versions.matches[index];
        const CaseChange test{versions.suite.cases[index].name,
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
        } else if (is_failure(test.before) && is_failure(test.after)) {
            change.both_failing.push_back(test);
        }
    }
    versions.for_each_pair(
        [&](const std::string& name, const CaseResult& then, const CaseResult& now) {
            if (exit_codes_differ(then, now))
                change.other_exit_code.push_back(
                    {name, std::pair(then.exit_code.value(), now.exit_code.value())});
        });
    change.scores = score_shifts(versions).cases;
    return change;
}

SolutionChange compare_runs(const Versions& versions, int repeats, const Tolerance& tolerance) {
    SolutionChange change = compare_outcomes(versions);
    const bool is_of_program = !versions.suite.task->is_called;
    std::vector<TimedPair> timed;
    versions.for_each_pair(
        [&](const std::string& name, const CaseResult& then, const CaseResult& now) {
            if (then.verdict != Verdict::AC || now.verdict != Verdict::AC) return;
            if (is_of_program) {
                timed.push_back({then.time_ms, now.time_ms});
            } else if (then.call_ms && now.call_ms) {
                timed.push_back({*then.call_ms, *now.call_ms, then.call_spread_ms.value_or(0),
                                 now.call_spread_ms.value_or(0)});
            } else {
                return;
            }
            change.times.push_back({name, timed.back().before_ms, timed.back().after_ms});
        });
    change.speed = measure_speed(timed, repeats, is_of_program);
    // The machine drifts between runs, so the whole interval must lie past the limit.
    change.is_too_slow =
        change.speed && tolerance.max_slowdown && change.speed->low() > *tolerance.max_slowdown;
    change.scoring = measure_scoring(versions);
    change.loses_too_much = change.scoring && change.scoring->exceeds(tolerance.max_score_loss);
    return change;
}

}  // namespace

double busy_time_ms(const CaseResult& test) {
    return std::min(test.time_ms, test.call_ms.value_or(test.time_ms));
}

double elapsed_time_ms(const CaseResult& test) {
    return test.call_ms.value_or(test.wall_ms);
}

std::optional<ScoreChange> find_score_change(const SuiteRecord& suite, const SolutionResult& before,
                                             const SolutionResult& after) {
    const CaseMatches matches = same_cases(suite);
    return measure_scoring({before, after, suite, matches});
}

SolutionChange change_from_baseline(const SuiteRecord& suite, const SolutionResult& baseline,
                                    const SolutionResult& solution) {
    const CaseMatches matches = same_cases(suite);
    const Versions versions{baseline, solution, suite, matches};
    const AgainstBaseline& against = solution.against_baseline.value();
    SolutionChange change = compare_outcomes(versions);
    for (const std::string& name : against.other_exit_code) {
        if (std::ranges::count(change.other_exit_code, name, &ExitChange::name) == 0)
            change.other_exit_code.push_back({name});
    }
    const auto time_of =
        against.speed && against.speed->is_elapsed ? elapsed_time_ms : busy_time_ms;
    versions.for_each_pair(
        [&](const std::string& name, const CaseResult& then, const CaseResult& now) {
            if (then.verdict == Verdict::AC && now.verdict == Verdict::AC)
                change.times.push_back({name, time_of(then), time_of(now)});
        });
    change.passes_nothing = !earns_on_some_case(solution);
    change.speed = against.speed;
    change.is_too_slow = against.is_too_slow();
    change.scoring = against.scoring;
    change.loses_too_much =
        against.scoring && against.scoring->exceeds(against.tolerance.max_score_loss);
    return change;
}

Changes find_changes(const Results& before, const Results& after, const Tolerance& tolerance) {
    const std::optional<Objective> objective =
        after.suite.objective ? after.suite.objective : before.suite.objective;
    if (before.suite.objective && before.suite.objective != objective)
        throw InputError(
            "nothing to compare: the objective is min in one run, and max in the other");
    Changes changes;
    const CaseMatches matches = match_cases(before.suite, after.suite, changes);
    const bool are_scored_alike = changes.added_cases.empty() && changes.removed_cases.empty() &&
                                  before.suite.groups == after.suite.groups &&
                                  before.suite.score_tree == after.suite.score_tree;
    const bool are_both_alone = before.solutions.size() == 1 && after.solutions.size() == 1;
    std::map<std::string, const SolutionResult*> unmatched;
    for (const SolutionResult& solution : before.solutions) {
        unmatched[are_both_alone ? after.solutions[0].name : solution.name] = &solution;
    }
    const int repeats = std::min(before.environment.repeat, after.environment.repeat);
    for (const SolutionResult& solution : after.solutions) {
        if (const auto old = unmatched.extract(solution.name)) {
            changes.solutions.push_back(compare_runs(
                {*old.mapped(), solution, after.suite, matches, objective, are_scored_alike},
                repeats, tolerance));
        } else {
            changes.added_solutions.push_back(solution.name);
        }
    }
    for (const auto& entry : unmatched) changes.removed_solutions.push_back(entry.first);
    return changes;
}

}  // namespace grader
