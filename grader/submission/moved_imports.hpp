#pragma once

#include "submission/source_set.hpp"

namespace grader {

/// The text of the file at `path`, with the paths that it imports as they must be once the files of
/// `folder` lie at the top. `files` is the program before that move.
std::string with_imports_moved(const fs::path& path, const Files& files, const fs::path& folder);

}  // namespace grader
