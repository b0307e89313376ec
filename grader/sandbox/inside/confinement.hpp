// How a warden's child becomes a confined program.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <span>
#include <utility>

#include "os/fd.hpp"
#include "sandbox/inside/plan.hpp"

namespace grader {

/// The descriptors that came with a plan, by their use.
struct Handed {
    std::span<const int> streams;
    int rules = -1;
    int landlock_ruleset = -1;

    Handed(const Plan& plan, std::span<const int> fds) : streams(fds) {
        if (plan.has_landlock) landlock_ruleset = take_last();
        if (plan.guard != FileGuard::none) rules = take_last();
    }

private:
    int take_last() { return std::exchange(streams, streams.first(streams.size() - 1)).back(); }
};

/// To a number above all that the program's descriptors will take.
int move_out_of_the_way(int fd);

/// Blocks the signals that a warden reads, and makes this process the parent of all orphans below
/// it. Both outlast an execve.
sigset_t prepare_to_be_warden();

/// Between a warden and its child. It carries the broker's files, or else the listener.
struct WardenLink {
    Fd warden_end;
    Fd program_end;
};

/// These two report a failure to the judge over `socket`, and exit.
WardenLink make_warden_link(int socket);
void confine_self(Plan& plan, const Handed& handed, int socket, pid_t warden, int to_warden);

}  // namespace grader
