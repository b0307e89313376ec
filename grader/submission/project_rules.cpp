#include "submission/project_rules.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "submission/notebook.hpp"
#include "submission/project_layout.hpp"
#include "submission/reference_paths.hpp"
#include "submission/start.hpp"
#include "submission/syntax.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

std::vector<fs::path> sources_among(const Files& files, const FileType& type) {
    std::vector<fs::path> sources;
    for (const auto& file : files) {
        if (type.is_source(file.first)) sources.emplace_back(file.first);
    }
    return sources;
}

/// Empty if none of the provided files is a driver in this language.
std::string provided_entry(const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    std::vector<fs::path> drivers = sources_among(provided, type);
    std::erase_if(drivers, [&](const fs::path& path) {
        return type.entry_marks.empty() ? in_lowercase(path.stem()) != "main" &&
                                              path.stem() != syntax_of(path).starts.folder_start
                                        : !type.has_entry_mark(provided.at(path));
    });
    return drivers.empty() ? "" : choose_entry({{}, provided}, drivers, type).candidates.at(0);
}

/// Empty if no test is in this language.
std::string first_test(const ProjectRules& rules, const FileType& type) {
    for (const auto& file : rules.provided) {
        const auto holds_it = [&](const std::string& path) { return is_within(file.first, path); };
        if (type.is_code(file.first) && std::ranges::any_of(rules.tests.paths, holds_it))
            return file.first;
    }
    return {};
}

/// A student's files there would pass for the teacher's data or helpers.
void clear_test_folders(SourceSet& program, const Files& provided) {
    static const std::set<std::string> names{"__tests__", "spec", "test", "testdata", "tests"};
    std::set<fs::path> folders;
    for (const auto& file : provided) {
        fs::path folder;
        for (const fs::path& part : fs::path(file.first).parent_path()) {
            folder /= part;
            if (names.contains(in_lowercase(part))) folders.insert(folder);
        }
    }
    const auto lies_there = [&](const auto& file) {
        return std::ranges::any_of(
            folders, [&](const fs::path& folder) { return is_within(file.first, folder); });
    };
    if (!std::ranges::all_of(program.files, lies_there)) std::erase_if(program.files, lies_there);
}

/// What would be judged in place of the sources, or obeyed in place of the teacher's Makefile.
bool defeats_build(const std::string& path, const std::string& bytes, const Files& provided) {
    const auto builds_it = [&](const Syntax& syntax) {
        return !syntax.layout.built_extension.empty() &&
               lowercase_extension(path) == syntax.layout.built_extension;
    };
    return bytes.starts_with("\177ELF") ||
           std::ranges::any_of(Registered<Syntax>::all(), builds_it) ||
           (provided.contains("Makefile") && (path == "makefile" || path == "GNUmakefile"));
}

/// A contestant's folder may also hold a copy of the grader, and other tasks' solutions.
void link_with_grader(SourceSet& program, const LinkedGrader& linked, const Files& provided,
                      const FileType& type) {
    std::vector<fs::path> own = sources_among(program.files, type);
    narrow_to(own, [&](const fs::path& file) { return !provided.contains(file.filename()); });
    narrow_to(own, [&](const fs::path& file) {
        return file.stem() == fs::path(linked.solution_file).stem();
    });
    narrow_to(own, [&](const fs::path& file) { return file == program.entry; });
    Files files = provided;
    files.emplace(linked.solution_file,
                  std::move(program.files.at(own.empty() ? program.entry : own[0].native())));
    // In C and C++, a grader may be a library for a solution's own main.
    const bool is_library = type.is_linked && type.is_source(linked.solution_file) &&
                            !type.has_entry_mark(provided.at(linked.grader_file));
    program.files = std::move(files);
    program.entry = is_library ? linked.solution_file : linked.grader_file;
    program.is_folder = true;
}

}  // namespace

