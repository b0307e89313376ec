#include "language/programs.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "language/entry_file.hpp"
#include "suite/mentions.hpp"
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

bool has_extension_of(const LanguageInfo& language, const fs::path& path) {
    const auto is_in = [&](const std::vector<std::string>& extensions) {
        return std::count(extensions.begin(), extensions.end(), path.extension().string()) > 0;
    };
    return is_in(language.extensions) || is_in(language.header_extensions);
}

bool is_included_by_any(const ProgramFiles& program, const fs::path& path) {
    return std::any_of(program.files.begin(), program.files.end(),
                       [&](const auto& other) { return includes_file(other.second, path); });
}

Submission unbuildable(Submission submission, std::string why) {
    submission.settled = Preparation{Preparation::Kind::compile_error, std::move(why)};
    return submission;
}

}  // namespace

std::optional<Submission> submission_from_program(std::string name, const ProgramFiles& program,
                                                  const std::string& language_code,
                                                  const LanguageTable& table) {
    std::map<std::string, std::vector<fs::path>> files_by_language;
    for (const auto& [path, text] : program.files) {
        if (!is_source_file(path, table) || (!program.is_folder && path != program.entry)) continue;
        const Submission file = submission_from_file(path, "", table);
        const bool is_python2 =
            text.starts_with("#!") && contains(text.substr(0, text.find('\n')), "python2");
        files_by_language[is_python2                 ? "python2"
                          : file.language != nullptr ? file.language->name
                                                     : file.language_name]
            .emplace_back(path);
    }
    if (files_by_language.empty()) return std::nullopt;
    if (files_by_language.contains("cpp")) files_by_language.erase("c");
    std::string language = files_by_language.begin()->first;
    if (!language_code.empty()) language = language_of_code(language_code);

    Submission submission{std::move(name), program.path};
    const auto row = std::find_if(table.begin(), table.end(), [&](const LanguageInfo& info) {
        return info.is_source && info.name == language;
    });
    if (row == table.end()) submission.language_name = language;
    if (row != table.end()) submission.language = &*row;
    if (language_code.empty() && files_by_language.size() > 1)
        return unbuildable(submission, "its files are in several languages");
    if (row == table.end()) return submission;

    const EntryChoice choice =
        choose_entry(program,
                     files_by_language.contains(language) ? files_by_language[language]
                                                          : files_by_language.begin()->second,
                     language == "python" || language == "javascript");
    if (choice.candidates.empty())
        return unbuildable(submission, "it has no entry point " + program.entry);
    const fs::path& entry = choice.candidates[0];
    // C and C++ are linked whole, so the linker decides.
    const bool is_linked = language == "c" || language == "cpp";
    if (choice.candidates.size() > 1 && !is_linked)
        return unbuildable(submission, "none of its files is the one to start; name that main" +
                                           entry.extension().string() + ", or give its entrypoint");
    if (choice.is_guess && !is_linked)
        spdlog::warn("{} names no entry point; starting from {}", printable(submission.name),
                     printable(entry.string()));

    if (program.is_folder) submission.path /= entry;
    Source& source =
        submission.source.emplace(Source{entry.filename(), program.files.at(entry), entry});
    source.is_whole_folder = program.is_folder;
    if (program.files.size() > 1) source.own_files = program.files;
    for (const auto& [path, bytes] : program.files) {
        const bool is_code = has_extension_of(*row, path) || is_included_by_any(program, path);
        auto text = path != entry && is_code ? source_text({"", bytes}) : std::nullopt;
        if (text) source.companions[path] = std::move(*text);
    }
    return submission;
}

}  // namespace grader
