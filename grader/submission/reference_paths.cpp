#include "submission/reference_paths.hpp"

#include <algorithm>

#include "submission/backups.hpp"
#include "submission/mentions.hpp"
#include "submission/moved_imports.hpp"
#include "submission/start.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::vector<Mentions> mentions_in(const Files& files, const FileType& type) {
    std::vector<Mentions> mentions;
    for (const auto& [path, bytes] : files) {
        if (type.is_code(path)) mentions.emplace_back(path, bytes);
    }
    return mentions;
}

bool any_imports(const std::vector<Mentions>& users, const fs::path& file) {
    return std::ranges::any_of(users, [&](const Mentions& code) { return code.imports(file); });
}

bool any_imports_path(const std::vector<Mentions>& users, const fs::path& path) {
    return std::ranges::any_of(users,
                               [&](const Mentions& code) { return code.paths().contains(path); });
}

/// The path by which imports name it.
fs::path module_of(const fs::path& file) {
    const ImportRules& imports = syntax_of(file).imports;
    if (imports.keeps_extension) return file;
    return file.stem() == imports.folder_module ? file.parent_path()
                                                : fs::path(file).replace_extension();
}

/// Whether it is that file, or lies in a package that an import would take for it.
bool answers_to(const fs::path& file, const fs::path& name) {
    return file.filename() == name || (file.stem() == syntax_of(file).imports.folder_module &&
                                       file.parent_path().filename() == name.stem());
}

/// The folders above it that students are not told to use.
ptrdiff_t depth_of(const fs::path& file) {
    return std::ranges::count_if(module_of(file).parent_path(), [](const fs::path& part) {
        return part != "src" && part != "include";
    });
}

/// Of the files with its name in any case, the one that would count if all were spelled alike.
/// Empty if that has the very name.
fs::path file_in_other_case(const Files& files, const fs::path& expected) {
    const fs::path name = expected.filename();
    std::vector<fs::path> found;
    for (const auto& file : files) {
        const fs::path path = file.first;
        if (answers_to(path, name) || in_lowercase(path.filename()) == in_lowercase(name))
            found.push_back(path);
    }
    if (found.empty()) return {};
    narrow_to(found, [](const fs::path& path) { return !lies_among_backups(path); });
    drop_auxiliary_files(found);
    narrow_to(found, [&](const fs::path& path) {
        return in_lowercase("/" / path).ends_with(in_lowercase("/" / expected)) ||
               path.stem() == syntax_of(path).imports.folder_module;
    });
    const ptrdiff_t least = depth_of(std::ranges::min(found, {}, depth_of));
    narrow_to(found, [&](const fs::path& path) { return depth_of(path) == least; });
    if (std::ranges::any_of(found, [&](const fs::path& path) { return answers_to(path, name); }))
        return {};
    return std::ranges::min(found, {}, [](const fs::path& path) { return path.native().size(); });
}

/// Where the reference has those of `files` that lack its first folders, and what these are.
struct ReferencePlaces {
    Moves moves;
    std::set<fs::path> folders;

    ReferencePlaces(const Files& files, const ProjectRules& rules, const FileType& type) {
        std::vector<std::string> wanted = rules.tests.reference_files;
        // Of several with one name, a flat file is the one nearest to the top.
        std::ranges::stable_sort(
            wanted, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });
        for (const fs::path expected : wanted) {
            const auto takes_its_folder = [&](const auto& file) {
                return is_within(file.first, *expected.begin());
            };
            if (type.is_code(expected) && !rules.provided_for(type.language).contains(expected) &&
                std::ranges::none_of(files, takes_its_folder))
                add(expected, files);
        }
    }

private:
    void add(const fs::path& expected, const Files& files) {
        fs::path folder;
        for (const fs::path& part : expected.parent_path()) {
            const fs::path rest = expected.lexically_relative(folder /= part);
            if (!files.contains(rest)) continue;
            if (moves.emplace(rest, expected).second) folders.insert(folder);
            return;
        }
    }
};

}  // namespace

