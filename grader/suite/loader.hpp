#pragma once

#include "suite/suite.hpp"

namespace grader {

constexpr size_t max_suite_file_bytes = 256 * mebibyte;

struct LoadOptions {
    Problems problems;
    /// The names that `time_factor` may use.
    std::vector<std::string> languages;
    bool needs_answers = true;
};

/// Loads a JSON file, a folder of them, a folder of .in files or an ICPC package. Throws InputError
/// that lists every fault.
Suite load_suite(const fs::path& path, const LoadOptions& options);

}  // namespace grader
