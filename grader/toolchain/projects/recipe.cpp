#include "toolchain/projects/recipe.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {

void require_passable_words(const CompileUnit& unit) {
    std::string words = unit.main + join(unit.settings, " ");
    for (const auto& variable : unit.environment) words += variable.second;
    if (words.size() > 64 * kibibyte || words.find('\0') != std::string::npos)
        throw ManifestError("its settings are too long, or hold a zero byte");
}

std::optional<std::string> unwritable_path(const Files& files) {
    for (const auto& file : files) {
        const auto inner = files.lower_bound(file.first + "/");
        if (!is_inner_path(file.first) || file.first.size() > PATH_MAX * 3 / 4 ||
            (inner != files.end() && inner->first.starts_with(file.first + "/")))
            return file.first;
    }
    return std::nullopt;
}

bool ProjectContext::has_version(const std::string& least) const {
    return ::strverscmp(version.c_str(), least.c_str()) >= 0;
}

BuildRecipe plain_recipe(Files files, const std::string& entry, const SourceSet& sources,
                         bool tries_folder_first) {
    std::vector<Words> lists = sources.widenings();
    for (Words& list : lists) {
        // Last, because some compilers need a module before its user.
        list.push_back(entry);
        std::ranges::transform(list, list.begin(), as_argument);
    }
    const bool has_others = lists.size() > 1;
    if (tries_folder_first && has_others) std::swap(lists[0], lists[1]);
    // Alone, the entry would be blamed for all that its neighbours define.
    return {.files = std::move(files),
            .program = {.main = entry, .source_lists = std::move(lists)},
            .blamed_list = has_others && !tries_folder_first ? 1U : 0U};
}

std::vector<BuildRecipe> recipes_for(const std::string& kind, BuildRecipe plain,
                                     const ProjectContext& context) {
    const std::vector<ProjectKind>& kinds = Registered<ProjectKind>::all();
    const auto known = std::ranges::find(kinds, kind, &ProjectKind::name);
    if (known == kinds.end()) return {std::move(plain)};
    std::vector<BuildRecipe> recipes;
    try {
        auto stated = known->manifest != nullptr ? known->manifest(plain, context) : std::nullopt;
        if (stated) {
            require_passable_words(stated->program);
            std::ranges::for_each(stated->libraries, require_passable_words);
            recipes.push_back(std::move(*stated));
        }
    } catch (const ManifestError& error) {
        plain.remark = fmt::format("it was built without its manifest, because {}", error.what());
    }
    for (BuildRecipe& recipe : known->layout(std::move(plain), context))
        recipes.push_back(std::move(recipe));
    return recipes;
}

std::optional<fs::path> nearest_file(const Files& files, fs::path folder,
                                     const std::string& pattern) {
    for (;; folder = folder.parent_path()) {
        const std::string prefix = (folder / "").string();
        for (auto file = files.lower_bound(prefix);
             file != files.end() && file->first.starts_with(prefix); ++file) {
            const std::string name = file->first.substr(prefix.size());
            if (!contains(name, "/") && glob_matches(pattern, name)) return file->first;
        }
        if (!folder.has_relative_path()) return std::nullopt;
    }
}

std::string manifest_text(const Files& files, const fs::path& path) {
    constexpr size_t max_manifest_bytes = 128 * kibibyte;
    const auto file = files.find(path);
    if (file == files.end()) throw ManifestError(path.string() + " is not among its files");
    if (file->second.size() > max_manifest_bytes) {
        throw ManifestError(
            fmt::format("{} holds more than {} KiB", path.string(), max_manifest_bytes / kibibyte));
    }
    return decode_source(file->second, std::nullopt).text;
}

fs::path path_from(const fs::path& folder, const std::string& written) {
    const fs::path path = (folder / replace_all(written, "\\", "/") / ".").lexically_normal();
    return path == "." ? fs::path() : path.has_filename() ? path : path.parent_path();
}

std::string as_argument(const fs::path& path) {
    return "./" + path.string();
}

std::string remark_on_packages(const fs::path& manifest, const Words& names) {
    if (names.empty()) return {};
    return fmt::format("{} asks for {}, and grader downloads no packages", manifest.string(),
                       join_first(names, 5, ", "));
}

}  // namespace grader
