#pragma once

#include "formats/icpc/package.hpp"
#include "formats/settings_file.hpp"

namespace grader {

/// Adds the cases, groups and scores of data/sample and data/secret to a package's suite, whose
/// programs are known.
void read_package_data(LoadedProblem& problem, const IcpcSettings& settings, const Fields& grading,
                       bool needs_answers, Faults& faults);

/// It need not exist.
fs::path group_settings_file(const fs::path& folder);

/// What the .files folder beside an input holds. Throws InputError.
CaseFiles files_of_case(const fs::path& input, const fs::path& link_root);

}  // namespace grader
