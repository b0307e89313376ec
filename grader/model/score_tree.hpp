#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader {

/// Of any one score, so that sums of them stay finite and whole points stay exact.
constexpr double largest_score = 1e15;

/// A folder of test data in an ICPC scoring problem: how its cases and subfolders add up.
struct ScoreNode {
    enum class Sum { sum, avg, min, max, pass_fail };
    /// How many of its parts must be accepted for it to be.
    enum class Needs { all, any, none };

    /// Also that of the group which holds its own cases.
    std::string name;
    /// An index; the root is its own parent.
    size_t parent = 0;
    Sum sum = Sum::sum;
    Needs needs = Needs::all;
    /// Parts after a rejected one are left out.
    bool stops_at_rejection = false;
    /// Whether its parent adds it in. Samples often do not count.
    bool counts = true;
    /// For a case to which the checker gave no score.
    double accept_score = 1;
    double reject_score = 0;
    std::optional<double> max_score = {};
    /// Nodes that must be accepted whole, or it scores nothing.
    std::vector<std::string> prerequisites = {};
    /// The package's own grader adds up its parts, and is given these.
    std::optional<std::vector<std::string>> grader_arguments = {};

    bool operator==(const ScoreNode&) const = default;
};

/// The root first, and each node after its parent. Empty where groups are simply added.
using ScoreTree = std::vector<ScoreNode>;

}  // namespace grader
