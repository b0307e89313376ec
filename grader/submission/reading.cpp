#include "submission/reading.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "os/error.hpp"
#include "submission/discovery.hpp"
#include "submission/mentions.hpp"
#include "submission/syntax.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

constexpr size_t max_other_files = 500;
constexpr size_t max_code_bytes = 4 * mebibyte;
constexpr size_t max_data_bytes = 16 * mebibyte;
constexpr size_t max_plugin_bytes = 256 * mebibyte;

/// Many programs read such a file where it exists, and standard input only where it does not.
bool is_own_test_data(const fs::path& file) {
    const std::string name = in_lowercase(file.stem().string());
    const std::string word = name.substr(0, name.find_first_of("0123456789_-"));
    const std::string extension = lowercase_extension(file);
    return std::set<std::string>{"in", "input", "out", "output", "stdin", "stdout"}.contains(
               word) ||
           extension == ".in" || extension == ".out" || extension == ".ans";
}

bool is_closed(fs::path path, const std::set<fs::path>& closed, const fs::path& root) {
    for (; is_within(path, root) && path != root; path = path.parent_path()) {
        if (closed.contains(path)) return true;
    }
    return false;
}

/// Adds all but `own`, as far as there is room. Gives how many it left out.
size_t add_other_files(Files& taken, const fs::path& own, const fs::path& root,
                       const FileType& type, const std::set<fs::path>& closed) {
    const fs::path folder = fs::canonical(root);
    const auto is_wanted = [&](const fs::path& file) {
        if (file == own || !is_valid_utf8(file.native())) return false;
        return type.is_code(file) ||
               (!is_own_test_data(file) && !closed.contains(folder) &&
                !is_closed(real_path_or_empty(folder / file), closed, folder));
    };
    // Files of equal rank stay in name order.
    std::multimap<std::tuple<bool, bool, bool>, fs::path> files;
    for (const fs::path& file : files_in_folder(folder, is_wanted, false))
        files.emplace(std::tuple(!is_manifest(file), !type.is_code(file),
                                 file.parent_path() != own.parent_path()),
                      file);
    size_t code_room = max_code_bytes;
    size_t data_room = max_data_bytes;
    size_t left_out = files.size();
    for (const auto& [rank, file] : files) {
        size_t& room = type.is_code(file) ? code_room : data_room;
        auto bytes =
            taken.size() <= max_other_files ? try_read_file(folder / file, room) : std::nullopt;
        if (!bytes) continue;
        --left_out;
        room -= bytes->size();
        taken[file] = std::move(*bytes);
    }
    return left_out;
}

/// Nothing unless all fit, since the entry decides which are left out.
std::optional<Files> read_whole_folder(const fs::path& folder, const FileType& type,
                                       const std::set<fs::path>& closed) {
    Files files;
    if (add_other_files(files, {}, folder, type, closed) > 0) return std::nullopt;
    return files;
}

/// Also one of another language of the family, as a C file is beside a C++ program.
bool could_be_solution(const fs::path& file, const FileType& type, std::string_view family) {
    return type.is_source(file) || (syntax_of(file).family == family && is_compiled_alone(file));
}

/// Both paths are canonical, and `folder` holds the solution named `entry`.
bool is_own_header(const fs::path& file, const fs::path& folder, const fs::path& entry,
                   const FileType& type, const std::set<fs::path>& closed) {
    const std::string_view family = syntax_of(file).family;
    if (!is_within(file, folder) || !type.is_code(file) || could_be_solution(file, type, family))
        return false;
    for (fs::path path = file; path != folder; path = path.parent_path()) {
        const auto is_owner = [&](const fs::directory_entry& other) {
            return could_be_solution(other, type, family) && other != folder / entry &&
                   (path.parent_path() != folder || other.path().stem() == path.stem());
        };
        const bool has_own_name = path.parent_path() == folder && path.stem() == entry.stem();
        if (closed.contains(path) ||
            (!has_own_name && std::ranges::any_of(try_list_folder(path.parent_path()), is_owner)))
            return false;
    }
    return true;
}

