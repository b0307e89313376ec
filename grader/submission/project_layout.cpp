#include "submission/project_layout.hpp"

#include <algorithm>
#include <set>

#include "submission/mentions.hpp"
#include "submission/moved_imports.hpp"
#include "submission/start.hpp"

namespace grader {
namespace {

/// Counts, for each folder, the files that would be found by their importers if it were the top.
std::map<fs::path, size_t> modules_by_folder(const Files& files, const Files& provided,
                                             const FileType& type) {
    std::vector<Mentions> importers;
    for (const auto& [path, bytes] : provided) {
        if (type.is_code(path)) importers.emplace_back(path, bytes);
    }
    std::map<fs::path, size_t> counts;
    for (const auto& file : files) {
        if (!type.is_code(file.first)) continue;
        fs::path folder;
        for (const fs::path& part : fs::path(file.first)) {
            const fs::path inner =
                file.first.substr(folder.empty() ? 0 : folder.native().size() + 1);
            const auto finds = [&](const Mentions& importer) {
                return std::ranges::any_of(importer.spellings_of(inner), [&](const fs::path& path) {
                    return importer.paths().contains(path);
                });
            };
            if (!provided.contains(inner) && std::ranges::any_of(importers, finds))
                ++counts[folder];
            folder /= part;
        }
    }
    return counts;
}

/// Empty where the modules are at the top already.
fs::path folder_of_modules(const SourceSet& program, const Files& provided, const FileType& type) {
    const std::map<fs::path, size_t> counts = modules_by_folder(program.files, provided, type);
    if (counts.contains({})) return {};
    std::vector<fs::path> places;
    size_t most = 0;
    for (const auto& [folder, count] : counts) {
        if (count > most) places.clear();
        if (count >= most) places.push_back(folder / "module");
        most = std::max(most, count);
    }
    drop_auxiliary_files(places);
    narrow_to(places,
              [](const fs::path& place) { return place.parent_path().filename() == "src"; });
    if (!places.empty()) {
        return std::ranges::min(
                   places, {},
                   [](const fs::path& place) { return std::distance(place.begin(), place.end()); })
            .parent_path();
    }
    // Files may join by lying side by side, and a driver may import by a name that it computes.
    const bool is_in_src = fs::path(program.entry).parent_path() == "src" &&
                           std::ranges::none_of(provided, [](const auto& file) {
                               return is_within(file.first, "src");
                           });
    const bool joins_by_folder = syntax_of(program.entry).layout.joins_by_folder;
    return is_in_src && (joins_by_folder || !type.is_linked) ? "src" : "";
}

}  // namespace

void unwrap_project(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    std::set<fs::path> inner_folders{"src"};
    for (const auto& file : provided) inner_folders.insert(*fs::path(file.first).begin());
    if (!rules.main.empty()) inner_folders.insert(*fs::path(rules.main).begin());
    const std::map<fs::path, size_t> modules = modules_by_folder(program.files, provided, type);
    fs::path root;
    for (const fs::path& part : fs::path(program.entry).parent_path()) {
        const fs::path deeper = root / part;
        const auto is_left_behind = [&](const auto& file) {
            return (type.is_code(file.first) || is_build_file(file.first)) &&
                   !is_within(file.first, deeper);
        };
        if (inner_folders.contains(part) || modules.contains(root) ||
            is_package([&](auto name) { return program.files.contains(deeper / name); }) ||
            std::ranges::any_of(program.files, is_left_behind))
            break;
        root = deeper;
    }
    if (root.empty()) return;
    Files moved;
    for (auto& [path, bytes] : program.files) {
        if (is_within(path, root))
            moved[fs::path(path).lexically_relative(root)] = std::move(bytes);
    }
    program.files = std::move(moved);
    program.entry = fs::path(program.entry).lexically_relative(root);
}

void expose_modules(SourceSet& program, const Files& provided, const FileType& type) {
    const fs::path folder = folder_of_modules(program, provided, type);
    if (folder.empty()) return;
    const auto new_place = [&](const fs::path& place) {
        return is_within(place, folder) ? place.lexically_relative(folder) : place;
    };
    Files exposed;
    std::set<fs::path> top_names;
    for (auto& [path, bytes] : program.files) {
        std::string moved =
            type.is_code(path) ? with_imports_moved(path, program.files, new_place) : bytes;
        if (!is_within(path, folder)) {
            bytes = std::move(moved);
            continue;
        }
        const fs::path inner = fs::path(path).lexically_relative(folder);
        exposed[inner] = std::move(moved);
        top_names.insert(*inner.begin());
    }
    // The first copies stay for imports such as src.util, unless they would be linked twice.
    std::erase_if(program.files, [&](const auto& file) {
        return top_names.contains(*fs::path(file.first).begin()) ||
               (type.is_linked && is_within(file.first, folder));
    });
    program.files.merge(exposed);
}

}  // namespace grader
