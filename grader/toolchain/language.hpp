#pragma once

#include "launch/sandboxed_runner.hpp"
#include "toolchain/source.hpp"
#include "toolchain/spec.hpp"

namespace grader {

class CompileCache;

/// What every language works with. All of it outlives the languages.
struct Resources {
    const Sandbox& sandbox;
    CompileCache& cache;
    /// The installed runners and shims.
    fs::path runtime_folder;
    fs::path include_folder;
    /// Set by SolutionFactory.
    const LanguageTable* languages = nullptr;
};

/// What a compiler may use on one solution.
struct CompileLimits {
    std::chrono::seconds cpu_time{20};
    uint64_t memory_bytes = 2048 * mebibyte;

    std::chrono::seconds wall_time() const { return cpu_time * 3 / 2; }

    /// For a solution that passed one.
    std::string message() const;
};

/// What a source is to be built into.
struct Target {
    /// None for a whole program.
    std::optional<Interface> function = {};
    bool implicit_imports = false;
    /// The suite's, which come after the language's own.
    Words flags = {};
    CompileLimits limits = {};
    /// A checker function, whose runner gets GRADER_JSON.
    bool takes_json = false;

    bool is_program() const { return !function; }
    const Signature& signature() const { return function.value().entry; }
};

/// Where a solution's files lie while it runs.
struct Placement {
    /// Read-only. Empty for a single file that its runner takes from memory.
    fs::path folder;
    /// Within the folder.
    fs::path entry;
};

/// Turns source into something that can be launched. Safe to share between threads.
class Language {
public:
    virtual ~Language() = default;

    /// Its name and version. Throws MissingToolchain.
    virtual std::string toolchain() = 0;

    /// Hears of each file before any is compiled. The result says whether compiling that file just
    /// now would mean waiting for, or repeating, what another thread is doing.
    virtual std::function<bool()> expect(const fs::path& /*file*/, const Target& /*target*/) {
        return [] { return false; };
    }

    virtual Compiled compile(const Source& source, const Target& target) = 0;

    /// Builds what would speed up later runs, and keeps it in the installation.
    virtual void precompile() {}

    /// Without the arguments that name the function and its types.
    virtual LaunchPlan launch_plan(const RunnerSettings& settings, const Target& target,
                                   const Placement& placement) = 0;

    virtual bool can_share_process(const Target& /*target*/) const { return false; }

    /// Whether `artifact` returns arrays with no length, and so must be told the expected ones.
    virtual bool needs_answer_lengths(const std::string& /*artifact*/) const { return false; }

    /// Lines to add to an error, for offsets in `artifact`.
    virtual std::string locate(const std::string& /*artifact*/, const std::string& /*file_name*/,
                               const std::vector<int64_t>& /*offsets*/) {
        return {};
    }
};

/// Follows a definition's commands, and knows no language. Both arguments must outlive it.
std::unique_ptr<Language> make_command_language(const LanguageSpec& spec,
                                                const Resources& resources);

}  // namespace grader
