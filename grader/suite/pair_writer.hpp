#pragma once

#include "suite/suite.hpp"

namespace grader {

/// Saves a whole-program suite's answers as files in `folder`. In the suite's own folder, each goes
/// beside its input, over any old one; in another, the inputs are copied too.
void write_pair_folder(const Suite& suite, const std::vector<Value>& answers,
                       const fs::path& folder);

}  // namespace grader
