#pragma once

#include <sched.h>

namespace grader {

/// Keeps the calling thread, and the processes that it is given, on one core. Those that take turns
/// then never wake a sleeping core, which costs the waker several times the turn itself. Where the
/// host refuses, they run as before.
class SharedCore {
public:
    /// Takes the core that the fewest others have, and of those the one that the thread is on.
    SharedCore();
    SharedCore(const SharedCore&) = delete;
    SharedCore& operator=(const SharedCore&) = delete;
    /// Frees only the thread.
    ~SharedCore();

    /// Both with all its threads.
    void add(pid_t process) const;
    void release(pid_t process) const;

private:
    cpu_set_t allowed_{};
    cpu_set_t chosen_{};
    size_t core_ = 0;
};

}  // namespace grader
