// The members of a JSON suite that are for whole programs.
#pragma once

#include "suite/json_fields.hpp"
#include "suite/suite.hpp"

namespace grader {

/// A checker's path is relative to `folder`.
Task read_stdio_task(const JsonFields& suite, const fs::path& folder);

/// What all cases of the file share.
std::shared_ptr<const CaseTerms> read_stdio_terms(const JsonFields& suite, const Task& task);

}  // namespace grader
