// The files beside a solution that was named alone. Its folder may hold others' work too.
#pragma once

#include "submission/source_set.hpp"

namespace grader {

/// Adds the headers that it includes, from its own folder and below. It takes no source file, no
/// header of another source file, and nothing at or below `closed`, which are canonical.
void add_own_headers(SourceSet& program, const FileType& type, const std::set<fs::path>& closed);

/// Names a file that lies beside it, and that it imports and did not get. Empty if there is none.
std::string remark_on_neighbours(const SourceSet& program, const FileType& type);

}  // namespace grader
