// Brings a student's files to where unit tests find those of the reference solution.
#pragma once

#include "submission/project_rules.hpp"

namespace grader {

/// Lets Bank.py stand for a missing bank.py that the reference has and some file uses. An import
/// alone says too little: a student's Random.py must not hide the library's random.
void match_letter_case(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Where tests import src/bank.js and the files were handed in flat, moves them to the reference's
/// folders.
void fill_reference_folders(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Drops what tests would import in place of a provided file, as data.js is preferred to data.json.
void drop_rivals_of_provided(SourceSet& program, const ProjectRules& rules, const FileType& type);

}  // namespace grader
