#include "toolchain/compiling/machine_faults.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <thread>

#include "os/error.hpp"
#include "os/fd.hpp"
#include "os/folder_tree.hpp"
#include "os/temp_dir.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// What a compiler and its tools need for a small program.
constexpr FolderSize usual_need{16 * mebibyte, 16};
constexpr size_t usual_processes = 8;

/// A compiler removes its unfinished files, so the disk is never found quite full. What it left
/// counts as room: a build must not gain by filling the disk itself.
void require_disk_room(const fs::path& scratch) {
    const FolderSize used = measure_folder(scratch, UINT64_MAX);
    if (used.bytes > 4 * usual_need.bytes || used.entries > 64 * usual_need.entries) return;
    const TempDir trial(scratch.parent_path());
    for (uint64_t index = 0; index < usual_need.entries; ++index) {
        const fs::path path = trial.path() / std::to_string(index);
        const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
        const auto bytes = static_cast<off_t>(usual_need.bytes / usual_need.entries);
        if (const int error = file ? ::posix_fallocate(file.get(), 0, bytes) : errno)
            throw_errno("the compiler has no space left in " + scratch.parent_path().string(),
                        error);
    }
}

/// Threads count against the same limits as processes.
void require_spare_processes() {
    try {
        std::array<std::jthread, usual_processes> threads;
        for (std::jthread& thread : threads) {
            thread = std::jthread([](const std::stop_token& stop) {
                while (!stop.stop_requested()) std::this_thread::yield();
            });
        }
    } catch (const std::system_error&) {
        throw JudgeError("the machine has no processes left for the compiler");
    }
}

}  // namespace

bool hints_at_machine_fault(std::string_view output) {
    constexpr std::array hints{
        "killed",    "terminated signal",       "] terminated",       "with signal",
        "signal: ",  "no space left",           "not enough space",   "quota exceeded",
        "disk full", "temporarily unavailable", "too many open files"};
    const std::string lowered = in_lowercase(std::string(output));
    return std::ranges::any_of(hints, [&](const char* hint) { return contains(lowered, hint); });
}

void require_room_to_compile(const fs::path& scratch) {
    require_disk_room(scratch);
    require_spare_processes();
}

uint64_t out_of_memory_kills() {
    constexpr std::string_view key = "\noom_kill ";
    const std::string counters = try_read_file("/proc/vmstat").value_or("");
    const size_t at = counters.find(key);
    return at == std::string::npos ? 0 : std::stoull(counters.substr(at + key.size()));
}

}  // namespace grader
