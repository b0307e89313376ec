#pragma once

#include <array>
#include <csignal>

#include "os/stop.hpp"

namespace grader {

/// While one lives, SIGINT, SIGTERM and SIGHUP request a stop of its thread's work instead of
/// ending the process.
class InterruptScope {
public:
    InterruptScope();
    InterruptScope(const InterruptScope&) = delete;
    InterruptScope& operator=(const InterruptScope&) = delete;
    ~InterruptScope();

private:
    std::array<struct sigaction, 3> previous_{};
    StopScope stop_;
};

/// Zero unless one has come.
int interrupting_signal();

/// Throws Stopped.
void throw_if_interrupted();

}  // namespace grader
