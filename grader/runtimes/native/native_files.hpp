#pragma once

#include "os/temp_dir.hpp"
#include "submission/source_set.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// Where a submission's other files lie while it is compiled.
constexpr const char* companions_folder = "grader-files/";

/// What a rule for make, as a compiler writes it, depends on.
Words files_in_rule(const std::string& rule);

/// Writes a submission's files. Gives the flags with which a compiler finds the headers in its
/// folders `searched`.
Words lay_out_companions(const Files& files, const std::vector<fs::path>& searched,
                         const TempDir& scratch);

}  // namespace grader
