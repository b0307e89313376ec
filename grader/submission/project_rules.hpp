#pragma once

#include <map>
#include <string>
#include <vector>

#include "submission/program_files.hpp"

namespace grader {

/// Unit tests that take the place of a program's own start.
struct TestRules {
    /// Empty where there are none.
    std::string framework = {};
    std::string language = {};
    /// The provided files and folders whose tests are run. The others only support them.
    std::vector<std::string> paths = {};
    /// The paths within the reference solution.
    std::vector<std::string> reference_files = {};

    bool operator==(const TestRules&) const = default;
};

/// Files and folders of any size on a language's search path. They are never copied.
struct Libraries {
    /// Canonical, in the order of the search.
    std::vector<fs::path> paths = {};
    /// Of their names and contents, wherever they lie.
    std::string digest = {};

    bool operator==(const Libraries&) const = default;
};

/// A solution is one file, which is renamed and built with a provided grader.
struct LinkedGrader {
    std::string grader_file;
    std::string solution_file;

    bool operator==(const LinkedGrader&) const = default;
};

/// How a submission's files become a program, where the suite has a say in it.
struct ProjectRules {
    /// The teacher's files, by their path within a submission.
    Files provided = {};
    /// In place of those, for some languages.
    std::map<std::string, Files> provided_by_language = {};
    /// The file that starts.
    std::string main = {};
    /// In place of the language's own commands.
    std::vector<std::string> build = {};
    std::vector<std::string> run = {};
    /// What runs is confined like a compiler. Only a suite's own programs may be.
    bool starts_tools = false;
    TestRules tests = {};
    Libraries libraries = {};
    /// By language.
    std::map<std::string, LinkedGrader> linked = {};

    const Files& provided_for(const std::string& language) const;
    /// Whether it matters little which of a submission's own files is taken for its entry.
    bool decides_entry(const FileType& type) const;

    /// The language of a provided driver to whose programs `file` belongs, as a header does.
    std::string language_taking(const fs::path& file, const FileTypes& types) const;

    bool operator==(const ProjectRules&) const = default;
};

bool is_build_file(const fs::path& path);

/// Joins the provided files to `program`, and chooses its entry. Throws InputError if it lacks the
/// file to start from.
void apply_project_rules(SourceSet& program, const ProjectRules& rules, const FileType& type);

/// Empty for rules that say nothing.
std::string digest_of(const ProjectRules& rules);

}  // namespace grader
