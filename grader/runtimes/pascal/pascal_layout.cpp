#include <set>

#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

std::vector<BuildRecipe> pascal_layout(BuildRecipe plain, const ProjectContext& context) {
    // {$R *.res} names its file after the entry, which has another name here.
    const auto resources = plain.files.find(fs::path(context.entry).replace_extension(".res"));
    if (resources != plain.files.end())
        plain.files[fs::path(plain.program.main).replace_extension(".res")] = resources->second;

    std::set<std::string> search_paths;
    for (const auto& file : plain.files) {
        const std::string extension = lowercase_extension(file.first);
        const fs::path folder = fs::path(file.first).parent_path();
        if (folder == context.entry.parent_path()) continue;
        if (extension == ".pas" || extension == ".pp")
            search_paths.insert("-Fu" + as_argument(folder));
        if (extension == ".inc") search_paths.insert("-Fi" + as_argument(folder));
    }
    BuildRecipe recipe = plain;
    recipe.program.settings.assign(search_paths.begin(), search_paths.end());
    if (lowercase_extension(context.entry) == ".dpr")
        recipe.program.settings.emplace_back("-Mdelphi");
    if (recipe.program.settings.empty()) return {std::move(plain)};
    return {std::move(recipe), std::move(plain)};
}

const Registered<ProjectKind> pascal_projects({"pascal", pascal_layout});

}  // namespace
}  // namespace grader
