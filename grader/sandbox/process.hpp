#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "os/fd.hpp"
#include "sandbox/inside/channel.hpp"

namespace grader {

struct SocketPair {
    Fd ours;
    Fd theirs;
};

/// For messages.
SocketPair make_socket_pair();
SocketPair make_stream_pair();

/// A process that someone else, a warden or a fork server, started and reports on over `socket`.
class Child {
public:
    explicit Child(int socket) : socket_(socket) {}

    int socket() const { return socket_; }

    /// Zero until it has started.
    pid_t pid() const { return pid_; }
    std::chrono::microseconds set_up_cpu_time() const { return set_up_cpu_time_; }
    const std::optional<Notice>& end() const { return end_; }

    /// Blocks for one notice. Throws JudgeError if the set-up failed or the parent is gone.
    void read_notice();
    void signal(int number) const;

private:
    int socket_;
    pid_t pid_ = 0;
    Fd pidfd_;
    std::chrono::microseconds set_up_cpu_time_{};
    std::optional<Notice> end_;
};

/// A confined program and its warden. Once this is gone, so is every process that they started.
class Process {
public:
    /// `warden` is zero for one that is not the judge's own child.
    Process(pid_t warden, Fd socket);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    Child& program() { return program_; }

private:
    pid_t warden_;
    Fd socket_;
    Child program_;
};

}  // namespace grader
