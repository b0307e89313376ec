#include "result/scores.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "os/temp_dir.hpp"
#include "problems/random.hpp"
#include "result/results_reader.hpp"
#include "result/results_writer.hpp"

namespace grader {
namespace {

size_t index_below(size_t count, Random& random) {
    return static_cast<size_t>(random.below(static_cast<int>(count)));
}

/// Every group has a case, and the cases of different groups are mixed.
Suite random_groups(Random& random) {
    Suite suite{"s", {ProgramTask()}, {Limits()}};
    const size_t groups = 1 + index_below(5, random);
    for (size_t index = 0; index < groups; ++index) {
        suite.groups.push_back({"g" + std::to_string(index), random.below(1000) / 7.0,
                                random.chance(50) ? Scoring::each : Scoring::all});
    }
    for (size_t index = 0, count = groups + index_below(12, random); index < count; ++index) {
        suite.cases.push_back({std::to_string(index), ProgramCase(),
                               index < groups ? index : index_below(groups, random)});
    }
    return suite;
}

/// Each group is a node below the root or below an earlier one.
Suite random_tree(Random& random) {
    Suite suite = random_groups(random);
    suite.score_tree = {{.name = "root"}};
    for (const Group& group : suite.groups)
        suite.score_tree.push_back({group.name, index_below(suite.score_tree.size(), random)});
    for (ScoreNode& node : suite.score_tree) {
        node.sum = static_cast<ScoreNode::Sum>(random.below(5));
        node.needs = static_cast<ScoreNode::Needs>(random.below(3));
        node.stops_at_rejection = random.chance(30);
        node.counts = random.chance(85);
        node.accept_score = random.below(20);
        node.reject_score = random.chance(20) ? -1 : 0;
        if (node.sum == ScoreNode::Sum::pass_fail) node.max_score = random.below(50);
    }
    return suite;
}

SolutionResult random_solution(const SuiteRecord& suite, Random& random) {
    SolutionResult solution{"a", "c"};
    while (solution.cases.size() < suite.cases.size()) {
        CaseResult& test = solution.cases.emplace_back();
        test.verdict = random.chance(75) ? Verdict::AC : Verdict::TLE;
        if (test.verdict == Verdict::AC && random.chance(15)) test.score = random.below(200) - 20;
        if (test.verdict == Verdict::AC && !test.score && random.chance(15))
            test.score_multiplier = random.below(5) / 4.0;
    }
    total_up(solution, suite);
    return solution;
}

double earned_by(const CaseResult& test, double worth) {
    return test.score.value_or(test.score_multiplier.value_or(1) * worth);
}

/// The rules of a tree, by plain recursion. Gives the node's first case too.
std::optional<std::pair<size_t, Grade>> grade_of(size_t index, const Suite& suite,
                                                 const SolutionResult& solution) {
    const ScoreNode& node = suite.score_tree[index];
    std::map<size_t, Grade> parts;
    for (size_t test = 0; test < suite.cases.size(); ++test) {
        const CaseResult& result = solution.cases[test];
        if (suite.cases[test].group + 1 != index) continue;
        parts[test] = {result.verdict, result.verdict == Verdict::AC
                                           ? earned_by(result, node.accept_score)
                                           : node.reject_score};
    }
    for (size_t below = index + 1; below < suite.score_tree.size(); ++below) {
        if (suite.score_tree[below].parent != index || !suite.score_tree[below].counts) continue;
        if (const auto part = grade_of(below, suite, solution)) parts.insert(*part);
    }
    if (parts.empty()) return std::nullopt;
    std::vector<double> scores;
    size_t accepted = 0;
    for (const auto& [first, part] : parts) {
        scores.push_back(part.score);
        if (part.verdict == Verdict::AC) ++accepted;
        if (part.verdict != Verdict::AC && node.stops_at_rejection) break;
    }
    const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
    const bool is_whole = accepted == scores.size();
    const std::array by_sum{sum, sum / static_cast<double>(scores.size()), std::ranges::min(scores),
                            std::ranges::max(scores), is_whole ? node.max_score.value_or(0) : 0};
    const std::array by_needs{is_whole, accepted > 0, true};
    return {{parts.begin()->first,
             {by_needs.at(static_cast<size_t>(node.needs)) ? Verdict::AC : Verdict::TLE,
              by_sum.at(static_cast<size_t>(node.sum))}}};
}

TEST_CASE("plain groups earn from nothing to their points, and add up to the total as shown") {
    Random random(1);
    for (int round = 0; round < 500; ++round) {
        const SuiteRecord suite = record_suite(random_groups(random));
        const SolutionResult solution = random_solution(suite, random);
        const Scores scores = scores_of(solution, suite);
        double most = 0;
        for (size_t index = 0; index < suite.groups.size(); ++index) {
            const GroupRecord& group = suite.groups[index];
            const bool is_each = group.scoring == Scoring::each;
            const auto size = std::ranges::count(suite.cases, index, &CaseRecord::group);
            const double worth = group.points / (is_each ? static_cast<double>(size) : 1);
            std::vector<double> earned;
            for (size_t test = 0; test < suite.cases.size(); ++test) {
                const CaseResult& result = solution.cases[test];
                if (suite.cases[test].group != index) continue;
                earned.push_back(result.verdict == Verdict::AC
                                     ? std::clamp(earned_by(result, worth), 0.0, worth)
                                     : 0);
            }
            const double wanted = is_each ? std::accumulate(earned.begin(), earned.end(), 0.0)
                                          : std::ranges::min(earned);
            CHECK(std::abs(scores.groups[index] - wanted) < 0.6e-4);
            most += group.points;
        }
        CHECK(solution.score ==
              round_score(std::accumulate(scores.groups.begin(), scores.groups.end(), 0.0)));
        CHECK(solution.max_score == round_score(most));
        CHECK(solution.has_max_score);
    }
}

TEST_CASE("a stated tree is scored as its rules say, and does not cut a checker's points") {
    Random random(2);
    for (int round = 0; round < 500; ++round) {
        const Suite suite = random_tree(random);
        const SuiteRecord record = record_suite(suite);
        const SolutionResult solution = random_solution(record, random);
        const auto root = grade_of(0, suite, solution);
        CHECK(solution.score == (root ? round_score(root->second.score) : 0));
        CHECK(scores_of(solution, record).is_accepted ==
              (root && root->second.verdict == Verdict::AC));
    }
}

TEST_CASE("stored results open with the same tree and scores") {
    Random random(3);
    const TempDir folder;
    for (int round = 0; round < 40; ++round) {
        Results results{record_suite(round % 2 == 0 ? random_groups(random) : random_tree(random)),
                        {}};
        results.solutions = {random_solution(results.suite, random)};
        const std::string text = results_to_json(results_of_one_suite(results));
        const fs::path file = folder.path() / std::to_string(round);
        write_file(file, text);
        const SetResults opened = read_results(file);
        CHECK(opened.problems.at(0).results.suite.score_tree == results.suite.score_tree);
        CHECK(results_to_json(opened) == text);
    }
}

TEST_CASE("a group earns nothing unless its prerequisites, and theirs, are accepted") {
    Suite suite{"s", {ProgramTask()}, {Limits()}, {{"a"}, {"b"}, {"c"}, {"d"}}};
    suite.score_tree = {{.name = "root"},
                        {.name = "a"},
                        {.name = "b", .prerequisites = {"a"}},
                        {.name = "c", .prerequisites = {"b"}},
                        {.name = "d"}};
    for (size_t index = 0; index < 4; ++index) suite.cases.push_back({"", ProgramCase(), index});
    const SolutionResult solution{
        .name = "",
        .language = "",
        .cases = {{Verdict::WA}, {Verdict::AC}, {Verdict::AC}, {Verdict::AC}}};
    CHECK(scores_of(solution, record_suite(suite)).groups == std::vector<double>{0, 0, 0, 1});
}

TEST_CASE("many cases that share many points earn them exactly") {
    SuiteRecord suite{.name = "", .problem = "", .groups = {{"g", max_points}}};
    suite.cases.resize(30'001);
    set_score_tree(suite, {});
    CHECK(full_scores(suite).total == max_points);
}

}  // namespace
}  // namespace grader
