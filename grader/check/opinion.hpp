#pragma once

#include <optional>
#include <string>

namespace grader {

/// What a comparison or a checker made of a whole program's output.
struct Opinion {
    /// The last two say nothing of the solution.
    enum class Kind { right, wrong, checker_failed, checker_hung };

    Kind kind = Kind::right;
    /// Students may read that of a wrong output. Where the checker failed, only the first line is
    /// the judge's own.
    std::string message = {};
    /// In points, or as a share of the case's points.
    std::optional<double> score = {};
    std::optional<double> score_multiplier = {};
    /// Of an ICPC checker: its judgemessage.txt, which a promise may be about.
    std::optional<std::string> judge_message = {};
    /// Of an ICPC checker that rejects: all that it said outside teammessage.txt.
    std::string judges_only = {};
};

inline Opinion opinion_of(const std::optional<std::string>& difference) {
    return difference ? Opinion{Opinion::Kind::wrong, *difference} : Opinion();
}

}  // namespace grader
