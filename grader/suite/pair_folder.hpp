#pragma once

#include "suite/loader.hpp"

namespace grader {

/// The .in files at any depth, in natural order. Links to folders are not followed.
std::vector<fs::path> input_files_below(const fs::path& folder);

/// Loads `inputs`, each with its .ans or .out file, as a suite. Throws InputError.
Suite load_pair_folder(const fs::path& folder, const std::vector<fs::path>& inputs,
                       const LoadOptions& options);

}  // namespace grader
