// Every suite is scored by one tree.
#pragma once

#include <functional>

#include "result/results.hpp"
#include "text/numbers.hpp"

namespace grader {

/// Call it once the groups and cases are known. Where `stated` is empty, the groups imply the tree:
/// each shares its points among its cases, and the root adds them up.
void set_score_tree(SuiteRecord& suite, ScoreTree stated);

/// All are rounded to four decimals, so that every report shows the same number.
struct Scores {
    /// For each group, what its own cases add.
    std::vector<double> groups = {};
    /// For each node, unless it has no part.
    std::vector<std::optional<double>> nodes = {};
    /// Of the root.
    double total = 0;
    bool is_accepted = false;
};

Scores scores_of(const SolutionResult& solution, const SuiteRecord& suite);
/// Those of a solution that passes everything.
Scores full_scores(const SuiteRecord& suite);

/// Sets its score and the most that it could be, once it has its verdict.
void add_score(SolutionResult& solution, const SuiteRecord& suite);

using GroupGrader = std::function<Grade(const ScoreNode& node, const std::vector<Grade>& parts)>;
/// Asks `grader` about each node that has `grader_arguments`, from the leaves up.
Grades grade_groups(const std::vector<CaseResult>& cases, const SuiteRecord& suite,
                    const GroupGrader& grader);

double round_score(double score);

}  // namespace grader
