#include "submission/reference_paths.hpp"

#include <algorithm>

#include "submission/backups.hpp"
#include "submission/mentions.hpp"
#include "submission/moved_imports.hpp"
#include "submission/start.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// The reference's code, but for its copies of provided files.
std::vector<fs::path> expected_files(const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    std::vector<fs::path> files;
    for (const std::string& file : rules.tests.reference_files) {
        if (type.is_code(file) && !provided.contains(file)) files.emplace_back(file);
    }
    return files;
}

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
    const auto is_exact = [&](const fs::path& path) { return answers_to(path, name); };
    std::vector<fs::path> found;
    for (const auto& file : files) {
        const fs::path path = file.first;
        if (is_exact(path) || in_lowercase(path.filename()) == in_lowercase(name))
            found.push_back(path);
    }
    if (std::ranges::all_of(found, is_exact)) return {};
    narrow_to(found, [](const fs::path& path) { return !lies_among_backups(path); });
    drop_auxiliary_files(found);
    const std::vector<fs::path> all = found;
    narrow_to(found, [&](const fs::path& path) {
        // Bank.py may only start lib/bank.py.
        const Mentions code(path, files.at(path));
        return std::ranges::none_of(all, [&](const fs::path& other) {
            return other != path && is_exact(other) && code.imports(other);
        });
    });
    narrow_to(found, [&](const fs::path& path) {
        return in_lowercase("/" / path).ends_with(in_lowercase("/" / expected)) ||
               path.stem() == syntax_of(path).imports.folder_module;
    });
    const ptrdiff_t least = depth_of(std::ranges::min(found, {}, depth_of));
    narrow_to(found, [&](const fs::path& path) { return depth_of(path) == least; });
    if (std::ranges::any_of(found, is_exact)) return {};
    return std::ranges::min(found, {}, [](const fs::path& path) { return path.native().size(); });
}

/// Where the reference has those of `files` that lack its first folders, and what these are.
struct ReferencePlaces {
    Moves moves;
    std::set<fs::path> folders;

    ReferencePlaces(const Files& files, std::vector<fs::path> wanted) {
        // Of several with one name, a flat file is the one nearest to the top.
        std::ranges::stable_sort(wanted, {}, [](const fs::path& path) {
            return std::ranges::count(path.native(), '/');
        });
        for (const fs::path& expected : wanted) {
            const auto takes_its_folder = [&](const auto& file) {
                return is_within(file.first, *expected.begin());
            };
            if (std::ranges::none_of(files, takes_its_folder)) add(expected, files);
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

/// A copy of a provided file goes where that replaces it.
fs::path folder_for(const fs::path& file, const std::set<fs::path>& folders,
                    const Files& provided) {
    const auto given = std::ranges::find_if(
        folders, [&](const fs::path& folder) { return provided.contains(folder / file); });
    return given != folders.end() ? *given : *folders.begin();
}

/// Lets the modules of each folder still import `file`, which is to lie at `to`, as a neighbour.
void add_forwarders(Files& files, const std::set<fs::path>& folders, const fs::path& file,
                    const fs::path& to) {
    const ImportRules& imports = syntax_of(file).imports;
    if (imports.forwarder == nullptr || to.stem() == imports.folder_module) return;
    for (const fs::path& folder : folders) {
        if (!is_within(to, module_of(folder / file)))
            files.emplace(folder / file, imports.forwarder(folder / file, to));
    }
}

}  // namespace

void match_letter_case(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    Moves moves;
    for (const fs::path& expected : expected_files(rules, type)) {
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
    const std::vector<fs::path> expected = expected_files(rules, type);
    ReferencePlaces places(program.files, expected);
    Moves& moves = places.moves;
    const std::set<fs::path>& folders = places.folders;
    if (moves.empty()) return;
    const std::vector<Mentions> tests = mentions_in(provided, type);
    const auto is_needed = [&](const auto& move) {
        return any_imports_path(tests, move.second) ||
               any_imports_path(tests, module_of(move.second));
    };
    if (std::ranges::none_of(moves, is_needed)) return;

    std::set<fs::path> in_place(expected.begin(), expected.end());
    std::erase_if(moves, [&](const auto& move) { return in_place.contains(move.first); });
    for (const auto& file : provided) {
        if (!moves.contains(file.first)) in_place.insert(file.first);
    }
    Files beside;
    for (const auto& [path, bytes] : program.files) {
        if (type.is_code(path)) {
            const fs::path to =
                in_place.contains(path)
                    ? fs::path(path)
                    : moves.emplace(path, folder_for(path, folders, provided) / path).first->second;
            add_forwarders(beside, folders, path, to);
        } else if (fs::path(path).has_extension()) {
            // One without an extension might stand where another folder must.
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
    for (const fs::path& file : expected_files(rules, type))
        own_names.insert(module_of(file).filename());
    std::set<fs::path> modules;
    for (const auto& file : provided) {
        if (type.is_code(file.first) || lowercase_extension(file.first) == ".json")
            modules.insert(module_of(file.first));
    }
    std::erase_if(program.files, [&](const auto& file) {
        const fs::path module = module_of(file.first);
        const ImportRules& imports = syntax_of(file.first).imports;
        const bool is_folder = fs::path(file.first).stem() == imports.folder_module;
        return type.is_code(file.first) && (imports.prefers_folder || !is_folder) &&
               !provided.contains(file.first) && modules.contains(module) &&
               !own_names.contains(module.filename()) &&
               any_imports_path(mentions_in(provided, type), module);
    });
}

}  // namespace grader
