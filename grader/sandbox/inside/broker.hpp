// Keeps files closed where the kernel has no Landlock. The seccomp filter stops each call that
// takes a path, and the warden, as the program's tracer, hands it to the broker.
//
// Another thread could rewrite a path between our reading it and the kernel's. So the program's own
// open never runs. The broker opens the file, sends it over a socket, and turns the stopped call
// into the recvmsg that fetches it. A thread that escapes tracing gets ENOSYS from the filter.
//
// It uses ptrace, because gVisor and Linux before 5.9 cannot pass a file by user notification.
//
// Beside Landlock, it serves a program that has a temporary folder or child processes. Unlike a
// notified call, a traced one is never interrupted by a signal such as SIGCHLD.
#pragma once

#include <deque>
#include <vector>

#include "os/fd.hpp"
#include "sandbox/inside/process_tree.hpp"
#include "sandbox/inside/referred_calls.hpp"
#include "sandbox/inside/tracee.hpp"

namespace grader {

class Broker {
public:
    /// The ends are those of a SOCK_SEQPACKET pair, which cannot send to any other address.
    /// The program holds `program_end` as its `broker_socket`. `tree` may be null.
    Broker(const Plan& plan, const BrokeredFiles& files, const ReferredCalls& referred,
           ProcessTree* tree, Fd our_end, Fd program_end);

    /// Traces `program` and all that it starts, and then sends it one byte. Sets errno on failure.
    bool attach(pid_t program) const;
    /// For each stop of a traced thread, and for its end, with the status that wait4 gave.
    void on_status(pid_t thread, int status);

private:
    /// A thread that makes a call of ours in place of its own, most often to fetch its file. All
    /// share one socket, so there is one at a time.
    struct Delivery {
        Tracee caller;
        uint64_t address = 0;
        std::vector<uint64_t> overwritten = {};
        bool fetches_file = false;
    };

    const BrokeredFiles& files_;
    const ReferredCalls& referred_;
    ProcessTree* tree_;
    bool executes_;
    bool has_landlock_;
    Fd our_end_;
    Fd program_end_;
    std::optional<Delivery> delivery_;
    std::deque<pid_t> waiting_;

    /// Room on the caller's stack. What was there is put back after the call.
    static std::optional<Delivery> borrow_stack(const Tracee& caller, size_t bytes);

    void check_executed(pid_t process) const;
    void serve(const Tracee& caller);
    void open_for(const Tracee& caller, const ProgramPath& path, uint64_t flags, uint64_t mode);
    void enter_folder(const Tracee& caller, const ProgramPath& path);
    void finish_delivery();
    void drop_delivery();
};

}  // namespace grader
