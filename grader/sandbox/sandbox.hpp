#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "os/lazy.hpp"
#include "sandbox/file_rules.hpp"
#include "sandbox/inherited_libraries.hpp"
#include "sandbox/process.hpp"
#include "sandbox/syscall_filter.hpp"

namespace grader {

/// How the judge hears that a program was refused another process: `mark` and a zero byte are
/// written to the pipe that the program holds as `descriptor`.
struct ProcessNote {
    int descriptor = -1;
    char mark = 0;
};

/// A program to confine.
struct Command {
    /// The first is an absolute path.
    std::vector<std::string> arguments;
    /// Added to a fixed, minimal environment.
    std::vector<std::string> environment = {};
    SandboxProfile profile = {};
    uint64_t stack_bytes = 8 * mebibyte;
    /// Backstops. The limits that decide verdicts are a Watch's.
    std::optional<uint64_t> address_space_bytes = {};
    std::optional<uint64_t> data_bytes = {};
    std::optional<std::chrono::seconds> cpu_time = {};
    uint64_t file_bytes = 0;
    fs::path working_folder = "/";
    /// Searched for shared libraries, before those on the judge's own LD_LIBRARY_PATH.
    std::vector<fs::path> library_folders = {};
    /// Names of libraries in those folders, to be loaded before all others.
    std::vector<std::string> preloaded = {};
    ProcessNote process_note = {};
    /// The program is a submission's, so one that is malformed is no failure of the judge.
    bool is_submitted_file = false;
    /// How it starts before it knows of any solution. That is done once, unconfined, and this
    /// command is then forked from it. Only for a fork server that calls grader_serve_starts where
    /// GRADER_TEMPLATE is set, and that executes nothing.
    std::shared_ptr<const Command> common_start = {};
};

class ProcessTemplate;

enum class SandboxMode { required, best_effort };

/// Starts confined programs. Safe to share between threads.
class Sandbox {
public:
    /// Throws JudgeError if a layer is missing and required. No program can read `secrets`.
    Sandbox(fs::path warden, SandboxMode mode, const std::vector<fs::path>& secrets);

    /// The names of the layers that are on.
    const std::vector<std::string>& layers() const { return layers_; }

    /// The program gets `descriptors` as 0, 1, 2 and so on, and no others.
    std::unique_ptr<Process> start(const Command& command, std::vector<int> descriptors) const;

    bool has(std::string_view layer) const;

    /// From here on the broker guards the files, and adds a line to `log` for each that it keeps
    /// closed. Call it before the first start.
    void log_refusals(const fs::path& log);

    /// Lets whoever holds it execute one program. Only for a process that holds no solution's code
    /// until it has done so.
    uint64_t exec_key() const { return exec_key_; }

private:
    fs::path warden_;
    std::vector<fs::path> secrets_;
    std::vector<std::string> layers_;
    FileGuard guard_ = FileGuard::none;
    bool listens_ = false;
    bool can_trace_ = false;
    InheritedLibraries inherited_libraries_;
    fs::path refusal_log_;
    uint64_t exec_key_ = 0;
    mutable std::mutex filters_mutex_;
    mutable std::map<FilterOptions, std::vector<sock_filter>> filters_;
    mutable std::mutex templates_mutex_;
    mutable std::map<std::string, Lazy<std::shared_ptr<ProcessTemplate>>> templates_;

    const std::vector<sock_filter>& filter_for(const FilterOptions& options) const;
    FileGuard guard_for(const SandboxProfile& profile) const;
    Plan plan_for(const Command& command, uint64_t exec_key) const;
    std::unique_ptr<Process> execute(const Command& command, const Plan& plan,
                                     const std::vector<int>& handed) const;
    const ProcessTemplate& template_for(const Command& command,
                                        const std::vector<int>& descriptors) const;
    /// Nothing if its template does not serve.
    std::unique_ptr<Process> fork(const Command& command, const std::vector<int>& handed) const;
};

}  // namespace grader
