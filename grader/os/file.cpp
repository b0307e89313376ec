#include "os/file.hpp"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <cstring>

#include "os/error.hpp"
#include "os/fd.hpp"

namespace grader {
namespace {

constexpr const char* draft_prefix = ".grader-draft-";

/// Returns 0 or an errno; EFBIG stands for more than `max_bytes`.
int read_into(std::string& bytes, const fs::path& path, size_t max_bytes) {
    const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat info {};
    if (!file || ::fstat(file.get(), &info) != 0) return errno;
    if (static_cast<size_t>(info.st_size) > max_bytes) return EFBIG;
    bytes.reserve(static_cast<size_t>(info.st_size));
    std::array<char, 64 * kibibyte> chunk;
    while (true) {
        const ssize_t count = ::read(file.get(), chunk.data(), chunk.size());
        if (count == 0) return 0;
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) bytes.append(chunk.data(), static_cast<size_t>(count));
        if (bytes.size() > max_bytes) return EFBIG;
    }
}

/// Where `path` leads, also through a link whose target does not exist yet.
fs::path final_target(fs::path path) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int links = 0; links < max_links && fs::is_symlink(path, error); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

}  // namespace

fs::file_status status_of(const fs::path& path) {
    std::error_code unreadable;
    return fs::status(path, unreadable);
}

fs::file_status link_status_of(const fs::path& path) {
    std::error_code unreadable;
    return fs::symlink_status(path, unreadable);
}

fs::path real_path_or_empty(const fs::path& path) {
    std::error_code unreadable;
    return fs::canonical(path, unreadable);
}

bool path_exists(const fs::path& path) {
    return fs::exists(status_of(path));
}

bool is_existing_file(const fs::path& path) {
    return fs::is_regular_file(status_of(path));
}

bool is_existing_folder(const fs::path& path) {
    return fs::is_directory(status_of(path));
}

std::string read_input_file(const fs::path& path, size_t max_bytes) {
    std::string bytes;
    const int error = read_into(bytes, path, max_bytes);
    if (error == EFBIG) {
        throw InputError(path.string() + ": the file is larger than the limit of " +
                         std::to_string(max_bytes / mebibyte) + " MiB");
    }
    if (error != 0) throw_unreadable(path.string(), error);
    return bytes;
}

std::optional<std::string> try_read_file(const fs::path& path, size_t max_bytes) {
    std::string bytes;
    const int error = read_into(bytes, path, max_bytes);
    if (is_machine_fault(error)) throw_unreadable(path.string(), error);
    if (error != 0) return std::nullopt;
    return bytes;
}

std::vector<fs::directory_entry> try_list_folder(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
        entries.push_back(*entry);
    if (is_machine_fault(error.value())) throw_unreadable(folder.string(), error.value());
    return entries;
}

std::string read_own_file(const fs::path& path) {
    std::string bytes;
    const int error = read_into(bytes, path, bytes.max_size());
    if (error != 0) throw_errno("cannot read " + path.string(), error);
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) throw_errno("cannot write " + path.string());
    write_all(file.get(), bytes, path.string());
}

void create_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw_errno("cannot create " + folder.string(), error.value());
}

void write_file_and_folders(const fs::path& path, std::string_view bytes) {
    create_folder(path.parent_path());
    write_file(path, bytes);
}

bool is_draft(const fs::path& path) {
    return path.filename().string().starts_with(draft_prefix);
}

void write_file_atomically(const fs::path& path, const FileFiller& fill, Durability durability) {
    static std::atomic<unsigned> serial;
    fs::path draft;
    Fd file;
    while (!file) {
        draft = path.parent_path() /
                (draft_prefix + std::to_string(::getpid()) + "-" + std::to_string(serial++));
        file = Fd(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file && errno != EEXIST) throw_errno("cannot write " + path.string());
    }
    try {
        struct stat old {};
        if (::lstat(path.c_str(), &old) == 0 && S_ISREG(old.st_mode))
            ::fchmod(file.get(), old.st_mode & ACCESSPERMS);
        fill(file.get());
        if ((durability == Durability::synced && ::fsync(file.get()) != 0) ||
            ::rename(draft.c_str(), path.c_str()) != 0) {
            throw_errno("cannot write " + path.string());
        }
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

bool is_written_in_place(const fs::path& path) {
    return fs::is_other(status_of(path));
}

void write_output_file(const fs::path& path, const FileFiller& fill) {
    if (!is_written_in_place(path))
        return write_file_atomically(final_target(path), fill, Durability::synced);
    const Fd stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream) throw_errno("cannot write " + path.string());
    fill(stream.get());
}

void write_output_file(const fs::path& path, std::string_view bytes) {
    write_output_file(path, [&](int file) { write_all(file, bytes, path.string()); });
}

void require_writable(const fs::path& path) {
    const std::string refusal = "cannot write " + path.string() + ": ";
    if (path.empty()) throw InputError("the name of an output file is empty");
    if (is_existing_folder(path)) throw InputError(refusal + "it is a folder");
    const fs::path needed =
        is_written_in_place(path) ? path : final_target(path).parent_path() / ".";
    if (::access(needed.c_str(), W_OK) != 0) throw InputError(refusal + errno_text());
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

bool is_inner_path(std::string_view path) {
    const fs::path parts = path;
    return !path.empty() && path.find('\0') == std::string_view::npos && parts.is_relative() &&
           std::none_of(parts.begin(), parts.end(), [](const fs::path& part) {
               return part.empty() || part == "." || part == ".." ||
                      part.native().size() > NAME_MAX;
           });
}

std::string lowercase_extension(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension;
}

bool is_clutter(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || name == "__MACOSX";
}

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!is_clutter(entry.path())) paths.push_back(entry.path());
    }
    if (error) throw_unreadable(folder.string(), error.value());
    std::ranges::sort(paths, {}, &fs::path::native);
    return paths;
}

std::vector<fs::path> paths_matching(const std::string& pattern) {
    glob_t found{};
    ::glob(pattern.c_str(), GLOB_BRACE | GLOB_NOSORT, nullptr, &found);
    std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    std::ranges::sort(paths, [](const fs::path& left, const fs::path& right) {
        return ::strverscmp(left.c_str(), right.c_str()) < 0;
    });
    return paths;
}

void require_usable(const fs::path& path, const std::optional<fs::path>& root) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    const bool is_link = fs::is_symlink(link_status_of(path));
    if (error)
        throw InputError(path.string() + ": " +
                         (is_link ? "it is a link that leads nowhere" : error.message()));
    if (fs::is_other(status)) throw InputError(path.string() + ": not a regular file");
    if (is_link && root && !is_within(fs::canonical(path), fs::canonical(*root)))
        throw InputError(path.string() +
                         ": it is a link that leads out of the package; links may lead anywhere "
                         "inside the folder that you name");
}

}  // namespace grader