void match_letter_case(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    Moves moves;
    for (const fs::path expected : rules.tests.reference_files) {
        if (!type.is_code(expected) || provided.contains(expected)) continue;
        const fs::path file = file_in_other_case(program.files, expected);
        const fs::path renamed = file.parent_path() / expected.filename();
        if (!file.empty() && !program.files.contains(renamed)) moves.emplace(file, renamed);
    }
    if (moves.empty()) return;
    const std::vector<Mentions> tests = mentions_in(provided, type);
    const std::vector<Mentions> own = mentions_in(program.files, type);
    const auto is_used = [&](const fs::path& file) {
        const auto quotes_it = [&](const Mentions& code) { return code.quotes(file); };
        return any_imports(tests, file) || any_imports(own, file) ||
               std::ranges::any_of(tests, quotes_it);
    };
    std::erase_if(moves, [&](const auto& move) {
        const auto stands_for_it = [&](const fs::path& expected) {
            return expected.filename() == move.second.filename() && is_used(expected);
        };
        return std::ranges::none_of(rules.tests.reference_files, stands_for_it) ||
               (!can_move(move.first) && is_used(move.first));
    });
    move_files(program, moves, provided, type);
}

void fill_reference_folders(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    ReferencePlaces places(program.files, rules, type);
    Moves& moves = places.moves;
    const std::set<fs::path>& folders = places.folders;
    if (moves.empty()) return;
    const std::vector<Mentions> tests = mentions_in(provided, type);
    const auto is_needed = [&](const auto& move) {
        return any_imports_path(tests, move.second) ||
               any_imports_path(tests, module_of(move.second));
    };
    if (std::ranges::none_of(moves, is_needed)) return;

    std::set<fs::path> in_place;
    for (const fs::path file : rules.tests.reference_files) in_place.insert(*file.begin());
    for (const auto& file : provided) in_place.insert(*fs::path(file.first).begin());
    std::erase_if(moves, [&](const auto& move) { return in_place.contains(*move.first.begin()); });
    Files beside;
    for (auto& [path, bytes] : program.files) {
        // A copy of a provided file goes where that replaces it, and other code to the first
        // folder.
        const auto given = std::ranges::find_if(folders, [&, &path = path](const fs::path& folder) {
            return provided.contains(folder / path);
        });
        const fs::path home = (given != folders.end() ? *given : *folders.begin()) / path;
        if (type.is_code(path) && !in_place.contains(*fs::path(path).begin())) {
            const fs::path& to = moves.emplace(path, home).first->second;
            const ImportRules& imports = syntax_of(path).imports;
            if (imports.forwarder == nullptr || to.stem() == imports.folder_module) continue;
            for (const fs::path& folder : folders) {
                if (!is_within(to, module_of(folder / path)))
                    beside.emplace(folder / path, imports.forwarder(folder / path, to));
            }
        } else if (!type.is_code(path) && fs::path(path).has_extension()) {
            // One without an extension might stand where another folder must.
            if (given != folders.end()) bytes = provided.at(home);
            for (const fs::path& folder : folders) beside.emplace(folder / path, bytes);
        }
    }
    move_files(program, moves, provided, type);
    program.files.merge(beside);
}

void drop_rivals_of_provided(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    if (rules.tests.reference_files.empty()) return;
    const Files& provided = rules.provided_for(type.language);
    std::set<fs::path> own_names;
    for (const fs::path file : rules.tests.reference_files) {
        if (type.is_code(file) && !provided.contains(file))
            own_names.insert(module_of(file).filename());
    }
    std::set<fs::path> modules;
    for (const auto& file : provided) {
        if (type.is_code(file.first) || lowercase_extension(file.first) == ".json")
            modules.insert(module_of(file.first));
    }
    std::erase_if(program.files, [&](const auto& file) {
        const fs::path module = module_of(file.first);
        return type.is_code(file.first) && !provided.contains(file.first) &&
               modules.contains(module) && !own_names.contains(module.filename()) &&
               any_imports_path(mentions_in(provided, type), module);
    });
}

}  // namespace grader
