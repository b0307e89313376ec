#include "result/scores.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace grader {
namespace {

/// What an accepted case earns where it is worth `usual`.
double earned_by(const CaseResult& test, double usual) {
    return test.score.value_or(test.score_multiplier.value_or(1) * usual);
}

Scores add_up_groups(const std::vector<CaseResult>& cases, const SuiteRecord& suite) {
    std::vector<double> sizes(suite.groups.size());
    for (const CaseRecord& test : suite.cases) ++sizes[test.group];
    // In shares of one case.
    std::vector<double> sums(suite.groups.size());
    std::vector<double> least(suite.groups.size(), cases.empty() ? 0 : 1);
    for (size_t index = 0; index < cases.size(); ++index) {
        const size_t group = suite.cases[index].group;
        const GroupRecord& record = suite.groups[group];
        const double worth = record.points / (record.scoring == Scoring::each ? sizes[group] : 1);
        const bool earns = cases[index].verdict == Verdict::AC && worth > 0;
        const double share =
            earns ? std::clamp(earned_by(cases[index], worth) / worth, 0.0, 1.0) : 0;
        sums[group] += share;
        least[group] = std::min(least[group], share);
    }
    Scores scores;
    for (size_t index = 0; index < suite.groups.size(); ++index) {
        const GroupRecord& group = suite.groups[index];
        scores.groups.push_back(round_score(group.scoring == Scoring::each
                                                ? group.points * sums[index] / sizes[index]
                                                : group.points * least[index]));
        scores.total = round_score(scores.total + scores.groups.back());
    }
    return scores;
}

/// A case or a folder, as its parent sees it.
struct ScorePart {
    size_t first_case = 0;
    bool is_accepted = false;
    double score = 0;
};

ScorePart combine(const ScoreNode& node, std::vector<ScorePart> parts, bool is_barred) {
    std::sort(parts.begin(), parts.end(), [](const ScorePart& left, const ScorePart& right) {
        return left.first_case < right.first_case;
    });
    if (is_barred) return {parts[0].first_case};
    std::vector<double> scores;
    size_t accepted = 0;
    for (const ScorePart& part : parts) {
        scores.push_back(part.score);
        accepted += part.is_accepted ? 1U : 0U;
        if (!part.is_accepted && node.stops_at_rejection) break;
    }
    const bool is_whole = accepted == scores.size();
    ScorePart result{parts[0].first_case,
                     is_whole || node.needs == ScoreNode::Needs::none ||
                         (node.needs == ScoreNode::Needs::any && accepted > 0),
                     std::accumulate(scores.begin(), scores.end(), 0.0)};
    switch (node.sum) {
        case ScoreNode::Sum::sum: break;
        case ScoreNode::Sum::avg: result.score /= static_cast<double>(scores.size()); break;
        case ScoreNode::Sum::min:
            result.score = *std::min_element(scores.begin(), scores.end());
            break;
        case ScoreNode::Sum::max:
            result.score = *std::max_element(scores.begin(), scores.end());
            break;
        case ScoreNode::Sum::pass_fail:
            result.score = is_whole ? node.max_score.value_or(0) : 0;
            break;
    }
    return result;
}

/// The nodes whose prerequisites are not met, with all below them.
std::vector<bool> barred_nodes(const ScoreTree& tree,
                               const std::vector<std::vector<ScorePart>>& cases_of) {
    std::set<std::string> failed;
    std::vector<bool> barred;
    for (size_t index = 0; index < tree.size(); ++index) {
        const auto& needed = tree[index].prerequisites;
        barred.push_back((index > 0 && barred[tree[index].parent]) ||
                         std::any_of(needed.begin(), needed.end(), [&](const std::string& name) {
                             return failed.contains(name);
                         }));
        const bool has_failure =
            barred.back() || std::any_of(cases_of[index].begin(), cases_of[index].end(),
                                         [](const ScorePart& part) { return !part.is_accepted; });
        for (size_t node = index; has_failure && node > 0; node = tree[node].parent)
            failed.insert(tree[node].name);
    }
    return barred;
}

Scores climb_tree(const std::vector<CaseResult>& cases, const SuiteRecord& suite) {
    const ScoreTree& tree = suite.score_tree;
    std::map<std::string, size_t> node_named;
    for (size_t index = 0; index < tree.size(); ++index) node_named[tree[index].name] = index;
    std::vector<std::vector<ScorePart>> parts(tree.size());
    for (size_t index = 0; index < cases.size(); ++index) {
        const size_t node = node_named[suite.groups[suite.cases[index].group].name];
        const bool is_accepted = cases[index].verdict == Verdict::AC;
        parts[node].push_back({index, is_accepted,
                               is_accepted ? earned_by(cases[index], tree[node].accept_score)
                                           : tree[node].reject_score});
    }
    const std::vector<bool> barred = barred_nodes(tree, parts);
    Scores scores;
    for (const GroupRecord& group : suite.groups) {
        const size_t node = node_named[group.name];
        bool counts = !parts[node].empty();
        for (size_t above = node; above > 0; above = tree[above].parent)
            counts = counts && tree[above].counts;
        scores.groups.push_back(
            counts ? round_score(combine(tree[node], parts[node], barred[node]).score) : 0);
    }
    for (size_t index = tree.size(); index-- > 0;) {
        if (parts[index].empty()) continue;
        const ScorePart result = combine(tree[index], parts[index], barred[index]);
        scores.nodes[tree[index].name] = round_score(result.score);
        if (index > 0 && tree[index].counts) parts[tree[index].parent].push_back(result);
        if (index > 0) continue;
        scores.total = round_score(result.score);
        scores.is_accepted = result.is_accepted;
    }
    return scores;
}

}  // namespace

double round_score(double score) {
    return std::round(score * 1e4) / 1e4;
}

std::string format_score(double score) {
    std::string text = fmt::format("{:.4f}", score);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

Scores scores_of(const std::vector<CaseResult>& cases, const SuiteRecord& suite) {
    return suite.score_tree.empty() ? add_up_groups(cases, suite) : climb_tree(cases, suite);
}

Scores full_scores(const SuiteRecord& suite) {
    return scores_of(std::vector<CaseResult>(suite.cases.size(), {Verdict::AC}), suite);
}

}  // namespace grader
