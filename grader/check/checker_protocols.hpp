#pragma once

#include "check/opinion.hpp"
#include "launch/runner.hpp"
#include "model/suite.hpp"

namespace grader {

/// What a checker's end, its messages and the files in its `feedback` folder mean.
Opinion read_opinion(const Checker& checker, const Outcome& outcome, const fs::path& feedback,
                     const CaseTerms& terms);

}  // namespace grader
