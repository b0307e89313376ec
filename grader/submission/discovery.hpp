#pragma once

#include "submission/file_types.hpp"
#include "submission/submission.hpp"

namespace grader {

/// The regular files at any depth, or those wanted, relative to `folder` and in name order. It
/// passes over clutter and installed packages, and follows no link out of the folder.
std::vector<fs::path> files_in_folder(const fs::path& folder,
                                      const std::function<bool(const fs::path&)>& is_wanted = {},
                                      bool warns = true);

/// Scans each folder once, however many problems look into it.
class FolderListings {
public:
    /// As `files_in_folder` first gave them, with no warnings.
    const std::vector<fs::path>& files_in(const fs::path& folder);

private:
    std::map<fs::path, std::vector<fs::path>> files_;
};

/// Whether `files_in_folder` would pass over that place, even if a file were there.
bool is_passed_over(const fs::path& folder, const fs::path& relative);

/// For a file of no known language: what to call its language if it holds text, and else nothing.
std::string unknown_language_of(const fs::path& path);

/// A file as the user named it. One that is not text is taken for a plugin. Throws InputError for
/// a compressed file or a JSON file.
Submission submission_from_file(const fs::path& path, std::string name, const FileTypes& types);

/// Each source file at any depth, in name order, named by its path within `folder`.
std::vector<Submission> submissions_in_folder(const fs::path& folder, const FileTypes& types);

}  // namespace grader
