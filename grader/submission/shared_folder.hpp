// In a set of problems, each of a student's solutions comes with all of that student's files.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "os/temp_dir.hpp"
#include "submission/source_set.hpp"

namespace grader {

/// What the solutions from one folder have in common, so that it is read and copied only once for
/// each language. It keeps nothing for a single solution, or where there is no room. Safe to share
/// between threads.
class SharedFolder {
public:
    /// How many more bytes all folders together may keep.
    using Room = std::shared_ptr<std::atomic<int64_t>>;

    explicit SharedFolder(Room room) : room_(std::move(room)) {}
    SharedFolder(const SharedFolder&) = delete;
    SharedFolder& operator=(const SharedFolder&) = delete;
    ~SharedFolder() { *room_ += taken_; }

    /// Fails once its files are read, since they may have changed by the time of a new submission.
    bool admit_solution();

    /// What `read` first gave. Null if that is not kept, and each solution must read its own.
    const Files* files(const std::string& language,
                       const std::function<std::optional<Files>()>& read);

    /// A folder that holds exactly `files`, which `write` puts there unless it has done so before.
    std::shared_ptr<const TempDir> copy_of(const std::string& language, const Files& files,
                                           void (*write)(const fs::path&, const Files&));

private:
    struct Copy {
        Files files;
        std::shared_ptr<const TempDir> folder;
    };

    Room room_;
    std::mutex mutex_;
    int64_t taken_ = 0;
    size_t solutions_ = 0;
    std::map<std::string, std::optional<Files>> files_;
    std::map<std::string, Copy> copies_;

    bool take_room_for(const Files& files);
};

/// Brings together the solutions from each folder, for as long as one of them lives.
class SharedFolders {
public:
    explicit SharedFolders(int64_t room_bytes = 64 * mebibyte)
        : room_(std::make_shared<std::atomic<int64_t>>(room_bytes)) {}

    /// Call it once for each solution. One with no folder shares with none.
    std::shared_ptr<SharedFolder> join(const std::optional<fs::path>& folder);

private:
    SharedFolder::Room room_;
    std::mutex mutex_;
    std::map<std::string, std::weak_ptr<SharedFolder>> folders_;
    size_t size_to_sweep_at_ = 1;
};

}  // namespace grader
