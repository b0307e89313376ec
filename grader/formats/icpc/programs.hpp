// The programs that an ICPC package holds beside its submissions.
#pragma once

#include "formats/origin.hpp"
#include "model/suite.hpp"

namespace grader {

/// Each entry of the folder but for headers and notes.
std::vector<fs::path> programs_in(const fs::path& folder);

/// With its constants put in, and the files beside it that it names. Throws InputError.
Helper read_package_program(const fs::path& path, const Origin& origin, const Constants& constants);

/// The files that join each submission. Throws InputError.
ProjectRules read_included_files(const Origin& origin, const Constants& constants);

/// Our names for the format's language codes. Empty where all are allowed.
std::vector<std::string> languages_for(const std::vector<std::string>& codes);

/// Compiled Python, and what BAPCtools' users set aside by its extension.
bool is_set_aside(const fs::path& path);

}  // namespace grader
