#include "submission/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "os/error.hpp"
#include "os/fd.hpp"
#include "os/stop.hpp"
#include "text/display.hpp"
#include "text/locale_scope.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr ptrdiff_t max_entry_depth = 32;
constexpr size_t max_entry_name_bytes = 2000;
constexpr size_t max_damaged_entries = 100;

/// Costs one entry, and not the archive.
struct BadEntry {
    std::string why;
    /// The library can read no further, and must start again.
    bool ends_reading = false;
    bool is_too_large = false;
};

using ArchiveReader = std::unique_ptr<archive, decltype(&::archive_read_free)>;

std::string last_error(archive* reader) {
    const char* text = ::archive_error_string(reader);
    return text != nullptr ? std::string(trim(text)) : "it is damaged";
}

ArchiveReader open_reader(const fs::path& path) {
    ArchiveReader reader(::archive_read_new(), ::archive_read_free);
    for (const auto support :
         {::archive_read_support_format_zip_seekable, ::archive_read_support_format_tar,
          ::archive_read_support_filter_gzip, ::archive_read_support_filter_bzip2,
          ::archive_read_support_filter_xz})
        support(reader.get());
    if (::archive_read_open_filename(reader.get(), path.c_str(), 64 * kibibyte) != ARCHIVE_OK)
        throw InputError("it is no whole zip or tar archive (" + last_error(reader.get()) + ")");
    return reader;
}

/// Empty for the archive's own root.
fs::path inner_path_of(const std::string& entry) {
    if (entry.starts_with('/')) throw BadEntry{"its path is absolute"};
    fs::path path;
    for (const fs::path& part : fs::path(entry)) {
        if (part == "..") throw BadEntry{"its path leads out of its folder"};
        if (!part.empty() && part != ".") path /= part;
    }
    if (std::distance(path.begin(), path.end()) > max_entry_depth)
        throw BadEntry{fmt::format("it lies more than {} folders deep", max_entry_depth)};
    if (entry.size() > max_entry_name_bytes || !(path.empty() || is_inner_path(path.native())))
        throw BadEntry{"its name is too long"};
    return path;
}

bool is_tool_folder(const fs::path& path) {
    static const std::set<fs::path> names{".git", ".venv", "__MACOSX", "__pycache__",
                                          "node_modules"};
    return std::any_of(path.begin(), path.end(),
                       [](const fs::path& part) { return names.contains(part); });
}

/// The library gives no name that it cannot convert, so nobody can say whose the entry is.
InputError unreadable_name(size_t number, const std::string& previous) {
    return InputError(fmt::format(
        "the name of entry {}{} cannot be read, because it is empty, or is marked as UTF-8 and is "
        "not; unpack the archive with the tool that made it, and pack it again with UTF-8 names",
        number, previous.empty() ? "" : ", after " + printable(shortened(previous)) + ","));
}

class Unpacker {
public:
    Unpacker(const fs::path& path, const fs::path& folder, ArchiveAllowance& allowance)
        : path_(path),
          root_(fs::canonical(folder)),
          allowance_(allowance),
          reader_(open_reader(path)) {}

    std::vector<ArchiveFault> run() {
        size_t damaged = 0;
        std::string spelled;
        for (size_t count = 1; archive_entry* entry = next_entry(); ++count) {
            const char* name = ::archive_entry_pathname(entry);
            const bool is_folder = ::archive_entry_filetype(entry) == AE_IFDIR;
            if ((name == nullptr || *name == 0) && !is_folder)
                throw unreadable_name(count, spelled);
            if (name == nullptr) continue;
            spelled = name;
            try {
                take(entry, spelled);
            } catch (const BadEntry& bad) {
                faults_.push_back({spelled, bad.why, bad.is_too_large});
                if (!bad.ends_reading) continue;
                if (!is_zip() || ++damaged > max_damaged_entries)
                    throw InputError(faults_.back().text());
                reader_ = open_reader(path_);
                for (size_t skipped = 0; skipped < count; ++skipped) next_entry();
            }
        }
        make_links();
        return std::move(faults_);
    }

private:
    const fs::path& path_;
    fs::path root_;
    ArchiveAllowance& allowance_;
    ArchiveReader reader_;
    std::vector<ArchiveFault> faults_;
    /// Made last, so that nothing is written through one.
    std::vector<std::pair<fs::path, std::string>> links_;

