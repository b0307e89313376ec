#include "submission/shared_folder.hpp"

namespace grader {

bool SharedFolder::admit_solution() {
    const std::lock_guard lock(mutex_);
    if (!files_.empty()) return false;
    ++solutions_;
    return true;
}

const Files* SharedFolder::files(const std::string& language,
                                 const std::function<std::optional<Files>()>& read) {
    const std::lock_guard lock(mutex_);
    const auto [known, is_new] = files_.try_emplace(language);
    std::optional<Files>& kept = known->second;
    if (is_new && solutions_ > 1) {
        kept = read();
        if (kept && !take_room_for(*kept)) kept.reset();
    }
    return kept ? &*kept : nullptr;
}

std::shared_ptr<const TempDir> SharedFolder::copy_of(const std::string& language,
                                                     const Files& files,
                                                     void (*write)(const fs::path&, const Files&)) {
    const std::lock_guard lock(mutex_);
    const auto known = copies_.find(language);
    if (known != copies_.end() && known->second.files == files) return known->second.folder;
    auto folder = std::make_shared<const TempDir>();
    write(folder->path(), files);
    if (known == copies_.end() && solutions_ > 1 && take_room_for(files))
        copies_[language] = {files, folder};
    return folder;
}

bool SharedFolder::take_room_for(const Files& files) {
    constexpr int64_t bytes_for_each = 256;
    int64_t bytes = 0;
    for (const auto& file : files) bytes += bytes_for_each + std::ssize(file.second);
    if ((*room_ -= bytes) < 0) {
        *room_ += bytes;
        return false;
    }
    taken_ += bytes;
    return true;
}

std::shared_ptr<SharedFolder> SharedFolders::join(const std::optional<fs::path>& folder) {
    if (!folder) return std::make_shared<SharedFolder>(room_);
    const std::lock_guard lock(mutex_);
    if (folders_.size() >= size_to_sweep_at_) {
        std::erase_if(folders_, [](const auto& known) { return known.second.expired(); });
        size_to_sweep_at_ = 2 * folders_.size() + 1;
    }
    std::weak_ptr<SharedFolder>& known = folders_[*folder];
    std::shared_ptr<SharedFolder> shared = known.lock();
    while (!shared || !shared->admit_solution())
        known = shared = std::make_shared<SharedFolder>(room_);
    return shared;
}

}  // namespace grader
