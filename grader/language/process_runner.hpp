#pragma once

#include <functional>

#include "language/solution.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {

/// How to start one runtime's runner.
struct RunnerProgram {
    /// With the role of a fork server, each case gets a child. With that of a solution, cases run
    /// in the process itself, which is replaced after anything but a clean answer.
    Command command;
    uint64_t max_resident_bytes = 0;
    /// For each child of a fork server.
    std::chrono::seconds cpu_backstop{};
    /// What the runtime prints when it aborts for lack of memory.
    std::vector<std::string> out_of_memory_marks = {};
    /// Its cases are whole programs, which get files or pipes as their standard streams.
    bool runs_programs = false;
    /// Its children execute the solution.
    bool needs_exec_key = false;
};

/// Adds the place in the source to an error, from offsets in the solution's file.
using Locator = std::function<std::string(const std::vector<int64_t>& offsets)>;

/// `sandbox` and `artifact` must outlive the runner.
std::unique_ptr<Runner> make_process_runner(const Sandbox& sandbox, RunnerProgram program,
                                            const std::string& artifact, Isolation isolation,
                                            Locator locate);

}  // namespace grader
