#include "course/unjudged_files.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "os/error.hpp"
#include "submission/discovery.hpp"
#include "submission/files.hpp"
#include "submission/mentions.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::vector<fs::path> readable_files_in(const fs::path& folder, bool warns) {
    try {
        return files_in_folder(folder, {}, warns);
    } catch (const std::runtime_error&) {
        return {};  // The student's verdict says so.
    }
}

}  // namespace

void UnjudgedFiles::note(const Submission& submission, const HandInRules& rules) {
    if (submission.settled) return;
    const fs::path folder = submission.folder.value_or(submission.path);
    const FileType bare{submission.language};
    const FileType& type =
        types_.find(submission.language) != nullptr ? *types_.find(submission.language) : bare;
    const Files& provided = rules.project.provided_for(type.language);
    const bool takes_all = !rules.project.run.empty() || rules.project.decides_entry(type);
    const auto text_of = [&](const fs::path& file) {
        return try_read_file(folder / file, max_entry_bytes).value_or("");
    };

    std::vector<fs::path> left;
    std::vector<fs::path> unread;
    for (const fs::path& file : readable_files_in(folder, false)) {
        const auto given = std::ranges::find(provided, file.filename(), [](const auto& own) {
            return fs::path(own.first).filename();
        });
        if (given != provided.end()) {
            if (given->second == text_of(file)) judged_.insert(folder / file);
        } else if (folder / file == submission.path || type.language == answers_language ||
                   (!rules.project.run.empty() &&
                    (is_build_file(file) || types_.is_solution(file))) ||
                   (type.is_code(file) &&
                    (takes_all || (type.is_linked && !type.has_entry_mark(text_of(file)))))) {
            unread.push_back(file);
        } else {
            left.push_back(file);
        }
    }
    while (!unread.empty()) {
        const fs::path file = unread.back();
        unread.pop_back();
        judged_.insert(folder / file);
        const std::string text = left.empty() ? "" : text_of(file);
        std::erase_if(left, [&](const fs::path& other) {
            const std::string name = other.filename();
            const bool is_quoted = contains(text, name + '"') || contains(text, name + '\'');
            const bool is_used = type.is_code(other)
                                     ? names_file(text, other) || other.stem() == "__init__"
                                     : is_quoted && !types_.is_solution(other);
            if (is_used) unread.push_back(other);
            return is_used;
        });
    }
}

void UnjudgedFiles::finish(const Student& student) {
    constexpr size_t max_named = 50;
    for (const LostEntry& entry : student.lost)
        spdlog::warn("{}: {}", printable(student.name), entry.message);
    size_t count = 0;
    for (const fs::path& file :
         student.settled ? std::vector<fs::path>() : readable_files_in(student.folder, true)) {
        if (judged_.contains(student.folder / file) || ++count > max_named) continue;
        students_by_file_[printable(file.string())].push_back(printable(student.name));
    }
    if (count > max_named)
        students_by_file_[count_of(count - max_named, "further file")].push_back(
            printable(student.name));
    judged_.clear();
}

void UnjudgedFiles::warn() const {
    constexpr size_t max_students = 10;
    for (const auto& [file, students] : students_by_file_)
        spdlog::warn("not judged: {}, from {}", file, join_first(students, max_students, ", "));
}

}  // namespace grader
