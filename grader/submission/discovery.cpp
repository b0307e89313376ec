#include "submission/discovery.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "os/error.hpp"
#include "submission/notebook.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

/// Such a file on the command line is a slip, and judging it would only hide that.
void refuse_unless_solution(const fs::path& path) {
    static const std::set<std::string> archives{".bz2", ".gz", ".jar", ".xz", ".zst"};
    const std::string extension = lowercase_extension(path);
    if (archives.contains(extension))
        throw InputError(
            printable(path.string()) +
            ": of archives, only zip and tar are read; unpack it, and name the folder");
    if (extension == ".json") {
        throw InputError(printable(path.string()) +
                         ": a JSON file is no solution; only the first argument is the suite, so "
                         "to use several JSON files, put them in one folder and name that");
    }
}

const char* why_unsafe(const fs::path& path, const fs::path& real_root) {
    std::error_code broken;
    const fs::path target = fs::canonical(path, broken);
    if (broken) return "it is a link that leads nowhere";
    if (!is_within(target, real_root)) return "it is a link that leads out of the folder";
    return fs::is_regular_file(target, broken) ? nullptr : "it is not a regular file";
}

/// CMake keeps programs of its own there, with which it tries the compiler.
bool is_clutter_or_packages(const fs::path& path) {
    return is_clutter(path) || path.filename() == "node_modules" || path.filename() == "CMakeFiles";
}

bool is_virtual_environment(const fs::path& folder) {
    return path_exists(folder / "pyvenv.cfg");
}

void scan(const fs::path& root, const fs::path& relative,
          const std::function<void(const fs::path&, fs::file_status)>& visit) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / relative, error)) {
        const fs::path name = relative / entry.path().filename();
        if (is_clutter_or_packages(name)) continue;
        std::error_code unreadable;
        const fs::file_status status = entry.symlink_status(unreadable);
        if (!fs::is_directory(status)) {
            visit(name, status);
        } else if (!is_virtual_environment(entry.path())) {
            scan(root, name, visit);
        }
    }
    if (error) throw_unreadable((root / relative).string(), error.value());
}

}  // namespace

std::vector<fs::path> files_in_folder(const fs::path& folder,
                                      const std::function<bool(const fs::path&)>& is_wanted,
                                      bool warns) {
    const fs::path real_root = fs::canonical(folder);
    std::vector<fs::path> files;
    scan(folder, {}, [&](const fs::path& name, fs::file_status status) {
        if (is_wanted && !is_wanted(name)) return;
        // The scan enters no link, so a regular file lies where it seems to.
        const char* reason =
            fs::is_regular_file(status) ? nullptr : why_unsafe(folder / name, real_root);
        if (reason == nullptr) files.push_back(name);
        if (reason != nullptr && warns)
            spdlog::warn("passed over {}: {}", printable((folder / name).string()), reason);
    });
    std::ranges::sort(files, {}, &fs::path::native);
    return files;
}

const std::vector<fs::path>& FolderListings::files_in(const fs::path& folder) {
    if (const auto known = files_.find(folder); known != files_.end()) return known->second;
    return files_.emplace(folder, files_in_folder(folder, {}, false)).first->second;
}

bool is_passed_over(const fs::path& folder, const fs::path& relative) {
    fs::path path = folder;
    for (const fs::path& part : relative) {
        path /= part;
        if (is_clutter_or_packages(path) || is_virtual_environment(path)) return true;
    }
    return false;
}

std::string unknown_language_of(const fs::path& path) {
    std::string start(4 * kibibyte, '\0');
    start.resize(static_cast<size_t>(
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount()));
    const bool has_utf16_mark = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
    if (start.starts_with("%PDF") || (start.find('\0') != std::string::npos && !has_utf16_mark))
        return {};
    return path.has_extension() ? escape_invalid_utf8(lowercase_extension(path)) : "its language";
}

Submission submission_from_file(const fs::path& path, std::string name, const FileTypes& types) {
    std::string language =
        lowercase_extension(path) == ".so" ? plugin_language : types.language_of(name, path);
    if (language.empty()) {
        refuse_unless_solution(path);
        language = unknown_language_of(path);
    }
    return unless_other_kernel(
        {std::move(name), path, language.empty() ? plugin_language : language});
}

std::vector<Submission> submissions_in_folder(const fs::path& folder, const FileTypes& types) {
    std::vector<Submission> found;
    for (const fs::path& file :
         files_in_folder(folder, [&](const fs::path& path) { return types.is_solution(path); })) {
        const std::string name = escape_invalid_utf8(file.string());
        found.push_back(unless_other_kernel({name, folder / file, types.language_of(name, file)}));
    }
    return found;
}

}  // namespace grader
