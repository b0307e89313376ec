#pragma once

#include "result/results.hpp"

namespace grader {

/// All are rounded to four decimals, so that every report shows the same number.
struct Scores {
    /// One for each group.
    std::vector<double> groups = {};
    double total = 0;
    /// With a score tree: each node's score by its name, and the root's verdict.
    std::map<std::string, double> nodes = {};
    bool is_accepted = false;
};

/// `cases` holds one result for each of the suite's, or none.
Scores scores_of(const std::vector<CaseResult>& cases, const SuiteRecord& suite);

/// Those of a solution that passes everything.
Scores full_scores(const SuiteRecord& suite);

double round_score(double score);

/// With no more digits than it has: "60", "33.3333".
std::string format_score(double score);

}  // namespace grader
