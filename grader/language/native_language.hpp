#pragma once

#include <tuple>

#include "language/gcc.hpp"

namespace grader {

/// What C and C++ share. A whole program becomes an executable, and a function a plugin. For that,
/// a shim that includes no library header is appended to the file, so that nothing stands in front
/// of the user's code, and no name of theirs can break what follows.
class NativeLanguage : public Language {
public:
    std::string toolchain() override { return gcc_.toolchain().version; }
    Compiled compile(const Source& source, const Task& task) override;
    RunnerProgram runner(const RunnerSettings& settings, const Task& task) override;
    std::string locate(const std::string& artifact, const std::string& file_name,
                       const std::vector<int64_t>& offsets) override;

protected:
    struct Dialect {
        std::string driver;
        std::string language;
        std::string standard;
        /// Of the copy that is compiled, and of the files that go with it.
        std::string source_name;
        std::string shim_name;
        std::string imports_name;
    };

    /// One file on its way to an artifact.
    struct Job {
        const std::string& text;
        const Task& task;
        TempDir scratch = {};
        std::vector<std::string> flags = {};
        std::vector<fs::path> readable = {};
    };

    NativeLanguage(const Workshop& workshop, Dialect dialect);

    /// Adds the flags for precompiled headers and implicit imports.
    virtual void add_headers(Job& job) = 0;

    /// In its errors, the user's file has the dialect's `source_name`.
    virtual Compiled build_plugin(Job& job) = 0;

    /// Compiles the user's file with nothing appended.
    ToolRun compile_alone(const Job& job, const std::vector<std::string>& flags);

    /// Links a plugin from the user's file, `before`, the shim, and `after`.
    ToolRun compile_with_shim(const Job& job, const std::string& before, const std::string& after);

    /// The plugin if `run` made one, and otherwise its first errors.
    static Compiled result_of(const Job& job, const ToolRun& run);
    static bool blames_shim(const ToolRun& run);
    static Compiled no_such_function(const Task& task, const std::vector<std::string>& found,
                                     const std::string& advice = {});

    Gcc& gcc() { return gcc_; }
    const Workshop& workshop() const { return workshop_; }
    std::vector<std::string> code_flags() const;

private:
    const Workshop& workshop_;
    Dialect dialect_;
    Gcc gcc_;
    Lazy<std::string> shim_;
    /// In this run: a cached success would not show that the compiler works now.
    std::atomic<bool> is_proven_ = false;

    std::mutex places_mutex_;
    std::map<std::pair<const std::string*, std::vector<int64_t>>, std::string> places_;

    Compiled compile_text(const std::string& text, const Task& task, const Source& source);
    Compiled build_text(const std::string& text, const Task& task, const Source& source);
    Compiled build_program(Job& job, const Source& source);
    void require_working_toolchain();
};

}  // namespace grader
