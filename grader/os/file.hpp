#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

namespace fs = std::filesystem;

constexpr size_t kibibyte = 1024;
constexpr size_t mebibyte = 1024 * kibibyte;

/// None of these throws. A path that cannot be looked at is of no type, and does not exist.
fs::file_status status_of(const fs::path& path);
fs::file_status link_status_of(const fs::path& path);
fs::path real_path_or_empty(const fs::path& path);
bool path_exists(const fs::path& path);
bool is_existing_file(const fs::path& path);
bool is_existing_folder(const fs::path& path);

/// Reads a file or pipe that the user named. Throws InputError if it is unreadable or too large.
std::string read_input_file(const fs::path& path, size_t max_bytes);

/// Reads a file whose absence is ordinary, such as one in /proc. The machine's own faults still
/// throw JudgeError.
std::optional<std::string> try_read_file(const fs::path& path, size_t max_bytes = 256 * mebibyte);

/// The same for a folder's entries, in no order.
std::vector<fs::directory_entry> try_list_folder(const fs::path& folder);

/// Reads a file of the judge's own. Throws JudgeError.
std::string read_own_file(const fs::path& path);

/// Creates or overwrites a scratch file in place.
void write_file(const fs::path& path, std::string_view bytes);
void write_file_and_folders(const fs::path& path, std::string_view bytes);
/// With any folders above it. Throws JudgeError.
void create_folder(const fs::path& folder);

/// Whether a file must survive a power cut. A cache, which checks its entries, need not wait.
enum class Durability { synced, none };

/// Writes a file's contents to the descriptor that it is given.
using FileFiller = std::function<void(int file)>;

/// Readers see the old file or the new one, never a part. It replaces whatever has that name, even
/// a link or a pipe, so it is for names that grader chooses.
void write_file_atomically(const fs::path& path, const FileFiller& fill, Durability durability);

/// For a name that the user chose. A link is followed, a device or a pipe is written in place, and
/// anything else atomically.
void write_output_file(const fs::path& path, const FileFiller& fill);
void write_output_file(const fs::path& path, std::string_view bytes);

/// Whether it leads to a device or a pipe.
bool is_written_in_place(const fs::path& path);

/// Whether `path` is an unfinished atomic write, as a killed process leaves behind.
bool is_draft(const fs::path& path);

/// Throws InputError if `write_output_file` could not even start on `path`.
void require_writable(const fs::path& path);

/// Whether `path` is `folder` or lies below it. Both must be canonical.
bool is_within(const fs::path& path, const fs::path& folder);

/// Whether it is relative, and has no empty, "." or ".." part, so that it stays below any folder.
bool is_inner_path(std::string_view path);

/// The extension with its dot, in lower case.
std::string lowercase_extension(const fs::path& path);

/// Dot-files and archive debris, which no folder scan picks up.
bool is_clutter(const fs::path& path);

/// Its entries but for clutter, in byte order. Throws InputError.
std::vector<fs::path> list_folder(const fs::path& folder);

/// In the order of their versions.
std::vector<fs::path> paths_matching(const std::string& pattern);

/// Throws InputError unless `path` leads to a regular file or a folder, within `root` if there is
/// one.
void require_usable(const fs::path& path, const std::optional<fs::path>& root);

}  // namespace grader
