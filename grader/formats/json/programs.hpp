// The members of a JSON suite that are for whole programs.
#pragma once

#include "fields/fields.hpp"
#include "model/suite.hpp"

namespace grader {

/// A checker's path is relative to `folder`.
Task read_stdio_task(const Fields& suite, const fs::path& folder);

/// The member "checker" of a function's or class's suite: none, or one.
std::vector<Checker> read_checker_function(const Fields& suite, const fs::path& folder);

/// Its path is written as seen from `folder`.
OrderedJson checker_to_json(const Checker& checker, const fs::path& folder);

}  // namespace grader
