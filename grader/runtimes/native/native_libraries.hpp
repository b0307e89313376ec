// A suite's `libraries`, for C and C++. Each is a header, an archive or a shared library; or a
// folder that holds those, itself or in include/ and lib/.
#pragma once

#include "submission/project_rules.hpp"
#include "toolchain/spec.hpp"

namespace grader {

std::vector<fs::path> include_folders_of(const Libraries& libraries);

/// With these, a program takes from each what it needs, and finds the shared ones as it starts.
Words linker_flags_of(const Libraries& libraries);

}  // namespace grader
