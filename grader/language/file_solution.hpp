#pragma once

#include "language/language.hpp"

namespace grader {

constexpr size_t max_source_bytes = mebibyte;
constexpr size_t max_plugin_bytes = 256 * mebibyte;

/// A file to judge, and the name it goes by.
struct Submission {
    std::string name;
    fs::path path;
    /// Null for a language that is not supported.
    const LanguageInfo* language = nullptr;
    /// Of a language that is not supported.
    std::string language_name = {};
    /// Holds the other files that it may include or import.
    std::optional<fs::path> student_folder = {};
    /// Where finding it already settled the matter, such as a student with no file.
    std::optional<Preparation> settled = {};
    /// Where its files were read in finding it. `path` is then that of the entry.
    std::optional<Source> source = {};
};

/// `language` is the submission's, or null with it. All must outlive the solution.
std::unique_ptr<Solution> make_file_solution(Submission submission, Language* language,
                                             const Task& task, const Sandbox& sandbox);

}  // namespace grader