    bool is_zip() const {
        return (::archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    }

    archive_entry* next_entry() {
        throw_if_stopped();
        archive_entry* entry = nullptr;
        const int status = ::archive_read_next_header(reader_.get(), &entry);
        if (status == ARCHIVE_EOF) return nullptr;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            throw InputError("it is damaged (" + last_error(reader_.get()) + ")");
        return entry;
    }

    void spend(uint64_t bytes, uint64_t entries) {
        if (bytes > allowance_.total_bytes - allowance_.used_bytes)
            throw InputError(fmt::format("it unpacks to more than the limit of {} MiB",
                                         allowance_.total_bytes / mebibyte));
        allowance_.used_bytes += bytes;
        allowance_.used_entries += entries;
        if (allowance_.used_entries > allowance_.entries)
            throw InputError(
                fmt::format("it holds more than the limit of {} files", allowance_.entries));
    }

    BadEntry too_large() const {
        return {.why = fmt::format("it is larger than the limit of {} MiB for one file",
                                   allowance_.entry_bytes / mebibyte),
                .is_too_large = true};
    }

    void take(archive_entry* entry, const std::string& spelled) {
        const auto size = static_cast<uint64_t>(std::max<int64_t>(0, ::archive_entry_size(entry)));
        const bool is_left_out = is_tool_folder(spelled);
        // Passing over an entry of a tar archive means unpacking it.
        spend(is_zip() && (is_left_out || size > allowance_.entry_bytes) ? 0 : size,
              is_left_out ? 0 : 1);
        const fs::path name = inner_path_of(spelled);
        if (is_left_out || name.empty()) return;
        const auto type = ::archive_entry_filetype(entry);
        make_folders(type == AE_IFDIR ? name : name.parent_path());
        if (type == AE_IFDIR) return;
        if (const char* original = ::archive_entry_hardlink(entry))
            return copy_earlier(inner_path_of(original), name);
        if (const char* target = ::archive_entry_symlink(entry))
            return void(links_.emplace_back(name, target));
        if (type != AE_IFREG) throw BadEntry{"it is not a regular file"};
        if (::archive_entry_is_encrypted(entry) != 0) throw BadEntry{"it is encrypted"};
        if (size > allowance_.entry_bytes) throw too_large();
        write_data(name, size);
    }

    void make_folders(const fs::path& name) {
        fs::path folder = root_;
        for (const fs::path& part : name) {
            std::error_code error;
            if (fs::create_directory(folder /= part, error) && folder != root_ / name) spend(0, 1);
            if (error == std::errc::file_exists)
                throw BadEntry{"a file has the name of its folder"};
            if (error) throw_errno("cannot unpack " + path_.string(), error.value());
        }
    }

    void copy_earlier(const fs::path& original, const fs::path& name) {
        std::error_code error;
        const uint64_t size = fs::file_size(root_ / original, error);
        if (!error) spend(size, 0);
        if (!error) fs::copy_file(root_ / original, root_ / name, error);
        if (error) throw BadEntry{"it is a link to no file of the archive"};
    }

    void write_data(const fs::path& name, uint64_t stated_size) {
        const fs::path path = root_ / name;
        const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
        if (!file && errno == EEXIST) throw BadEntry{"another entry has the same name"};
        if (!file) throw_errno("cannot unpack " + path_.string());
        std::array<char, 64 * kibibyte> chunk;
        for (uint64_t size = 0;;) {
            const la_ssize_t count = ::archive_read_data(reader_.get(), chunk.data(), chunk.size());
            if (count == 0) return;
            size += static_cast<uint64_t>(std::max<la_ssize_t>(count, 0));
            if (count < 0 || size > stated_size) {
                fs::remove(path);
                throw BadEntry{
                    "it is damaged (" +
                        (count < 0 ? last_error(reader_.get()) : "it is larger than it says") + ")",
                    count == ARCHIVE_FATAL};
            }
            write_all(file.get(), {chunk.data(), static_cast<size_t>(count)}, path.string());
            throw_if_stopped();
        }
    }

    /// Their folders are real ones, since all those were made first.
    void make_links() {
        std::vector<fs::path> made;
        for (const auto& [name, target] : links_) {
            std::error_code error;
            fs::create_symlink(target, root_ / name, error);
            if (error) faults_.push_back({name, "it is a link that cannot be made"});
            if (!error) made.push_back(name);
        }
        for (const fs::path& name : made) {
            // The target is resolved, since a link that leads nowhere would resolve to itself.
            const fs::path target = fs::read_symlink(root_ / name);
            std::error_code broken;
            const fs::path real = fs::weakly_canonical(root_ / name.parent_path() / target, broken);
            if (!broken && is_within(real, root_) && target.is_relative()) continue;
            fs::remove(root_ / name);
            faults_.push_back({name, "it is a link that leads out of the archive"});
        }
    }
};

size_t archive_extension_size(const fs::path& path) {
    const std::string name = in_lowercase(path.filename());
    for (const std::string_view end :
         {".zip", ".kpp", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".7z", ".rar"}) {
        if (name.ends_with(end) && name.size() > end.size()) return end.size();
    }
    return 0;
}

}  // namespace

std::string ArchiveFault::text() const {
    return printable(shortened(entry)) + ": " + why;
}

bool is_archive(const fs::path& path) {
    return archive_extension_size(path) > 0;
}

std::string archive_stem(const fs::path& path) {
    const std::string name = path.filename();
    return name.substr(0, name.size() - archive_extension_size(path));
}

std::vector<ArchiveFault> unpack_archive(const fs::path& archive, const fs::path& folder,
                                         ArchiveAllowance& allowance) {
    const Utf8Locale locale;
    create_folder(folder);
    return Unpacker(archive, folder, allowance).run();
}

void unpack_whole_archive(const fs::path& archive, const fs::path& folder,
                          ArchiveAllowance allowance) {
    try {
        const std::vector<ArchiveFault> faults = unpack_archive(archive, folder, allowance);
        if (!faults.empty()) throw InputError(faults[0].text());
    } catch (const InputError& error) {
        throw InputError(printable(archive.string()) + ": " + error.what());
    }
}

}  // namespace grader
