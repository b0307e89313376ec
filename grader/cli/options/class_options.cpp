#include "cli/options/class_options.hpp"

#include <algorithm>

#include "cli/names.hpp"
#include "cli/workspace.hpp"
#include "course/matching.hpp"
#include "course/unjudged_files.hpp"
#include "os/append.hpp"
#include "os/error.hpp"
#include "text/display.hpp"

namespace grader {
namespace {

HandInRules rules_for(const SetProblem& problem, const ProblemSet& set,
                      const std::optional<std::string>& entry) {
    const Task& task = problem.loaded->suite.task;
    HandInRules rules{set.is_set ? problem.entry : entry,
                      {fs::path(problem.name).filename()},
                      set.is_set,
                      task.languages,
                      task.project,
                      task.program() != nullptr && task.program()->takes_answers};
    if (const auto interface = interface_of(task)) rules.callee = interface->entry.name;
    if (!problem.label.empty()) rules.names.push_back(problem.label);
    return rules;
}

}  // namespace

void ClassOptions::declare(Arguments& arguments) {
    arguments.optional_choice("--students", layout, layout_names(),
                              "SOLUTION is a class, and each student's files are one submission");
    arguments.text("--entry GLOB", entry,
                   "Each folder in SOLUTION is a student, and GLOB picks their file");
}

std::vector<std::vector<Submission>> ClassOptions::find_submissions(
    const std::vector<std::string>& names, const ProblemSet& set, const Roster* roster,
    const LanguageTable& languages) const {
    if (set.is_set && entry)
        throw InputError(
            "--entry does not go with a problem set; give each problem its own \"entry\"");
    if (names.empty())
        throw InputError(entry ? "--entry needs a folder of students' folders"
                               : "nothing to judge: name the folder or the archive of the class");
    std::vector<HandInRules> all_rules;
    DownloadOptions reading{.rearranges = layout || !entry, .roster = roster};
    for (const SetProblem& problem : set.problems) {
        if (!problem.loaded) continue;
        const HandInRules& rules = all_rules.emplace_back(rules_for(problem, set, entry));
        append(reading.entries, {rules.entry.value_or(rules.names[0] + ".*"), rules.project.main});
    }
    if (!reading.rearranges) reading.layout = DownloadLayout::folders;
    if (layout && !layout->empty())
        reading.layout = static_cast<DownloadLayout>(std::ranges::find(layout_names(), *layout) -
                                                     layout_names().begin());

    std::vector<Student> students;
    for (const std::string& name : names) {
        require_existing(name);
        const std::vector<Student> found =
            read_download(name, reading, languages.file_types(), command_workspace());
        if (found.empty() &&
            (roster == nullptr || !fs::is_directory(name) || !list_folder(name).empty()))
            throw InputError(
                printable(name) + ": nothing to judge; it holds no student's " +
                (reading.layout.value_or(DownloadLayout::folders) == DownloadLayout::folders
                     ? "folder"
                     : "files") +
                (reading.rearranges ? ""
                                    : ". For a download from Canvas or Moodle, add --students"));
        append(students, found);
    }
    if (roster != nullptr) add_missing_students(students, *roster);

    std::vector<std::vector<Submission>> by_problem(all_rules.size());
    UnjudgedFiles unjudged(languages.file_types());
    for (const Student& student : students) {
        for (size_t index = 0; index < all_rules.size(); ++index)
            unjudged.note(by_problem[index].emplace_back(
                              submission_of(student, all_rules[index], languages.file_types())),
                          all_rules[index]);
        unjudged.finish(student);
    }
    // The files of the problems that were left out are no surprise.
    if (!set.is_narrowed) unjudged.warn();
    if (!by_problem.empty()) check_names(by_problem[0], languages);
    return by_problem;
}

std::string ClassOptions::as_words() const {
    return (layout ? " --students" + (layout->empty() ? "" : "=" + *layout) : "") +
           (entry ? " --entry " + shell_quote(*entry) : "");
}

}  // namespace grader
