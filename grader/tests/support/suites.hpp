// Reads suites as the commands do.
#pragma once

#include "model/suite.hpp"
#include "tests/support/scratch.hpp"

namespace grader::tests {

/// Throws InputError.
Suite suite_at(const fs::path& path);
/// Saves it as s.json in the current folder.
Suite suite_of_json(std::string_view json);

/// As `refusal_of` gives them. These also read a set, or a contest.
std::string refusal_at(const fs::path& path);
std::string refusal_of_json(std::string_view json);

/// "NAME in GROUP" for each, with " (hidden)" where it is, and "; " between them.
std::string cases_in(const Suite& suite);

}  // namespace grader::tests
