#pragma once

#include "toolchain/projects/recipe.hpp"

namespace grader {

/// The definition has its parent in GOPATH.
constexpr const char* go_modules_folder = "grader-modules/src";

/// Empty if it names none. Throws ManifestError.
std::string go_module_name(const Files& files, const fs::path& manifest);

/// Whether one of these folders, each laid out like a GOPATH, has what `path` imports.
bool is_go_package_in(const std::vector<fs::path>& roots, const std::string& path);

}  // namespace grader
