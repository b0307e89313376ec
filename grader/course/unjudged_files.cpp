#include "course/unjudged_files.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "submission/mentions.hpp"
#include "submission/reading.hpp"
#include "submission/start.hpp"
#include "submission/start_signs.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::vector<fs::path> readable_files_in(const fs::path& folder) {
    try {
        return files_in_folder(folder);
    } catch (const std::runtime_error&) {
        return {};  // The student's verdict says so.
    }
}

/// Those that a manifest joins to the program, although no import names them.
std::vector<fs::path> sources_by_manifest(const std::vector<fs::path>& all, const FileType& type,
                                          const Syntax& syntax) {
    const std::string_view manifest = syntax.layout.joining_manifest;
    if (manifest.empty() || std::ranges::count(all, manifest, &fs::path::filename) == 0) return {};
    std::vector<fs::path> files = all;
    std::erase_if(files, [&](const fs::path& file) { return !type.is_source(file); });
    drop_auxiliary_files(files);
    return files;
}

bool is_declarations(const fs::path& file) {
    const std::string_view mark = syntax_of(file).layout.declarations;
    return !mark.empty() && file.stem().extension() == mark;
}

/// Takes from `unused` what that file imports or opens, and adds it to `used`.
void move_used(const fs::path& user, const std::string& text, std::vector<fs::path>& unused,
               std::vector<fs::path>& used, const FileTypes& types) {
    const Mentions mentions(user, text);
    const std::string_view package_marker = syntax_of(user).layout.package_marker;
    std::erase_if(unused, [&](const fs::path& file) {
        const bool is_used = mentions.imports(file) || mentions.embeds(file) ||
                             (mentions.quotes(file) && !types.is_solution(file)) ||
                             file.filename() == package_marker;
        if (is_used) used.push_back(file);
        return is_used;
    });
}

}  // namespace

void UnjudgedFiles::note(const Submission& submission, const HandInRules& rules,
                         FolderListings& listings) {
    if (!submission.settled) uses_.push_back({submission, rules, listings});
}

/// Each entry is followed for its own problem alone. Otherwise the work would grow with the square
/// of the number of problems.
void UnjudgedFiles::follow_uses() {
    std::map<fs::path, std::vector<const Use*>> by_folder;
    for (const Use& use : uses_)
        by_folder[use.submission.folder.value_or(use.submission.path)].push_back(&use);
    for (const auto& [folder, uses] : by_folder) {
        std::set<fs::path> entries;
        for (const Use* use : uses) entries.insert(use->submission.path);
        std::vector<fs::path> others;
        std::map<fs::path, fs::path> names_of_entries;
        for (const fs::path& file : uses[0]->listings.files_in(folder)) {
            if (entries.contains(folder / file)) {
                names_of_entries[folder / file] = file;
            } else {
                others.push_back(file);
            }
        }
        for (const Use* use : uses) {
            std::vector<fs::path> candidates = others;
            const auto entry = names_of_entries.find(use->submission.path);
            if (entry != names_of_entries.end()) candidates.push_back(entry->second);
            follow(*use, candidates);
        }
    }
    uses_.clear();
}

void UnjudgedFiles::follow(const Use& use, const std::vector<fs::path>& candidates) {
    const Submission& submission = use.submission;
    const HandInRules& rules = use.rules;
    const fs::path folder = submission.folder.value_or(submission.path);
    const FileType bare{submission.language};
    const FileType& type =
        types_.find(submission.language) != nullptr ? *types_.find(submission.language) : bare;
    const Files& provided = rules.project.provided_for(type.language);
    const std::vector<fs::path> joined =
        sources_by_manifest(use.listings.files_in(folder), type, syntax_of(submission.path));
    const bool takes_all = rules.project.decides_entry(type);
    const auto text_of = [&](const fs::path& file) {
        return try_read_file(folder / file, max_entry_bytes).value_or("");
    };
    const auto is_program = [&](const fs::path& file) {
        const auto [known, is_new] = is_program_.try_emplace({type.language, folder / file});
        if (!is_new) return known->second;
        const std::string text = text_of(file);
        const std::string compiled = without_optional_code(text, syntax_of(file));
        known->second = type.has_entry_mark(compiled.empty() ? text : compiled);
        return known->second;
    };

    std::vector<fs::path> left;
    std::vector<fs::path> unread;
    for (const fs::path& file : candidates) {
        const auto given = std::ranges::find(provided, file.filename(), [](const auto& own) {
            return fs::path(own.first).filename();
        });
        if (given != provided.end()) {
            if (given->second == text_of(file)) judged_.insert(folder / file);
        } else if (folder / file == submission.path || type.language == answers_language ||
                   is_manifest(file) ||
                   (!rules.project.run.empty() &&
                    (is_build_file(file) || types_.is_solution(file))) ||
                   (type.is_code(file) &&
                    (takes_all || std::ranges::count(joined, file) > 0 || is_declarations(file) ||
                     (type.is_linked && !is_program(file))))) {
            unread.push_back(file);
        } else {
            left.push_back(file);
        }
    }
    for (const auto& [path, bytes] : provided) {
        if (!left.empty() && type.is_code(path)) move_used(path, bytes, left, unread, types_);
    }
    while (!unread.empty()) {
        const fs::path file = unread.back();
        unread.pop_back();
        judged_.insert(folder / file);
        if (!left.empty()) move_used(file, text_of(file), left, unread, types_);
    }
}

void UnjudgedFiles::finish(const Student& student) {
    constexpr size_t max_named = 50;
    follow_uses();
    for (const LostEntry& entry : student.lost)
        spdlog::warn("{}: {}", printable(student.name), entry.message);
    size_t count = 0;
    for (const fs::path& file :
         student.settled ? std::vector<fs::path>() : readable_files_in(student.folder)) {
        if (judged_.contains(student.folder / file) || ++count > max_named) continue;
        students_by_file_[printable(file.string())].push_back(printable(student.name));
    }
    if (count > max_named)
        students_by_file_[count_of(count - max_named, "further file")].push_back(
            printable(student.name));
    judged_.clear();
    is_program_.clear();
}

void UnjudgedFiles::warn() const {
    constexpr size_t max_students = 10;
    for (const auto& [file, students] : students_by_file_)
        spdlog::warn("not judged: {}, from {}", file, join_first(students, max_students, ", "));
}

}  // namespace grader
