#pragma once

#include "model/suite.hpp"
#include "toolchain/compile_cache.hpp"

namespace grader {

/// Gets the digests of the suite's large inputs and answers ready: from `cache`, or else on every
/// core. Reading them one by one would add a fifth to the time of a quick solution.
void digest_large_files(const Suite& suite, CompileCache& cache);

}  // namespace grader
