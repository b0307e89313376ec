// What the parts of the reader share.
#pragma once

#include "formats/loaded_problem.hpp"

namespace grader {

/// What problem.yaml says of how the rest of the package is read.
struct IcpcSettings {
    bool is_legacy = true;
    /// From version 2025-09, a folder is a group only if it has a file of settings.
    bool declares_groups = false;
    Constants constants = {};
    /// These come before each case's own flags.
    std::vector<std::string> flags = {};
};

/// As `Package` has them.
std::vector<Example> read_icpc_examples(const Origin& origin, const IcpcSettings& settings);
DataChecks read_icpc_checks(const LoadedProblem& problem, const IcpcSettings& settings);

}  // namespace grader
