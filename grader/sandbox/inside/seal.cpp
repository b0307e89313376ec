#include "sandbox/inside/seal.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>

#include "sandbox/inside/system_calls.hpp"

namespace grader {
namespace {

/// Where each block of the filter starts. Jumps name these, and `assemble` makes them relative.
enum Label : uint8_t {
    next = 0,
    on_clone = 8,
    on_prctl = 10,
    on_prlimit = 12,
    on_kill = 16,
    on_tgkill = 20,
    on_signal = 23,
    allow = 25,
    refuse = 26,
    pretend = 27,
    end_process = 28,
    refer = 29,
    filter_size = 30,
};

constexpr sock_filter load_argument(uint32_t index, uint32_t half = 0) {
    const auto offset = static_cast<uint32_t>(offsetof(seccomp_data, args)) + 8 * index + 4 * half;
    return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset);
}

constexpr sock_filter if_equal(uint32_t value, Label then, Label otherwise = next) {
    return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, then, otherwise);
}

constexpr sock_filter finish(uint32_t action) {
    return BPF_STMT(BPF_RET | BPF_K, action);
}

/// The allowlist below this filter has already refused other architectures, fork and vfork.
std::array<sock_filter, filter_size> assemble(uint32_t self) {
    std::array<sock_filter, filter_size> program{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        if_equal(SYS_clone, on_clone),
        if_equal(SYS_prctl, on_prctl),
        if_equal(SYS_prlimit64, on_prlimit),
        if_equal(SYS_kill, on_kill),
        if_equal(SYS_tgkill, on_tgkill),
        if_equal(system_call::pidfd_open, refuse),
        if_equal(SYS_seccomp, refuse, allow),
        // on_clone: threads only.
        load_argument(0),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_THREAD, allow, refer),
        // on_prctl: it keeps dying with its parent.
        load_argument(0),
        if_equal(PR_SET_PDEATHSIG, refuse, allow),
        // on_prlimit: raising the stack limit is a habit, so a change succeeds and does nothing.
        load_argument(2),
        if_equal(0, next, pretend),
        load_argument(2, 1),
        if_equal(0, allow, pretend),
        // on_kill
        load_argument(0),
        if_equal(self, next, refuse),
        load_argument(1),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, 0, on_signal, on_signal),
        // on_tgkill
        load_argument(0),
        if_equal(self, next, refuse),
        load_argument(2),
        // on_signal: these two mean a kill from outside, which a solution must not imitate.
        if_equal(SIGKILL, end_process),
        if_equal(SIGTERM, end_process, allow),
        finish(SECCOMP_RET_ALLOW),
        finish(SECCOMP_RET_ERRNO | EPERM),
        finish(SECCOMP_RET_ERRNO),
        finish(SECCOMP_RET_KILL_PROCESS),
        // refer: it fails by itself, but unlike an errno it lets the warden hear of the attempt.
        finish(SECCOMP_RET_TRACE),
    }};
    for (size_t at = 0; at < program.size(); ++at) {
        for (uint8_t* target : {&program[at].jt, &program[at].jf}) {
            if (*target != next) *target = static_cast<uint8_t>(*target - at - 1);
        }
    }
    return program;
}

}  // namespace

void die_with_parent(pid_t parent) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The signal is only sent for a death that comes after this call.
    if (::getppid() != parent) ::_exit(1);
}

int install_filter(std::span<sock_filter> program, bool listens) {
    const sock_fprog filter{static_cast<uint16_t>(program.size()), program.data()};
    const auto install = [&](unsigned flags) {
        constexpr unsigned new_listener = 1U << 3U;
        return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                          flags | (listens ? new_listener : 0), &filter));
    };
    // Before Linux 5.16, a filter would otherwise also slow the process down, to guard it against
    // its own code. gVisor refuses the flag.
    const int result = install(SECCOMP_FILTER_FLAG_SPEC_ALLOW);
    return result >= 0 ? result : install(0);
}

bool seal_process() {
    auto program = assemble(static_cast<uint32_t>(::getpid()));
    return install_filter(program, false) == 0;
}

}  // namespace grader
