#include "submission/reference_paths.hpp"

#include <algorithm>

#include "submission/backups.hpp"
#include "submission/mentions.hpp"
#include "submission/start.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool any_code_in(const Files& files, const FileType& type,
                 const std::function<bool(const Mentions&)>& fits) {
    return std::ranges::any_of(files, [&](const auto& file) {
        return type.is_code(file.first) && fits(Mentions(file.first, file.second));
    });
}

/// Whether it is that file, or lies in a package that an import would take for it.
bool answers_to(const fs::path& file, const fs::path& name) {
    const ImportRules& imports = syntax_of(file).imports;
    return file.filename() == name ||
           (!imports.keeps_extension && file.stem() == imports.folder_module &&
            file.parent_path().filename() == name.stem());
}

/// None where one has that very name. Backups and the student's own tests do not count.
std::vector<fs::path> files_in_other_case(const Files& files, const fs::path& name) {
    std::vector<fs::path> found;
    for (const auto& file : files) {
        const fs::path path = file.first;
        if (answers_to(path, name) || in_lowercase(path.filename()) == in_lowercase(name))
            found.push_back(path);
    }
    narrow_to(found, [](const fs::path& path) { return !lies_among_backups(path); });
    drop_auxiliary_files(found);
    if (std::ranges::any_of(found, [&](const fs::path& path) { return answers_to(path, name); }))
        return {};
    return found;
}

}  // namespace

void match_letter_case(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    const auto is_used = [&](const fs::path& file) {
        const auto uses = [&](const Mentions& code) { return code.imports(file); };
        const auto names = [&](const Mentions& code) { return uses(code) || code.quotes(file); };
        return any_code_in(provided, type, names) || any_code_in(program.files, type, uses);
    };
    for (const fs::path expected : rules.tests.reference_files) {
        if (!type.is_code(expected) || provided.contains(expected)) continue;
        for (const fs::path& file : files_in_other_case(program.files, expected.filename())) {
            const fs::path renamed = file.parent_path() / expected.filename();
            if (program.files.contains(renamed) || !is_used(expected)) continue;
            // A copy would be loaded twice, with a state of its own.
            const std::string_view forwarding = syntax_of(file).imports.forwarding;
            if (!is_used(file)) {
                program.files[renamed] = std::move(program.files.extract(file).mapped());
                if (program.entry == file) program.entry = renamed;
            } else if (!forwarding.empty()) {
                program.files[renamed] = replace_all(forwarding, "{}", file.filename().native());
            }
        }
    }
}

void fill_reference_folders(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    const auto is_imported_by_path = [&](const fs::path& file) {
        return any_code_in(provided, type, [&](const Mentions& code) {
            return std::ranges::any_of(code.spellings_of(file), [&](const fs::path& spelling) {
                return code.paths().contains(spelling);
            });
        });
    };
    std::set<fs::path> folders;
    bool is_needed = false;
    for (const fs::path expected : rules.tests.reference_files) {
        const auto takes_its_folder = [&](const auto& file) {
            return is_within(file.first, *expected.begin());
        };
        if (!type.is_code(expected) || provided.contains(expected) ||
            !program.files.contains(expected.filename()) ||
            std::ranges::any_of(program.files, takes_its_folder))
            continue;
        folders.insert(expected.parent_path());
        is_needed = is_needed || is_imported_by_path(expected);
    }
    if (!is_needed) return;
    Files copies;
    for (const fs::path& folder : folders) {
        for (const auto& [path, bytes] : program.files) {
            // One without an extension might stand where another folder must.
            if (fs::path(path).has_extension()) copies.emplace(folder / path, bytes);
        }
    }
    program.files.merge(copies);
}

}  // namespace grader
