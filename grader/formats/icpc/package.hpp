// What the parts of the reader share.
#pragma once

#include "fields/fields.hpp"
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

/// Adds the cases, groups and scores of data/sample and data/secret to a package's suite, whose
/// programs are known.
void read_package_data(LoadedProblem& problem, const IcpcSettings& settings, const Fields& grading,
                       bool needs_answers, Faults& faults);

/// It need not exist.
fs::path group_settings_file(const fs::path& folder);

/// What the .files folder beside an input holds. Throws InputError.
CaseFiles files_of_case(const fs::path& input, const fs::path& link_root);

/// As `Package` has them.
std::vector<Example> read_icpc_examples(const IcpcSettings& settings, const LoadedProblem& problem);
DataChecks read_icpc_checks(const IcpcSettings& settings, const LoadedProblem& problem);

}  // namespace grader
