// Keeps a package from being read as a simpler kind of suite, which would show its secret cases and
// lose its checker and limits.
#pragma once

#include "os/file.hpp"

namespace grader {

/// Throws InputError that names any file of a problem's settings, or any other package's
/// data/secret, below a folder that has no problem.yaml.
void refuse_unread_settings(const fs::path& folder);

/// For a folder of .in files. Throws InputError if it is all of a package's data, and warns if it
/// is a part, or holds settings of groups.
void check_for_enclosing_package(const fs::path& folder);

}  // namespace grader
