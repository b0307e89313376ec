#pragma once

#include "submission/project_rules.hpp"
#include "submission/shared_folder.hpp"
#include "submission/submission.hpp"

namespace grader {

constexpr size_t max_entry_bytes = mebibyte;

struct ReadOptions {
    /// Of source files that are not UTF-8.
    std::optional<std::string> encoding = {};
    /// Canonical paths that never join a submission, even from its own folder.
    std::set<fs::path> closed = {};
};

/// All that is built under the submission's name, decoded. That is its entry; the other files of
/// its folder up to a bound, code first and the nearest first, or else its own headers; and what
/// `rules` provide. `max_bytes` bounds its own files together. Throws InputError.
SourceSet read_sources(const Submission& submission, const FileType& type,
                       const ProjectRules& rules, const ReadOptions& options,
                       std::optional<int64_t> max_bytes = {}, SharedFolder* shared = nullptr);

}  // namespace grader
