#include "submission/neighbours.hpp"

#include <algorithm>

#include "submission/mentions.hpp"
#include "submission/reading.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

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

}  // namespace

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

std::string remark_on_neighbours(const SourceSet& program, const FileType& type) {
    if (!program.files.contains(program.entry)) return {};
    const Mentions mentions(program.entry, program.files.at(program.entry));
    const std::string extension = fs::path(program.entry).extension();
    for (const std::string& path : mentions.paths()) {
        const std::string name = type.is_code(path) ? path : path + extension;
        std::error_code absent;
        if (!program.files.contains(name) && !name.starts_with('/') && type.is_code(name) &&
            fs::is_regular_file(program.path.parent_path() / name, absent))
            return "it uses " + escape_invalid_utf8(name) +
                   ", which may be another's work and was not taken; to judge a file with the "
                   "others in its folder, use --student-folder";
    }
    return {};
}

}  // namespace grader
