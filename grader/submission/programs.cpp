#include "submission/programs.hpp"

#include <spdlog/spdlog.h>

#include "submission/start.hpp"
#include "submission/syntax.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Our name for one of the package format's languages, or the code itself if we lack it.
std::string language_of_code(const std::string& code) {
    if (code.starts_with("python3")) return "python";
    if (code == "cppgmp") return "cpp";
    return code == "cgmp" ? "c" : code;
}

/// Empty for a file that is no source.
std::string language_of_source(const fs::path& path, std::string_view text,
                               const FileTypes& types) {
    const std::string_view first_line = text.substr(0, text.find('\n'));
    for (const std::string_view other : syntax_of(path).starts.other_interpreters) {
        if (first_line.starts_with("#!") && contains(first_line, other)) return std::string(other);
    }
    return types.by_extension(path);
}

}  // namespace

std::optional<Submission> submission_from_program(std::string name, const SourceSet& program,
                                                  const std::string& language_code,
                                                  const FileTypes& types,
                                                  const ProjectRules& project) {
    std::map<std::string, std::string> languages;
    for (const auto& [path, text] : program.files) {
        const std::string language = language_of_source(path, text, types);
        if (!language.empty() && (program.is_folder || path == program.entry))
            languages[path] = language;
    }
    if (languages.empty()) return std::nullopt;
    const std::string chosen = types.chosen_for(name, program.path);
    const Start choice = choose_start(
        languages, [&](const fs::path& file) { return program.files.at(file); },
        {project, chosen.empty() ? language_of_code(language_code) : chosen, program.entry, true},
        types);

    Submission submission{std::move(name), program.path, choice.language};
    const auto unbuildable = [&](std::string why) {
        submission.settled = Preparation{Preparation::Kind::compile_error, std::move(why)};
        return submission;
    };
    if (choice.language.empty()) {
        submission.language = languages.begin()->second;
        return unbuildable("its files are in several languages, and none is named main");
    }
    const FileType* type = types.find(choice.language);
    const bool is_linked = type != nullptr && type->is_linked;
    if (choice.candidates.empty()) return unbuildable("it has no entry point " + program.entry);
    const fs::path& entry = choice.candidates[0];
    if (choice.candidates.size() > 1 && !is_linked)
        return unbuildable("none of its files is the one to start; name that main" +
                           entry.extension().string() + ", or give its entrypoint");
    if (choice.is_guess && !is_linked)
        spdlog::warn("{} names no entry point; starting from {}", printable(submission.name),
                     printable(entry.string()));

    if (program.is_folder) submission.path /= entry;
    submission.files = program;
    submission.files->entry = entry;
    return submission;
}

}  // namespace grader
