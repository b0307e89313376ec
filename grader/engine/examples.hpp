#pragma once

#include "engine/engine.hpp"
#include "formats/icpc/examples.hpp"

namespace grader {

/// A package's example submissions, as two lists in step. What holds no source is left out.
struct Examples {
    std::vector<Submission> submissions;
    std::vector<std::vector<Expectation>> expectations;
};

/// Throws InputError.
Examples find_examples(const Suite& package, const LanguageTable& languages);

}  // namespace grader
