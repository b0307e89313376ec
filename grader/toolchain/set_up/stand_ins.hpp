// Files that take a student's place, so that a suite's own commands can be tried on their own.
#pragma once

#include "submission/source_set.hpp"

namespace grader {

/// Code that does nothing, and that links beside any other.
std::string stand_in_for(const fs::path& file);

/// Adds one for each file of code that `text` names and `files` lack. An object file names its
/// source in the language `type`.
void add_stand_ins(Files& files, std::string_view text, const FileType& type);

/// Adds one for each program, such as ./app, that `text` names and `files` lack.
void add_stand_in_programs(Files& files, std::string_view text);

}  // namespace grader
