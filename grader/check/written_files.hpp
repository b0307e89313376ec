#pragma once

#include "model/case_terms.hpp"
#include "submission/program_files.hpp"

namespace grader {

/// The size of the files that a program made or changed in `folder`, where it started with its
/// `own` files and, over them, those `of_case`.
uint64_t written_bytes(const fs::path& folder, const Files& own, const CaseFiles& of_case);

}  // namespace grader
