// Brings a student's files to where unit tests find those of the reference solution.
#pragma once

#include "submission/project_rules.hpp"

namespace grader {

/// Lets Bank.py stand for a missing bank.py that the reference has and some file uses. An import
/// alone says too little: a student's Random.py must not hide the library's random.
void match_letter_case(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Where tests import src/bank.js and the files were handed in flat, copies them to the reference's
/// folders. The first copies stay, for the imports among them.
void fill_reference_folders(SourceSet& program, const ProjectRules& rules, const FileType& type);

}  // namespace grader
