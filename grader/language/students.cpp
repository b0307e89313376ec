#include "language/students.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "language/toolchain.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

bool is_entry(const fs::path& relative, const std::string& entry) {
    if (!contains(entry, "/")) return name_matches(entry, relative.filename());
    return glob_matches(entry, relative) || glob_matches("*/" + entry, relative);
}

Submission student_submission(const fs::path& folder, const std::string& entry,
                              const LanguageTable& table) {
    const std::string name = escape_invalid_utf8(folder.filename().string());
    const auto without_a_file = [&](Preparation::Kind kind, std::string message) {
        return Submission{
            .name = name, .path = folder, .settled = Preparation{kind, std::move(message)}};
    };
    if (fs::is_symlink(folder))
        return without_a_file(Preparation::Kind::missing,
                              "the folder is a link, which is not followed");
    std::vector<std::string> matches;
    std::vector<std::string> others;
    try {
        const auto is_wanted = [&](const fs::path& file) {
            if (!is_source_file(file, table)) return false;
            if (!is_entry(file, entry)) others.push_back(file);
            return is_entry(file, entry);
        };
        for (const fs::path& file : files_in_folder(folder, is_wanted)) matches.push_back(file);
    } catch (const std::runtime_error& error) {
        return without_a_file(Preparation::Kind::unreadable, error.what());
    }
    std::sort(others.begin(), others.end());
    if (matches.empty())
        return without_a_file(
            Preparation::Kind::missing,
            "no source file matches " + entry +
                (others.empty() ? "" : "; there is " + escape_invalid_utf8(others[0])));
    if (matches.size() > 1) {
        return without_a_file(
            Preparation::Kind::compile_error,
            "several files match " + entry + ", and only one may:\n" + join(matches, "\n"));
    }
    Submission submission = submission_from_file(folder / matches[0], name, table);
    submission.student_folder = folder;
    return submission;
}

}  // namespace

std::vector<Submission> students_in_folder(const fs::path& folder, const std::string& entry,
                                           const LanguageTable& table) {
    std::vector<Submission> students;
    std::error_code error;
    for (const fs::directory_entry& item : fs::directory_iterator(folder, error)) {
        std::error_code broken;
        if (is_clutter(item.path())) continue;
        if (item.is_directory(broken) || !fs::exists(item.path(), broken)) {
            students.push_back(student_submission(item.path(), entry, table));
        } else {
            spdlog::warn("passed over {}: it is in no student's folder",
                         printable(item.path().string()));
        }
    }
    if (is_machine_fault(error.value())) throw_unreadable(folder.string(), error.value());
    if (error)
        throw InputError(folder.string() + ": " + error.message() +
                         "; with --entry, SOLUTION is a folder of students' folders");
    std::sort(
        students.begin(), students.end(),
        [](const Submission& left, const Submission& right) { return left.name < right.name; });
    return students;
}

void add_companions(Source& source, const Submission& submission) {
    constexpr size_t max_files = 500;
    constexpr size_t max_total_bytes = 4 * mebibyte;
    const fs::path& folder = submission.student_folder.value();
    const fs::path own = fs::absolute(submission.path)
                             .lexically_normal()
                             .lexically_relative(fs::absolute(folder).lexically_normal());
    source.path = escape_invalid_utf8(own.string());
    std::vector<std::string> extensions = submission.language->extensions;
    extensions.insert(extensions.end(), submission.language->header_extensions.begin(),
                      submission.language->header_extensions.end());
    const auto is_wanted = [&](const fs::path& file) {
        return file != own && is_valid_utf8(file.native()) &&
               std::count(extensions.begin(), extensions.end(), lowercase_extension(file)) > 0;
    };
    std::vector<fs::path> files = files_in_folder(folder, is_wanted, false);
    std::stable_partition(files.begin(), files.end(), [&](const fs::path& file) {
        return file.parent_path() == own.parent_path();
    });
    size_t total_bytes = 0;
    size_t left_out = 0;
    for (const fs::path& file : files) {
        const auto bytes = source.companions.size() < max_files
                               ? try_read_file(folder / file, max_total_bytes - total_bytes)
                               : std::nullopt;
        auto text = bytes ? source_text({"", *bytes}) : std::nullopt;
        left_out += text ? 0U : 1U;
        if (!text) continue;
        total_bytes += bytes->size();
        source.companions[file] = std::move(*text);
    }
    if (left_out == 0) return;
    spdlog::warn("{}: left out {}, unreadable or past {} files and {} MiB",
                 printable(submission.name), count_of(left_out, "other file"), max_files,
                 max_total_bytes / mebibyte);
}

}  // namespace grader
