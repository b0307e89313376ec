#include "language/programs.hpp"

#include <algorithm>
#include <set>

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

enum class Merit { imported, plain, has_main, named_main, package_main, chosen };

Merit merit_as_entry(const ProgramFiles& program, const fs::path& path, bool is_script) {
    // For Java, submissions.yaml names a class.
    if (path == program.entry ||
        path.stem() == fs::path(replace_all(program.entry, ".", "/")).filename())
        return Merit::chosen;
    if (path == "__main__.py") return Merit::package_main;
    if (path.stem() == "main" || path.stem() == "Main") return Merit::named_main;
    // A library may well have a main of its own, to test itself.
    const auto imports_it = [&](const auto& other) {
        return other.first != path && fs::path(other.first).extension() == path.extension() &&
               names_file(other.second, path);
    };
    if (is_script ? std::any_of(program.files.begin(), program.files.end(), imports_it)
                  : is_included_by_any(program, path))
        return Merit::imported;
    const std::string& text = program.files.at(path);
    const bool has_main =
        contains(text, " main(") || contains(text, " main (") || contains(text, "__main__");
    return has_main ? Merit::has_main : Merit::plain;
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

    std::vector<fs::path> entries = files_by_language.contains(language)
                                        ? files_by_language[language]
                                        : files_by_language.begin()->second;
    const bool is_script = language == "python" || language == "javascript";
    std::map<fs::path, Merit> merits;
    for (const fs::path& path : entries) merits[path] = merit_as_entry(program, path, is_script);
    std::stable_sort(
        entries.begin(), entries.end(),
        [&](const fs::path& left, const fs::path& right) { return merits[left] > merits[right]; });
    const fs::path& entry = entries[0];
    const Merit merit = merits[entry];
    if (is_script && entries.size() > 1 && merit == merits[entries[1]])
        return unbuildable(submission, "none of its files is the one to start; name that main" +
                                           entry.extension().string());
    if (!program.entry.empty() && merit != Merit::chosen)
        return unbuildable(submission, "it has no entry point " + program.entry);

    if (program.is_folder) submission.path /= entry;
    Source& source =
        submission.source.emplace(Source{entry.filename(), program.files.at(entry), entry});
    source.is_whole_folder = program.is_folder;
    if (program.is_folder) source.own_files = program.files;
    for (const auto& [path, bytes] : program.files) {
        const bool is_code = has_extension_of(*row, path) || is_included_by_any(program, path);
        auto text = path != entry && is_code ? source_text({"", bytes}) : std::nullopt;
        if (text) source.companions[path] = std::move(*text);
    }
    return submission;
}

}  // namespace grader
