#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "language/process_runner.hpp"
#include "language/source.hpp"
#include "suite/suite.hpp"

namespace grader {

class CompileCache;

/// What every language works with. All of it outlives the languages.
struct Workshop {
    const Sandbox& sandbox;
    CompileCache& cache;
    /// The installed runners and shims.
    fs::path runtime_folder;
    fs::path include_folder;
};

/// Turns a file into something that a runner can run. Safe to share between threads.
class Language {
public:
    virtual ~Language() = default;

    /// Its name and version. Throws JudgeError, naming the package, if there is none.
    virtual std::string toolchain() = 0;

    /// Hears of each file before any is compiled. The result says whether compiling that file just
    /// now would mean waiting for, or repeating, what another thread is doing.
    virtual std::function<bool()> expect(const fs::path& /*file*/, const Task& /*task*/) {
        return [] { return false; };
    }

    virtual Compiled compile(const Source& source, const Task& task) = 0;

    /// Without the arguments that name the function and its types.
    virtual RunnerProgram runner(const RunnerSettings& settings, const Task& task) = 0;

    virtual bool can_share_process(const Task& /*task*/) const { return false; }

    /// Lines to add to an error, for offsets in `artifact`.
    virtual std::string locate(const std::string& /*artifact*/, const std::string& /*file_name*/,
                               const std::vector<int64_t>& /*offsets*/) {
        return {};
    }
};

/// A row in the table of languages.
struct LanguageInfo {
    std::string name;
    std::vector<std::string> extensions;
    std::unique_ptr<Language> (*make)(const Workshop& workshop);
    /// Whether it is source code, which folder scans pick up.
    bool is_source = true;
    /// Of files that its sources include, beside its own.
    std::vector<std::string> header_extensions = {};
};

std::unique_ptr<Language> make_plugin_language(const Workshop& workshop);
std::unique_ptr<Language> make_cpp(const Workshop& workshop);
std::unique_ptr<Language> make_c(const Workshop& workshop);
std::unique_ptr<Language> make_java(const Workshop& workshop);
std::unique_ptr<Language> make_python(const Workshop& workshop);
std::unique_ptr<Language> make_javascript(const Workshop& workshop);

}  // namespace grader
