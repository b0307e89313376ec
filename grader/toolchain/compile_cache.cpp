#include "toolchain/compile_cache.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "os/error.hpp"
#include "os/machine.hpp"
#include "text/display.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

/// The version of the entries' layout, and the mark of a file that eviction may remove.
constexpr std::string_view entry_extension = ".grader1";

/// The key is part of it, so that an entry under the wrong name counts as damaged.
std::string seal_of(const std::string& key, const ByteSource& bytes) {
    return digest_of(key + digest_of(bytes));
}

}  // namespace

CompileCache::CompileCache(fs::path folder, uint64_t max_bytes)
    : folder_(std::move(folder)), max_bytes_(max_bytes) {}

fs::path CompileCache::default_folder() {
    const auto base = environment_variable("XDG_CACHE_HOME");
    if (base && base->starts_with('/')) return fs::path(*base) / "grader";
    const auto home = environment_variable("HOME");
    return home ? fs::path(*home) / ".cache/grader" : fs::path();
}

fs::path CompileCache::path_of(const std::string& key) const {
    return fs::absolute(folder_ / (key + std::string(entry_extension)));
}

std::optional<ByteSource> CompileCache::open_checked(const std::string& key) const {
    if (folder_.empty() || !is_existing_file(path_of(key))) return std::nullopt;
    try {
        ByteSource bytes = ByteSource::open(path_of(key));
        const size_t seal_size = digest_of("").size();
        if (bytes.size() < seal_size || bytes.size() > max_bytes_) return std::nullopt;
        const std::string seal = bytes.part(bytes.size() - seal_size, seal_size);
        bytes.drop_last(seal_size);
        if (seal != seal_of(key, bytes)) return std::nullopt;
        ::utimensat(AT_FDCWD, path_of(key).c_str(), nullptr, 0);
        return bytes;
    } catch (const JudgeError&) {
        return std::nullopt;
    }
}

std::optional<std::string> CompileCache::find(const std::string& key) {
    const auto bytes = open_checked(key);
    return bytes ? std::optional(bytes->part(0, bytes->size())) : std::nullopt;
}

std::optional<fs::path> CompileCache::find_file(const std::string& key) {
    return open_checked(key) ? std::optional(path_of(key)) : std::nullopt;
}

void CompileCache::warn_once(const std::string& cause) {
    std::call_once(warned_, [&] {
        spdlog::warn("compiling without a cache (name one with --cache): {}", printable(cause));
    });
}

bool CompileCache::is_writable() {
    std::error_code error;
    // Private, because it holds everyone's compiled solutions.
    if (fs::create_directories(folder_, error))
        fs::permissions(folder_, fs::perms::owner_all, error);
    if (!error && ::access(folder_.c_str(), W_OK) == 0) return true;
    warn_once(folder_.empty() ? "neither XDG_CACHE_HOME nor HOME is set"
                              : folder_.string() + ": " + (error ? error.message() : errno_text()));
    return false;
}

std::optional<fs::path> CompileCache::store(const std::string& key, const ByteSource& bytes) {
    if (!is_writable()) return std::nullopt;
    const fs::path path = path_of(key);
    const auto fill = [&](int file) {
        bytes.copy_to(file, path.string());
        write_all(file, seal_of(key, bytes), path.string());
    };
    try {
        write_file_atomically(path, fill, Durability::none);
    } catch (const JudgeError& error) {
        warn_once(error.what());
        return std::nullopt;
    }
    const std::lock_guard lock(mutex_);
    if (!added_bytes_ || (*added_bytes_ += bytes.size()) >= max_bytes_ / 10) {
        added_bytes_ = 0;
        evict_oldest();
    }
    return path;
}

void CompileCache::evict_oldest() const {
    struct Entry {
        fs::file_time_type used;
        uint64_t bytes;
        fs::path path;
    };
    std::vector<Entry> entries;
    std::error_code gone;  // Another run may be evicting too.
    for (fs::directory_iterator file(folder_, gone), end; file != end; file.increment(gone)) {
        const Entry entry{file->last_write_time(gone), file->file_size(gone), file->path()};
        if (gone) continue;
        const bool is_old = fs::file_time_type::clock::now() - entry.used > std::chrono::hours(1);
        if (is_draft(entry.path) && is_old) fs::remove(entry.path, gone);
        if (entry.path.extension() == entry_extension) entries.push_back(entry);
    }
    std::ranges::sort(entries, std::greater(), &Entry::used);
    // A tenth stays free for what is added before the next look.
    uint64_t total = max_bytes_ / 10;
    for (const Entry& entry : entries) {
        if ((total += entry.bytes) > max_bytes_) fs::remove(entry.path, gone);
    }
}

}  // namespace grader
