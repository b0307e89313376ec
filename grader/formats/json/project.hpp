// The members of a JSON suite that say how a submission's files become a program.
#pragma once

#include "fields/fields.hpp"
#include "model/suite.hpp"

namespace grader {

/// The provided files are relative to `folder`. Their paths are added to `provided_paths`.
ProjectRules read_project_rules(const Fields& suite, const fs::path& folder,
                                std::vector<fs::path>& provided_paths);

/// Throws InputError if the provided files do not lie where a suite in `folder` would look.
void describe_project(OrderedJson& json, const Suite& suite, const fs::path& folder);

}  // namespace grader
