// Where a submission's files belong, beside those that the suite provides.
#pragma once

#include "submission/project_rules.hpp"

namespace grader {

/// Takes away the folders, of any name, that students wrap their work in.
void unwrap_project(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Where a provided driver would find none of the modules that it imports, brings those of a
/// folder such as src/ to the top.
void expose_modules(SourceSet& program, const Files& provided, const FileType& type);

}  // namespace grader
