#pragma once

#include "submission/submission.hpp"

namespace grader {

SourceSet read_files(const Submission& submission, const FileType& type,
                     const std::set<fs::path>& closed);

}  // namespace grader
