#include "cli/names.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/workspace.hpp"
#include "course/download.hpp"
#include "course/students.hpp"
#include "engine/installation.hpp"
#include "engine/toolchains.hpp"
#include "formats/data_files.hpp"
#include "formats/loader.hpp"
#include "launch/plan.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "problems/bundled.hpp"
#include "submission/archive.hpp"
#include "submission/discovery.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "toolchain/executables/elf_file.hpp"
#include "toolchain/tools/tool_files.hpp"

namespace grader {
namespace {

std::map<std::string, fs::path> all_bundled_solvers() {
    std::map<std::string, fs::path> solvers;
    for (const Problem* problem : known_problems())
        solvers.merge(own_installation().bundled_solvers(problem->name()));
    return solvers;
}

/// Tests call code by the names of its files, so a class would have the same name many times.
bool is_one_project(const std::vector<Submission>& sources) {
    static const std::set<fs::path> in_any_package{
        "__init__.py", "conftest.py", "index.js", "main.go", "mod.rs", "package-info.java"};
    std::set<fs::path> names;
    return !sources.empty() && std::ranges::all_of(sources, [&](const Submission& source) {
        const fs::path name = source.path.filename();
        return in_any_package.contains(name) || names.insert(name).second;
    });
}

bool has_form_of_solver(const std::string& text) {
    static const RE2 form(R"([^=/\s]+=)");
    re2::StringPiece start(text);
    return RE2::Consume(&start, form);
}

Submission submission_from_solver(const std::string& text) {
    static const RE2 of_shell(R"([0-9&]?[<>|;&]{1,2}[0-9]?|[<>]\{input\})");
    static const RE2 placeholder(R"(\{\w+\})");
    const size_t equals = text.find('=');
    Submission solver{.name = escape_invalid_utf8(text.substr(0, equals)),
                      .path = {},
                      .language = executable_language,
                      .command_text = text};
    if (has_form_of_solver(text)) solver.command = split_shell_words(text.substr(equals + 1));
    if (solver.command.empty())
        throw InputError("--solver takes NAME=COMMAND, as in 'quiet=./sat -q {input}', and not " +
                         shell_quote(text));
    for (const std::string& word : solver.command) {
        if (RE2::FullMatch(word, of_shell))
            throw InputError(printable(fmt::format(
                "{}: no shell reads the command, so {} would be an argument; without {}, the "
                "input is on standard input",
                solver.name, word, input_mark)));
        if (word != input_mark && RE2::FullMatch(word, placeholder))
            throw InputError(printable(fmt::format("{}: {} stands for nothing; only {} does",
                                                   solver.name, word, input_mark)));
    }
    return solver;
}

/// By what it holds, whatever its name. One for another machine may as well be a plugin.
bool is_executable_for(const Task& task, const fs::path& path) {
    const ElfFile::Kind kind = read_elf_at(path).value_or(ElfFile()).kind;
    return kind == ElfFile::Kind::executable ||
           (kind == ElfFile::Kind::for_other_machine && task.program() != nullptr);
}

/// One in a defined language is better judged as its source.
bool is_script_for(const Task& task, const fs::path& path, const FileTypes& types) {
    return task.program() != nullptr && task.project.run.empty() && is_existing_file(path) &&
           ::access(path.c_str(), X_OK) == 0 && !interpreter_of(path).empty() &&
           !types.is_supported(types.language_of(path, path));
}

std::vector<Submission> submissions_named(const std::string& name, const Task& task,
                                          const FileTypes& types) {
    const auto bundled = all_bundled_solvers();
    if (const auto solver = bundled.find(name); solver != bundled.end()) {
        return {{name, solver->second, plugin_language}};
    }
    if (!path_exists(name) && has_form_of_solver(name)) return {submission_from_solver(name)};
    require_existing(name, transformed(bundled, [](const auto& solver) { return solver.first; }));
    const fs::path path = open_path(name);
    const bool takes_answers = task.program() != nullptr && task.program()->takes_answers;
    const Submission answers{escape_invalid_utf8(name), path, answers_language};
    if (is_executable_for(task, path) || is_script_for(task, path, types))
        return {{.name = answers.name,
                 .path = path,
                 .language = executable_language,
                 .command = {"." / path}}};
    if (fs::is_regular_file(path))
        return {takes_answers && !types.is_solution(path)
                    ? answers
                    : submission_from_file(path, answers.name, types)};
    if (!fs::is_directory(path))
        throw InputError(printable(name) + ": not a regular file or a folder");
    warn_if_other_layout(path, std::nullopt);
    std::vector<Submission> found = submissions_in_folder(path, types);
    if (task.tests() != nullptr && is_one_project(found)) {
        FolderListings listings;
        const HandInRules rules{.languages = task.languages, .project = task.project};
        return {submission_of({.name = answers.name, .folder = path}, rules, types, listings)};
    }
    if (found.empty() && takes_answers) return {answers};
    if (found.empty())
        throw InputError(printable(name) +
                         ": nothing to judge; the folder holds no source files. "
                         "To judge an executable or a plugin, name its file");
    return found;
}

fs::path path_of_suite(const std::string& name) {
    if (find_problem(known_problems(), name) != nullptr) {
        fs::path folder = own_installation().data_folder() / "testcases" / name;
        if (!fs::exists(folder))
            throw JudgeError("the bundled suite is missing from " + folder.string());
        return folder;
    }
    std::vector<std::string> bundled_names;
    for (const Problem* problem : known_problems()) bundled_names.emplace_back(problem->name());
    require_existing(name, bundled_names);
    return open_path(name);
}

}  // namespace

LoadedProblem open_problem(const std::string& name, const LanguageTable& languages,
                           bool needs_answers) {
    LoadOptions options = load_options(languages);
    options.needs_answers = needs_answers;
    LoadedProblem problem = load_problem(path_of_suite(name), options);
    if (is_archive(name)) problem.origin.other_files.emplace_back(name);
    return problem;
}

ProblemSet open_problem_set(const std::string& name, const LanguageTable& languages,
                            const std::optional<std::string>& wanted) {
    ProblemSet set =
        load_problem_set(path_of_suite(name), load_options(languages), wanted, open_path);
    if (is_archive(name)) set.files.emplace_back(name);
    for (SetProblem& problem : set.problems) {
        if (problem.loaded) append(problem.loaded->origin.other_files, set.files);
    }
    return set;
}

void require_existing(const std::string& name, const std::vector<std::string>& bundled) {
    std::error_code error;
    std::ignore = fs::status(name, error);
    if (!error) return;
    const auto nearest = nearest_word(name, bundled);
    throw InputError(printable(name) + ": " + error.message() +
                     (nearest ? "; did you mean the bundled \"" + *nearest + "\"?" : ""));
}

std::vector<Submission> find_submissions(const std::vector<std::string>& names, const Task& task,
                                         const LanguageTable& languages,
                                         const std::vector<std::string>& solvers) {
    std::vector<Submission> submissions;
    if (names.empty() && solvers.empty()) {
        if (task.problem() == nullptr)
            throw InputError(
                "nothing to judge: this suite has no bundled solvers, so name a SOLUTION");
        for (const auto& [name, path] :
             own_installation().bundled_solvers(task.problem()->name())) {
            submissions.push_back({name, path, plugin_language});
        }
        if (submissions.empty())
            throw JudgeError("the bundled solvers are missing from " +
                             own_installation().runtime_folder().string());
    }
    for (const std::string& name : names)
        append(submissions, submissions_named(name, task, languages.file_types()));
    append(submissions, transformed(solvers, submission_from_solver));
    check_names(submissions, languages);
    return submissions;
}

void check_names(const std::vector<Submission>& submissions, const LanguageTable& languages) {
    std::set<std::string> taken;
    for (const Submission& submission : submissions) {
        if (!taken.insert(submission.name).second)
            throw InputError("two solutions are named \"" + printable(submission.name) + "\"");
    }
    for (const LanguageChoice& choice : languages.file_types().choices) {
        const auto is_chosen = [&](const Submission& submission) {
            return !FileTypes{{}, {choice}}.chosen_for(submission.name, submission.path).empty();
        };
        if (std::ranges::any_of(submissions, is_chosen)) continue;
        spdlog::warn("--language: no solution's name matches {}", printable(choice.glob));
    }
}

Submission find_one_submission(const std::string& name, const Task& task,
                               const LanguageTable& languages) {
    std::vector<Submission> found = find_submissions({name}, task, languages);
    if (found.size() > 1) {
        throw InputError(printable(name) + ": holds " + count_of(found.size(), "solution") +
                         ", and this command takes one");
    }
    if (found[0].command.empty() && languages.find(found[0].language) == nullptr) {
        throw InputError(printable(name) + ": " + found[0].language + " is not supported");
    }
    return std::move(found[0]);
}

std::vector<fs::path> files_of(const LoadedProblem& problem,
                               const std::vector<Submission>& submissions) {
    std::vector<fs::path> paths = problem.own_files();
    for (const Submission& submission : submissions) {
        if (!submission.path.empty()) paths.push_back(submission.path);
        std::ranges::copy_if(submission.command, std::back_inserter(paths), is_existing_file);
    }
    return paths;
}

std::string argument_for(const Submission& submission) {
    if (!submission.command_text.empty()) return submission.command_text;
    const std::string path = submission.path.string();
    const auto bundled = all_bundled_solvers();
    const auto solver = bundled.find(submission.name);
    if (solver != bundled.end() && solver->second == submission.path) return submission.name;
    return path.starts_with('-') ? "./" + path : path;
}

}  // namespace grader
