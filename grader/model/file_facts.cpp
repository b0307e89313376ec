#include "model/file_facts.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>
#include <sys/stat.h>

#include <array>
#include <chrono>
#include <mutex>

#include "value/digest.hpp"

namespace grader {
namespace {

/// It ends with the nanoseconds of the last change.
using FileVersion = std::array<int64_t, 7>;

/// None for a file that has only just been written, which can change again without a new time.
std::optional<FileVersion> settled_version_of(const fs::path& file) {
    using namespace std::chrono;
    struct stat info {};
    if (::stat(file.c_str(), &info) != 0) return std::nullopt;
    const timespec changed = info.st_ctim;
    // The coarsest file systems count in whole seconds, or in pairs of them.
    const milliseconds tick(changed.tv_nsec == 0 ? 2000 : 50);
    if (seconds(changed.tv_sec) + nanoseconds(changed.tv_nsec) + tick >
        system_clock::now().time_since_epoch())
        return std::nullopt;
    return FileVersion{static_cast<int64_t>(info.st_dev),
                       static_cast<int64_t>(info.st_ino),
                       info.st_size,
                       info.st_mtim.tv_sec,
                       info.st_mtim.tv_nsec,
                       changed.tv_sec,
                       changed.tv_nsec};
}

/// One kind of fact, for each version of a file. Threads work on different files at once.
template <class Fact>
class FactMemory {
public:
    Fact get(const std::optional<FileVersion>& version, const std::function<Fact()>& find) {
        if (!version) return find();
        std::unique_lock lock(mutex_);
        Entry& entry = entries_[*version];
        lock.unlock();
        const std::lock_guard own_lock(entry.mutex);
        if (!entry.fact) entry.fact = find();
        return *entry.fact;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Fact> fact;
    };

    std::mutex mutex_;
    std::map<FileVersion, Entry> entries_;
};

FactMemory<PlainLineEnds> known_line_ends;

FactMemory<std::string>& known_digests(const FileContent& content) {
    static FactMemory<std::string> of_bytes;
    static FactMemory<std::string> of_mended_text;
    return std::holds_alternative<TextFile>(content) ? of_mended_text : of_bytes;
}

}  // namespace

PlainLineEnds line_ends_of(const fs::path& file) {
    return known_line_ends.get(settled_version_of(file),
                               [&] { return PlainLineEnds(ByteSource::open(file)); });
}

std::string digest_of_content(const FileContent& content) {
    const auto find = [&] { return digest_of(bytes_of(content)); };
    const fs::path* file = file_of(content);
    return file != nullptr ? known_digests(content).get(settled_version_of(*file), find) : find();
}

void learn_facts(const FileContent& content, const FactStore& store) {
    const fs::path* file = file_of(content);
    const auto version = file != nullptr ? settled_version_of(*file) : std::nullopt;
    if (!version) return;
    // In a read-only image, different files may all have one time in whole seconds.
    if (version->back() == 0) {
        digest_of_content(content);
        return;
    }
    const bool is_text = std::holds_alternative<TextFile>(content);
    const std::string key = digest_of_fields(
        {{is_text ? "facts of text" : "facts of bytes", real_path_or_empty(*file).native()},
         {"version", fmt::format("{}", fmt::join(*version, " "))}});
    constexpr std::string_view is_plain = " plain";
    if (const auto facts = store.find(key)) {
        known_digests(content).get(version, [&] { return facts->substr(0, facts->find(' ')); });
        if (facts->ends_with(is_plain))
            known_line_ends.get(version,
                                [] { return PlainLineEnds(ByteSource(std::string_view())); });
        return;
    }
    std::string facts = digest_of_content(content);
    if (is_text && !line_ends_of(*file).changes_text()) facts += is_plain;
    if (settled_version_of(*file) == version) store.keep(key, facts);
}

}  // namespace grader
