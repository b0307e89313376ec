// The files that a suite names for its solutions' use.
#pragma once

#include "formats/json/kinds.hpp"

namespace grader {

/// Adds the files and folders that `owner` lists under `key`, by their paths within a submission.
/// Gives those paths.
std::vector<std::string> read_joining_files(const Fields& owner, const std::string& key,
                                            const KindSource& source, Files& files);

/// The suite's `libraries`, whose patterns are relative to `folder`.
Libraries read_libraries(const Fields& suite, const fs::path& folder);

}  // namespace grader
