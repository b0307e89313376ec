// The files of a submission and its tests, as a compiler is to see them.
#pragma once

#include "runtimes/cpp/frameworks/cpp_framework.hpp"

namespace grader {

/// Stands in for a macro that asks for a framework's implementation. It lies beside the folder of
/// the submission's files.
constexpr const char* implied_header = "grader-implied.h";

/// What the text of a C or C++ file shows, whatever its conditions come to.
struct CodeOutline {
    Words includes;
    /// Those that it defines or undefines.
    std::set<std::string> macros;
    /// It defines one before its last #include.
    bool configures_headers = false;
    /// All its words.
    std::set<std::string> words;
    /// The functions that it seems to define, each with the class that stands before its name.
    std::set<std::pair<std::string, std::string>> functions;
    bool has_code = false;
    bool has_main = false;
    bool has_tests = false;

    explicit CodeOutline(std::string_view text);
};

/// It is named like "old/list.cpp", "list copy.cpp" or "list_backup2.cpp".
bool is_named_like_backup(const fs::path& file);

class TestedFiles {
public:
    /// `installed` are the folders of the libraries' and the compiler's headers.
    TestedFiles(const SourceSet& sources, const Target& target, const CppFramework& framework,
                const std::vector<fs::path>& installed);

    /// Without the student's copies of the framework and of the teacher's files.
    Files files;
    /// Of all code but the framework's headers.
    std::map<std::string, CodeOutline> outlines;
    /// The lines that configure the framework's implementation.
    std::string settings;

    /// Where headers are looked for, nearest first.
    std::vector<fs::path> header_folders() const;
    /// It is named like a backup, and after another source that is there.
    bool is_backup(const fs::path& file) const;

private:
    void take_implementation(const std::string& path, bool is_provided,
                             const CppFramework& framework);
    fs::path likeliest_file(const fs::path& wanted) const;
    void point_at_moved_files(const std::vector<fs::path>& installed);
};

}  // namespace grader
