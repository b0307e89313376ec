#pragma once

#include "formats/loader.hpp"

namespace grader {

struct SetProblem {
    std::string name;
    /// Null if it is broken, and `fault` then says why.
    std::shared_ptr<LoadedProblem> loaded = {};
    std::string fault = {};
    /// Picks each student's file.
    std::optional<std::string> entry = {};
    /// What a full score is scaled to.
    std::optional<double> points = {};
    /// Such as "A", in a contest.
    std::string label = {};
};

/// Several suites that are judged in one run. A suite on its own is one problem, and is no set.
struct ProblemSet {
    std::string name;
    bool is_set = false;
    std::vector<SetProblem> problems = {};
    /// That list the problems.
    std::vector<fs::path> files = {};
    /// Only the problems of some name were loaded.
    bool is_narrowed = false;
    /// A folder of packages, and not a list of suites with their points.
    bool is_contest = false;
};

/// Gives the folder that an archive stands for, and any other path as it is.
using PathOpener = std::function<fs::path(const fs::path&)>;

/// Loads a JSON file with "problems", a folder of packages at any depth, or any suite. With
/// `wanted`, only the problems whose name or label matches it. Throws InputError, except for a
/// fault in one package of a contest.
ProblemSet load_problem_set(const fs::path& path, const LoadOptions& options,
                            const std::optional<std::string>& wanted = {},
                            const PathOpener& open_path = {});

}  // namespace grader