const Files& ProjectRules::provided_for(const std::string& language) const {
    const auto own = provided_by_language.find(language);
    return own != provided_by_language.end() ? own->second : provided;
}

bool ProjectRules::decides_entry(const FileType& type) const {
    return !run.empty() || !main.empty() || linked.contains(type.language) ||
           !tests.framework.empty() || !provided_entry(*this, type).empty();
}

std::string ProjectRules::language_taking(const fs::path& file, const FileTypes& types) const {
    for (const FileType& type : types.types) {
        if (type.is_code(file) && (tests.framework.empty() ? !provided_entry(*this, type).empty()
                                                           : type.language == tests.language))
            return type.language;
    }
    return {};
}

bool is_build_file(const fs::path& path) {
    const std::string name = in_lowercase(path.filename());
    return name.ends_with("makefile") || name == "cmakelists.txt" || name == "build.sh" ||
           is_manifest(path);
}

void apply_project_rules(SourceSet& program, const ProjectRules& rules, const FileType& type) {
    const Files& provided = rules.provided_for(type.language);
    if (const auto linked = rules.linked.find(type.language); linked != rules.linked.end())
        return link_with_grader(program, linked->second, provided, type);
    if (rules.starts_tools || (provided.empty() && !rules.decides_entry(type))) return;
    match_letter_case(program, rules, type);
    unwrap_project(program, rules, type);
    const bool is_tested = !rules.tests.framework.empty();
    const std::string driver = is_tested ? first_test(rules, type) : provided_entry(rules, type);
    // A suite's own build says where it wants the files, and so does a framework that compiles.
    const bool has_own_layout = !rules.build.empty() || (is_tested && !type.entry_marks.empty());
    if (!has_own_layout) fill_reference_folders(program, rules, type);
    if (is_tested) clear_test_folders(program, provided);
    if (!has_own_layout && (!driver.empty() || provided.contains(rules.main)))
        expose_modules(program, provided, type);
    if (!has_own_layout) drop_rivals_of_provided(program, rules, type);
    std::erase_if(program.files, [&](const auto& file) {
        const auto clashes = [&](const auto& given) {
            return is_within(given.first, file.first) || is_within(file.first, given.first);
        };
        return std::ranges::any_of(provided, clashes) ||
               (!rules.build.empty() && file.first != program.entry &&
                defeats_build(file.first, file.second, provided));
    });
    program.files.insert(provided.begin(), provided.end());
    program.is_folder = true;

    if (!driver.empty()) program.entry = driver;
    if (is_notebook(rules.main) && program.files.contains(script_name_of(rules.main))) {
        program.entry = script_name_of(rules.main);
    } else if (!rules.main.empty() && (driver.empty() || type.is_source(rules.main) ||
                                       !fs::path(rules.main).has_extension())) {
        program.entry = rules.main;
        const Start choice = choose_entry(program, sources_among(program.files, type), type);
        if (choice.candidates.empty() ||
            (program.files.contains(rules.main) && !type.is_source(rules.main)))
            throw InputError("the suite starts from " + rules.main + ", and no " + type.language +
                             " file has that name");
        if (!program.files.contains(rules.main)) program.entry = choice.candidates[0];
    }
    if (!program.files.contains(program.entry))
        throw InputError(program.entry + " stands where the suite provides a file of its own");
}

std::string digest_of(const ProjectRules& rules) {
    Array parts{{digest_of(SourceSet{{}, rules.provided})},
                {rules.main},
                {to_array(rules.build)},
                {to_array(rules.run)}};
    for (const auto& [language, files] : rules.provided_by_language)
        parts.push_back({digest_of(SourceSet{{}, files, language})});
    for (const auto& [language, linked] : rules.linked)
        parts.insert(parts.end(), {{language}, {linked.grader_file}, {linked.solution_file}});
    if (!rules.libraries.paths.empty()) parts.push_back({rules.libraries.digest});
    return digest_of(encode(parts));
}

}  // namespace grader
