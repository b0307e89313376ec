#pragma once

#include <memory>
#include <vector>

#include "os/file.hpp"
#include "sandbox/inside/plan.hpp"
#include "sandbox/process.hpp"

namespace grader {

/// The judge's side of inside/template_server.cpp. Safe to share between threads once it is ready.
class ProcessTemplate {
public:
    /// A runtime sets up its standard streams as it starts, by what they are. `pipes` says which of
    /// the three will be pipes, and not files.
    explicit ProcessTemplate(const std::array<bool, 3>& pipes);

    /// What the runtime is to be started with.
    std::vector<int> descriptors() const;
    /// Waits until the runtime serves, or has failed to.
    void await(std::unique_ptr<Process> runtime, const fs::path& warden);

    /// False if it does not serve. `words` are the copy's arguments and variables.
    bool fork(const Plan& plan, int warden_end, const std::string& words,
              const std::vector<int>& handed) const;

private:
    std::array<Pipe, 3> streams_;
    SocketPair sockets_ = make_socket_pair();
    Fd filler_ = sealed_memory_file("");
    std::unique_ptr<Process> runtime_;
};

}  // namespace grader
