#pragma once

#include "suite/loader.hpp"

namespace grader {

/// Whether a folder is meant as an ICPC problem package.
bool is_package(const fs::path& folder);

/// Throws InputError that lists every fault, and all that would change a verdict and is not
/// supported.
Suite load_package(const fs::path& folder, const LoadOptions& options);

}  // namespace grader
