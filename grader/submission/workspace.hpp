#pragma once

#include <map>
#include <optional>

#include "os/temp_dir.hpp"

namespace grader {

/// Temporary folders that stand in for what the user named, such as an archive. They last as long
/// as it does.
class Workspace {
public:
    /// `on_first_use` runs before anything is made that would have to be removed.
    explicit Workspace(std::function<void()> on_first_use = {})
        : on_first_use_(std::move(on_first_use)) {}

    /// An empty one with that name, which messages are to call `shown_as`.
    fs::path new_folder(const std::string& name, const std::string& shown_as);
    /// Puts those names in place of the folders' paths.
    std::string with_shown_names(std::string text) const;
    bool holds(const fs::path& path) const { return root_ && is_within(path, root_->path()); }

private:
    std::function<void()> on_first_use_;
    std::optional<TempDir> root_;
    std::map<std::string, std::string> shown_names_;
};

/// The one folder that is all `folder` holds, at any depth, unless `is_content` says that it is no
/// mere wrapper. Otherwise `folder` itself.
fs::path without_wrappers(fs::path folder, const std::function<bool(const fs::path&)>& is_content);

}  // namespace grader
