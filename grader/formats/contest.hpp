#pragma once

#include <optional>

#include "os/file.hpp"

namespace grader {

struct ContestProblem {
    /// Within the contest's folder.
    fs::path path;
    std::string label = {};
    std::optional<int64_t> time_ms = {};
};

/// The packages at any depth: those that problems.yaml lists, in its order, and then the others.
/// None if `folder` is no contest. Throws InputError for a fault in problems.yaml.
std::vector<ContestProblem> find_contest_problems(const fs::path& folder);

}  // namespace grader
