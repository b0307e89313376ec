#include "runtimes/native/inside/loader_stat.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <utility>

#include "launch/inside/protocol.hpp"
#include "sandbox/inside/seal.hpp"

namespace grader {
namespace {

/// A fork server's child has closed it by the time that it loads the solution.
constexpr int loaders_fd = server_fd;

#ifdef __x86_64__
struct stat solution_file;
bool has_answered = false;

void on_trapped_stat(int signal, siginfo_t* details, void* context) {
    if (details->si_code <= 0) {
        ::signal(signal, SIG_DFL);
        ::raise(signal);
        return;
    }
    greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    if (!std::exchange(has_answered, true)) {
        const greg_t address = registers[details->si_syscall == SYS_fstat ? REG_RSI : REG_RDX];
        *std::bit_cast<struct stat*>(address) = solution_file;
        registers[REG_RAX] = 0;
        return;
    }
    // The kernel ignores the upper half of a descriptor, and the filter below does not.
    constexpr greg_t untrapped_fd = greg_t{1} << 32U | loaders_fd;
    const int cause = errno;
    const long result = ::syscall(details->si_syscall, untrapped_fd, registers[REG_RSI],
                                  registers[REG_RDX], registers[REG_R10]);
    registers[REG_RAX] = result < 0 ? -errno : result;
    errno = cause;
}
#endif

}  // namespace

void answer_first_stat_of_solution() {
#ifdef __x86_64__
    struct sigaction action {};
    action.sa_sigaction = on_trapped_stat;
    action.sa_flags = SA_SIGINFO;
    if (::fstat(artifact_fd, &solution_file) != 0 || ::sigaction(SIGSYS, &action, nullptr) != 0)
        return;
    constexpr auto first_argument = static_cast<uint32_t>(offsetof(seccomp_data, args));
    std::array<sock_filter, 9> program{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fstat, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_newfstatat, 0, 5),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, first_argument),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, loaders_fd, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, first_argument + 4),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    }};
    install_filter(program, false);
#endif
}

void retire_loaders_descriptor() {
    // Unless an initialiser has taken it, it is the lowest free one.
    ::fcntl(artifact_fd, F_DUPFD_CLOEXEC, loaders_fd);
}

}  // namespace grader
