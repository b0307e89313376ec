// What the project readers share. Each lies in its language's folder.
#pragma once

#include <stdexcept>

#include "os/registry.hpp"
#include "toolchain/projects/recipe.hpp"

namespace grader {

/// A manifest cannot be followed. The message names it.
class ManifestError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value of a definition's `project`, once it is Registered.
struct ProjectKind {
    std::string_view name;
    /// For a project without a manifest.
    std::vector<BuildRecipe> (*layout)(BuildRecipe plain, const ProjectContext& context);
    /// None if there is no manifest. Throws ManifestError.
    std::optional<BuildRecipe> (*manifest)(const BuildRecipe& plain,
                                           const ProjectContext& context) = nullptr;
};

constexpr size_t max_project_libraries = 32;

/// A student writes the manifest, and must not make the judge fail to start a compiler. Throws
/// ManifestError.
void require_passable_words(const CompileUnit& unit);

/// The file that `pattern` names in `folder`, or else in the nearest folder above it.
std::optional<fs::path> nearest_file(const Files& files, fs::path folder,
                                     const std::string& pattern);

/// Without a byte order mark. Throws ManifestError if it is absent or too large.
std::string manifest_text(const Files& files, const fs::path& path);

/// As `files` would spell it: with no "." or "..", and no slash at its end.
fs::path path_from(const fs::path& folder, const std::string& written);

/// "./" and the path, which no compiler takes for an option.
std::string as_argument(const fs::path& path);

/// Empty if there are none.
std::string remark_on_packages(const fs::path& manifest, const Words& names);

}  // namespace grader