/// For a solution that was named alone, whose folder may hold others' work too. Adds the headers
/// that it includes, from its own folder and below. It takes no source file, no header of another
/// source file, and nothing at or below `closed`, which are canonical.
void add_own_headers(SourceSet& program, const FileType& type, const std::set<fs::path>& closed) {
    if (type.other_extensions.empty()) return;
    std::error_code absent;
    const fs::path folder = fs::canonical(fs::absolute(program.path).parent_path(), absent);
    size_t room = max_code_bytes;
    for (std::vector<std::string> unread{program.entry}; !unread.empty();) {
        const Mentions mentions(unread.back(), program.files.at(unread.back()));
        unread.pop_back();
        for (const std::string& path : mentions.paths()) {
            if (!type.is_code(path) || !is_inner_path(path) || program.files.contains(path) ||
                program.files.size() > max_other_files)
                continue;
            const fs::path file = fs::canonical(folder / path, absent);
            if (absent || !fs::is_regular_file(file, absent) ||
                !is_own_header(file, folder, program.path.filename(), type, closed))
                continue;
            auto bytes = try_read_file(file, room);
            if (!bytes) continue;
            room -= bytes->size();
            program.files[path] = std::move(*bytes);
            program.is_folder = true;
            unread.push_back(path);
        }
    }
}

/// Names a file that lies beside it, and that it imports and did not get. Empty if there is none.
std::string remark_on_neighbours(const SourceSet& program, const FileType& type) {
    if (!program.files.contains(program.entry)) return {};
    const Mentions mentions(program.entry, program.files.at(program.entry));
    const std::string extension = fs::path(program.entry).extension();
    for (const std::string& path : mentions.paths()) {
        const std::string name = type.is_code(path) ? path : path + extension;
        if (!program.files.contains(name) && !name.starts_with('/') && type.is_code(name) &&
            is_existing_file(program.path.parent_path() / name))
            return "it uses " + escape_invalid_utf8(name) +
                   ", which may be another's work and was not taken; to judge a file with the "
                   "others in its folder, use --student-folder";
    }
    return {};
}

SourceSet read_files(const Submission& submission, const FileType& type,
                     const std::set<fs::path>& closed, SharedFolder* shared) {
    if (submission.files) return *submission.files;
    const auto whole = [](const fs::path& path) { return fs::absolute(path).lexically_normal(); };
    const fs::path own = submission.folder
                             ? whole(submission.path).lexically_relative(whole(*submission.folder))
                             : submission.path.filename();
    SourceSet program{.path = submission.path,
                      .entry = escape_invalid_utf8(own.string()),
                      .is_folder = submission.folder.has_value()};
    if (submission.folder && shared != nullptr) {
        const Files* all = shared->files(
            type.language, [&] { return read_whole_folder(*submission.folder, type, closed); });
        if (all != nullptr && all->contains(own) && all->at(own).size() <= max_entry_bytes) {
            program.files = *all;
            return program;
        }
    }
    program.files[program.entry] = read_input_file(
        submission.path, type.language == plugin_language ? max_plugin_bytes : max_entry_bytes);
    if (!submission.folder) {
        add_own_headers(program, type, closed);
    } else if (const size_t left_out =
                   add_other_files(program.files, own, *submission.folder, type, closed)) {
        spdlog::warn(
            "{}: left out {}, unreadable or past {} files, {} MiB of code and {} MiB of data",
            printable(submission.name), count_of(left_out, "other file"), max_other_files,
            max_code_bytes / mebibyte, max_data_bytes / mebibyte);
    }
    return program;
}

}  // namespace

SourceSet read_sources(const Submission& submission, const FileType& type,
                       const ProjectRules& rules, const ReadOptions& options,
                       std::optional<int64_t> max_bytes, SharedFolder* shared) {
    SourceSet sources = read_files(submission, type, options.closed, shared);
    int64_t bytes = 0;
    for (const auto& file : sources.files) bytes += std::ssize(file.second);
    if (max_bytes && bytes > *max_bytes) {
        throw InputError(fmt::format(
            "its files hold {} bytes, and the problem's limit on code (limits.code) is {}", bytes,
            *max_bytes));
    }
    apply_project_rules(sources, rules, type);
    if (!submission.files && !submission.folder)
        sources.missed_neighbour = remark_on_neighbours(sources, type);
    sources.decode(type, options.encoding);
    return sources;
}

}  // namespace grader
