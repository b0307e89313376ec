// Go's modules are laid out in a GOPATH. Unlike module mode, that needs no download to check
// go.sum, and accepts a go.mod that a later Go wrote.
#include "runtimes/go/go_module.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "text/strings.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

struct GoModule {
    std::string path;
    /// What Go assumes where go.mod does not say.
    std::string version = "1.16";
    Words required = {};
};

GoModule parse_go_mod(const std::string& text) {
    GoModule module;
    std::string block;
    for (const std::string_view line : split_lines(text)) {
        Words words = split_words(replace_all(line.substr(0, line.find("//")), "\"", " "));
        if (words.size() == 2 && words[1] == "(") {
            block = words[0];
            continue;
        }
        if (words == Words{")"}) block.clear();
        if (!block.empty()) words.insert(words.begin(), block);
        if (words.size() < 2) continue;
        if (words[0] == "module") module.path = words[1];
        if (words[0] == "go") module.version = words[1];
        if (words[0] == "require" && !line.ends_with("// indirect"))
            module.required.push_back(words[1]);
    }
    return module;
}

/// "1.22" for "1.22.1" and "1.22rc1".
std::string go_language_of(const std::string& version) {
    return version.substr(0, version.find_first_not_of("0123456789", 2));
}

bool is_earlier_go(const std::string& left, const std::string& right) {
    return ::strverscmp(go_language_of(left).c_str(), go_language_of(right).c_str()) < 0;
}

/// Given a folder, Go leaves out tests and the files of other systems, and takes assembly.
void try_go_package_first(BuildRecipe& recipe, const ProjectContext& context) {
    std::vector<Words>& lists = recipe.program.source_lists;
    const fs::path folder = fs::path(recipe.program.main).parent_path();
    std::erase_if(lists, [&](const Words& list) {
        return std::ranges::any_of(list, [&](const std::string& source) {
            return path_from({}, source).parent_path() != folder;
        });
    });
    // Go might leave out such an entry too, and build another program.
    const std::string& entry = recipe.files.at(recipe.program.main);
    const bool is_constrained = contains(entry, "//go:build") || contains(entry, "+build ");
    if (!context.is_function && !is_constrained) lists.insert(lists.begin(), {as_argument(folder)});
}

std::vector<BuildRecipe> go_layout(BuildRecipe plain, const ProjectContext& context) {
    plain.program.settings = {"-lang=go" + go_language_of(context.version)};
    if (plain.files.size() > 1) try_go_package_first(plain, context);
    return {std::move(plain)};
}

std::optional<BuildRecipe> read_go_module(const BuildRecipe& plain, const ProjectContext& context) {
    const auto manifest = nearest_file(plain.files, context.entry.parent_path(), "go.mod");
    if (!manifest) return std::nullopt;
    GoModule own = parse_go_mod(manifest_text(plain.files, *manifest));
    if (!is_inner_path(own.path)) throw ManifestError(manifest->string() + " names no module");

    // The others are for `replace` and go.work.
    std::map<fs::path, std::string> modules{{manifest->parent_path(), own.path}};
    std::set<std::string> present{own.path};
    for (const auto& file : plain.files) {
        const fs::path path = file.first;
        if (path.filename() != "go.mod" || std::count(path.begin(), path.end(), "vendor") > 0)
            continue;
        const std::string name = parse_go_mod(manifest_text(plain.files, path)).path;
        modules.emplace(path.parent_path(),
                        is_inner_path(name) && present.insert(name).second ? name : "");
    }
    const auto moved = [&](const fs::path& path) -> std::string {
        // A folder sorts before those below it.
        const auto module = std::find_if(modules.rbegin(), modules.rend(), [&](const auto& one) {
            return is_within(path, one.first);
        });
        // The commands look for a function's driver where it is.
        if (module == modules.rend() || module->second.empty() || path == "grader_driver.in")
            return path;
        return fs::path(go_modules_folder) / module->second /
               path.lexically_relative(module->first);
    };

    BuildRecipe recipe{.files = {}, .program = plain.program};
    for (const auto& [path, bytes] : plain.files) recipe.files[moved(path)] = bytes;
    recipe.program.main = moved(plain.program.main);
    for (Words& list : recipe.program.source_lists) {
        for (std::string& source : list) source = as_argument(moved(path_from({}, source)));
    }
    try_go_package_first(recipe, context);
    for (const auto& [folder, name] : modules) {
        if (!name.empty())
            recipe.shown_paths.emplace_back(fs::path(go_modules_folder) / name / "", folder / "");
    }
    std::ranges::sort(recipe.shown_paths, std::greater());

    // From 1.22 on, each turn of a loop has its own variable.
    const bool shares_loop_variables =
        is_earlier_go(own.version, "1.22") && context.has_version("1.22");
    recipe.program.settings = {"-lang=go" +
                               go_language_of(shares_loop_variables ? "1.21" : context.version)};
    std::erase_if(own.required, [&](const std::string& name) {
        return present.contains(name) || is_go_package_in(context.libraries, name) ||
               plain.files.contains(manifest->parent_path() / "vendor/modules.txt");
    });
    Words remarks{remark_on_packages(*manifest, own.required)};
    if (is_earlier_go(context.version, own.version)) {
        remarks.push_back(manifest->string() + " asks for Go " + own.version +
                          ", and this machine has " + context.version);
    }
    recipe.remark = trim(join(remarks, "\n"));
    return recipe;
}

const Registered<ProjectKind> go_projects({"go", go_layout, read_go_module});

}  // namespace

std::string go_module_name(const Files& files, const fs::path& manifest) {
    return parse_go_mod(manifest_text(files, manifest)).path;
}

bool is_go_package_in(const std::vector<fs::path>& roots, const std::string& path) {
    return is_inner_path(path) && std::ranges::any_of(roots, [&](const fs::path& root) {
               return is_existing_folder(root / "src" / path);
           });
}

}  // namespace grader
