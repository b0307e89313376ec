#pragma once

#include "model/suite.hpp"

namespace grader {

/// Throws InputError if the suite's parts differ in ways that one file cannot say.
void require_fit_for_one_file(const Suite& suite);

/// JSON that loads as `suite` once it is saved as `file`, a case a line.
std::string suite_to_json(const Suite& suite, const fs::path& file);

}  // namespace grader
