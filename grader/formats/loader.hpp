#pragma once

#include "formats/loaded_problem.hpp"

namespace grader {

constexpr size_t max_suite_file_bytes = 256 * mebibyte;

struct LoadOptions {
    Problems problems;
    /// The names that `time_factor` may use.
    std::vector<std::string> languages;
    bool needs_answers = true;
    /// The folder that the user named, where the suite lies below it.
    std::optional<fs::path> link_root = {};
    /// By the name of each test framework, the languages that it tests. Its own comes first.
    std::map<std::string, std::vector<std::string>> frameworks = {};
};

/// Loads a problem in any of the formats. Throws InputError that lists every fault.
LoadedProblem load_problem(const fs::path& path, const LoadOptions& options);

}  // namespace grader
