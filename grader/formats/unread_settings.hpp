// Keeps a problem from being read as a simpler kind of suite, which would show its secret cases and
// lose its checker, limits and subtasks.
#pragma once

#include "os/file.hpp"

namespace grader {

/// Whether the settings of a judge whose format grader does not read lie directly in `folder`.
bool holds_other_judges_settings(const fs::path& folder);

/// Throws InputError that names the judge and the file, if `path` is such a file or holds one at
/// any depth.
void refuse_other_judges(const fs::path& path);

/// Throws InputError that names any file of a problem's settings, or any other package's
/// data/secret, below a folder that has no problem.yaml.
void refuse_unread_settings(const fs::path& folder);

/// For a folder of .in files. Throws InputError if it is all of a package's data, and warns if it
/// is a part, or holds settings of groups.
void check_for_enclosing_package(const fs::path& folder);

}  // namespace grader
