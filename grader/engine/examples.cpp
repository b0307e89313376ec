#include "engine/examples.hpp"

#include "submission/programs.hpp"

namespace grader {

Examples find_examples(const LoadedProblem& problem, const LanguageTable& languages) {
    Examples found;
    if (!problem.package) return found;
    const Task& task = problem.suite.task;
    for (Example& example : problem.package->read_examples(problem)) {
        auto submission = submission_from_program(example.name, example.program, example.language,
                                                  languages.file_types(), task.project);
        const std::string extension = lowercase_extension(example.program.path);
        const bool holds_answers = !submission && task.program()->takes_answers &&
                                   extension != ".md" && extension != ".yaml";
        const bool is_prose = extension == ".md" || extension == ".txt" || extension == ".yaml";
        if (!submission && (example.expectations.empty() || (is_prose && !holds_answers))) continue;
        if (!submission)
            submission = {example.name, example.program.path,
                          holds_answers ? answers_language : "its language"};
        if (holds_answers) submission->files = std::move(example.program);
        found.submissions.push_back(std::move(*submission));
        found.expectations.push_back(std::move(example.expectations));
    }
    return found;
}

}  // namespace grader
