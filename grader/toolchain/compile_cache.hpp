#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "os/byte_source.hpp"

namespace grader {

/// Keeps what compilers made, in one file an entry. Entries appear by rename and carry their own
/// digest, so concurrent runs, killed runs and damage cost at most a rebuild. A cache that cannot
/// be written earns one warning and is otherwise just slow.
class CompileCache {
public:
    static constexpr uint64_t default_max_bytes = 1024 * mebibyte;

    explicit CompileCache(fs::path folder, uint64_t max_bytes = default_max_bytes);

    std::optional<std::string> find(const std::string& key);

    /// Gives the entry's file, unless it could not be written.
    std::optional<fs::path> store(const std::string& key, const ByteSource& bytes);

    /// Creates the folder if need be.
    bool is_writable();

    /// For an entry that a compiler must read itself: the file, which starts with the stored bytes.
    std::optional<fs::path> find_file(const std::string& key);

    /// Under XDG_CACHE_HOME or HOME; empty if neither is set.
    static fs::path default_folder();

private:
    fs::path folder_;
    uint64_t max_bytes_;
    std::mutex mutex_;
    /// Added since the folder was last measured; none before the first time.
    std::optional<uint64_t> added_bytes_;
    std::once_flag warned_;

    fs::path path_of(const std::string& key) const;
    std::optional<ByteSource> open_checked(const std::string& key) const;
    void evict_oldest() const;
    void warn_once(const std::string& cause);
};

}  // namespace grader
