// Problems in the formats of judges that grader does not read. Their cases look like plain files,
// and would be judged without their checker, limits and subtasks.
#pragma once

#include "os/file.hpp"

namespace grader {

/// Whether the settings of such a problem lie directly in `folder`.
bool holds_other_judges_settings(const fs::path& folder);

/// Throws InputError that names the judge and the file, if `path` is such a file or holds one at
/// any depth.
void refuse_other_judges(const fs::path& path);

}  // namespace grader
