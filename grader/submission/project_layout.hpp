// Where a submission's files belong, beside those that the suite provides.
#pragma once

#include "submission/project_rules.hpp"

namespace grader {

/// Lets Bank.py stand for a missing bank.py that the reference has and the tests import. An import
/// alone says too little: a student's Random.py must not hide the library's random.
void match_letter_case(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Takes away the folders, of any name, that students wrap their work in.
void unwrap_project(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Where a provided driver would find none of the modules that it imports, brings those of a
/// folder such as src/ to the top.
void expose_modules(SourceSet& program, const Files& provided, const FileType& type);

}  // namespace grader
