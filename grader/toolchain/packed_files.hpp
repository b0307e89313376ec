// Files on their way to a cache, a warm compiler or the disk.
#pragma once

#include "submission/source_set.hpp"
#include "value/value.hpp"

namespace grader {

/// The entry's path, and then the path and the text of each companion.
Array companions_value(const SourceSet& sources);

/// One string that holds them all, and back.
std::string pack_files(const Files& files);
Files unpack_files(std::string_view packed);

/// Each may be executed.
void write_files(const fs::path& folder, const Files& files);

}  // namespace grader
