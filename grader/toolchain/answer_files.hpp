#pragma once

#include <memory>

#include "toolchain/solution.hpp"

namespace grader {

/// A submission that is the answers themselves. It runs nothing, and only holds its files.
std::unique_ptr<Solution> make_answer_files(Submission submission);

/// The file that answers the case of that name, or null. It is named like the case, or else like
/// the end of its name, with any extension. Of two such files, a .out or .ans file counts.
const std::string* find_answer_file(const SourceSet& answers, const std::string& case_name);

}  // namespace grader
