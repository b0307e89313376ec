// Where a C or C++ submission's other files lie while it is compiled.
#pragma once

#include "os/temp_dir.hpp"
#include "toolchain/target.hpp"

namespace grader {

constexpr const char* companions_folder = "grader-files/";

/// Writes the submission's files. Gives the flags with which the compiler finds its headers.
Words lay_out_companions(const SourceSet& sources, const TempDir& scratch);

}  // namespace grader
