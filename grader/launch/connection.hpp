#pragma once

#include "launch/plan.hpp"

namespace grader {

/// Everything that one request brought back.
struct Exchange {
    Ending ending;
    Capture reply;
    Capture out;
    Capture err;
    std::string notes = {};
    /// What the runner held before any case.
    uint64_t bytes_when_ready = 0;
};

/// One started runner, and the pipes to it. The pipes serve every case and are emptied after each,
/// which saves making and passing five of them a case.
class Connection {
public:
    /// Without descriptors for them, the runner's input is empty and its output is captured.
    Connection(const Sandbox& sandbox, const LaunchPlan& plan, const std::string& artifact,
               int input, int output);

    /// Call it first. Gives what a runner said with its `ready`, and throws JudgeError if it does
    /// not get there.
    std::string make_ready(const LaunchPlan& plan, const std::string& artifact);

    /// False where a fork server takes no more cases.
    [[nodiscard]] bool send(const Invocation& invocation, uint64_t max_resident_bytes);
    Exchange await(int output_file);

    /// Whether a process that ran a case itself has kept nothing of it that shows from outside.
    bool is_as_good_as_new(const Ending& ending);
    /// Has a warm runtime close the files that its cases left open, once those are many or hold
    /// much of the disk. Returns whether it is fit for another case.
    bool close_leftover_files();

private:
    Pipe request_ = make_pipe();
    Pipe reply_ = make_pipe();
    Pipe out_ = make_pipe();
    Pipe err_ = make_pipe();
    Pipe notes_ = make_pipe();
    /// Only to a fork server.
    Fd server_;
    /// To a runner of a single case, which only reports a failure there.
    Fd single_case_;
    std::unique_ptr<Process> process_;
    LaunchPlan::Way way_;
    std::optional<FolderBound> temporary_;
    Ending when_ready_;

    Bounds bounds_;
    std::string_view unsent_;
    Duration cpu_time_before_{};
    WatchControl* control_ = nullptr;
    bool keeps_errors_ = false;
    std::chrono::steady_clock::time_point sent_;

    void write_request(std::string_view request);
    bool holds_too_many_files() const;
    Exchange collect(Child& child, bool ends_with_reply, int output_file = -1);
    size_t unread_request_bytes() const;
};

/// Reads what came back in the light of what `plan` says of the runtime. `output_file` is a whole
/// program's, or -1.
Outcome outcome_of(const Exchange& exchange, std::optional<Reply> reply, const LaunchPlan& plan,
                   int output_file);

}  // namespace grader
