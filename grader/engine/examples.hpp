#pragma once

#include "formats/loaded_problem.hpp"
#include "submission/submission.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// A package's example submissions, as two lists in step. What holds no source is left out.
struct Examples {
    std::vector<Submission> submissions;
    std::vector<std::vector<Expectation>> expectations;
};

/// Throws InputError.
Examples find_examples(const LoadedProblem& problem, const LanguageTable& languages);

}  // namespace grader
