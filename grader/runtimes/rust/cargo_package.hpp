#pragma once

#include "toolchain/projects/recipe.hpp"

namespace grader {

struct TestedPackage {
    /// Its last library is the package's own. Its program has what Cargo would tell a test, but for
    /// that library.
    BuildRecipe recipe;
    std::string library_name;
};

/// Throws ManifestError.
TestedPackage read_tested_package(const Files& files, const fs::path& manifest,
                                  const ProjectContext& context);

}  // namespace grader
