#include "os/temp_dir.hpp"
#include "toolchain/language.hpp"
#include "toolchain/toolchain.hpp"

// Where a C or C++ submission's other files lie while it is compiled.
#pragma once

namespace grader {

constexpr const char* companions_folder = "grader-files/";

/// Writes the submission's files. Gives the flags with which the compiler finds its headers.
Words lay_out_companions(const Source& source, const TempDir& scratch);

}  // namespace grader
