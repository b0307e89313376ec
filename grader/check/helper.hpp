#pragma once

#include <memory>

#include "model/checker.hpp"
#include "model/program_case.hpp"
#include "os/lazy.hpp"
#include "os/temp_dir.hpp"
#include "toolchain/solution.hpp"

namespace grader {

Bounds bounds_of(const Helper& helper);

/// One of a suite's own programs, compiled once for all workers.
class HelperProgram {
public:
    /// `role` is for messages: "checker".
    HelperProgram(const Helper& settings, std::string role, std::unique_ptr<Solution> program);

    const Helper& limits() const { return limits_; }
    std::string name() const { return program_->name(); }
    std::string language() const { return program_->language(); }
    const Preparation& preparation() const { return preparation_.get(); }
    /// Throws JudgeError if it does not compile.
    const Solution& compiled() const;

private:
    const Helper& limits_;
    std::string role_;
    std::unique_ptr<Solution> program_;
    mutable Lazy<Preparation> preparation_;
};

/// Runs it in the sandbox, where it sees one folder and nothing else. Each worker has its own.
class HelperRunner {
public:
    explicit HelperRunner(const HelperProgram& program, bool is_unbuffered = false);

    const fs::path& working_folder() const { return working_folder_; }
    /// Beside the working folder, so that one which lists its files does not meet it.
    fs::path outer_folder() const { return folder_.path() / "feedback/"; }

    /// Leaves `files` in the working folder, and nothing of an earlier run.
    void reset(const CaseFiles& files = {}) const;
    /// Copies in those of the program's own files that are no code, over any of the same name.
    void add_own_data() const;

    /// `link` may give an input, or pipes with a WatchControl and a further wall time.
    std::unique_ptr<Execution> start(const std::vector<std::string>& arguments, Invocation link);
    /// The outcome's output lasts until the next start.
    Outcome run(const std::vector<std::string>& arguments, const ByteSource* input,
                bool keeps_errors = false);

    bool can_share_process() const { return shared_runner_ != nullptr; }
    /// As `run`, in a process that lives on. Gives nothing unless the program exits by itself,
    /// since an earlier run may be to blame, and then it shares no process again.
    std::optional<Outcome> run_in_shared_process(const std::vector<std::string>& arguments,
                                                 const ByteSource* input);

private:
    const Helper& limits_;
    TempDir folder_;
    fs::path working_folder_ = folder_.path() / "work";
    std::unique_ptr<Runner> runner_;
    std::unique_ptr<Runner> shared_runner_;
    std::string command_line_;
};

/// Nothing if it exited by itself. Otherwise how it failed: "passed its limit of 8 MiB of memory".
std::optional<std::string> helper_failure(const Helper& limits, const Outcome& outcome);
/// For one that exited by itself.
int exit_code_of(const Outcome& outcome);
/// The start of what it printed, and of any error that ended it.
std::string said_by(const Outcome& outcome);

/// Each replaces whatever has its name.
void write_case_files(const fs::path& folder, const CaseFiles& files);

}  // namespace grader
