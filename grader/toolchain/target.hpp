// What a builder is asked for, and what it hands to a runtime.
#pragma once

#include "sandbox/watch.hpp"
#include "submission/project_rules.hpp"
#include "toolchain/spec.hpp"
#include "value/value.hpp"

namespace grader {

/// What a compiler may use on one solution.
struct CompileLimits {
    std::chrono::seconds cpu_time{20};
    uint64_t memory_bytes = 2048 * mebibyte;

    std::chrono::seconds wall_time() const { return cpu_time * 3 / 2; }

    /// For a warm compiler, whose output is the artifact.
    Bounds bounds() const { return {cpu_time, wall_time(), memory_bytes, 64 * mebibyte}; }

    /// For a solution that passed one.
    std::string message() const;
};

/// What sources are to be built into.
struct Target {
    /// None for a whole program.
    std::optional<Interface> function = {};
    bool implicit_imports = false;
    /// The suite's, which come after the language's own.
    Words flags = {};
    CompileLimits limits = {};
    /// A checker function, whose runner gets GRADER_JSON.
    bool takes_json = false;
    /// It is built to see that the compiler works now.
    bool bypasses_cache = false;
    /// The suite's, for the language's search path. The sandbox lets a running solution read them.
    Libraries libraries = {};
    /// Only for a framework: the files and folders whose tests are run.
    Words tests = {};
    /// Every file among the sources that is the teacher's.
    std::set<std::string> provided = {};
    /// The suite's limits allow that, so a command that needs it is no fault.
    bool starts_processes = false;

    bool is_program() const { return !function; }
    const Signature& signature() const { return function.value().entry; }
};

/// What built code needs of the process that runs it.
struct RunNeeds {
    Words options = {};
    /// Folders of shared libraries, or archives of classes. A relative one lies among its files.
    std::vector<fs::path> libraries = {};
    Words preloaded = {};
    /// The folder {prepared}.
    fs::path prepared = {};
    /// Names that its files were compiled under, and the names to show for them.
    std::map<std::string, std::string> shown_names = {};
    bool is_sanitized = false;
    /// It returns arrays with no length, and so must be told the expected ones.
    bool answer_lengths = false;
    bool checks_leaks = false;
};

/// What a runtime loads, or else why there is nothing.
struct Compiled {
    std::string artifact = {};
    std::optional<std::string> errors = {};
    /// To lie in a folder as it runs, among the submission's own.
    Files files = {};
    RunNeeds needs = {};
};

}  // namespace grader
