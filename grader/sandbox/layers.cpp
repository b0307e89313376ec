#include "sandbox/layers.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <future>

#include "os/error.hpp"
#include "os/fd.hpp"
#include "sandbox/inside/landlock.hpp"
#include "sandbox/inside/seal.hpp"

namespace grader {
namespace {

/// Gives 0 or an errno. It restricts the calling thread.
int try_landlock() {
    const Fd root(::open("/", O_PATH | O_CLOEXEC));
    if (!root) return errno;
    const Fd ruleset(landlock::create_ruleset(landlock::make_block_device));
    const bool works =
        ruleset && landlock::add_rule(ruleset.get(), root.get(), landlock::make_block_device) &&
        ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && landlock::restrict_self(ruleset.get());
    return works ? 0 : errno;
}

/// Gives the errno that `attempt` leaves when it fails on an idle child, or 0.
int try_on_child(bool (*attempt)(pid_t child)) {
    const pid_t parent = ::getpid();
    const pid_t child = ::fork();
    if (child < 0) throw_errno("cannot start a process");
    if (child == 0) {
        die_with_parent(parent);
        while (true) ::pause();
    }
    const int error = attempt(child) ? 0 : errno;
    ::kill(child, SIGKILL);
    TEMP_FAILURE_RETRY(::waitpid(child, nullptr, 0));
    return error;
}

int try_tracing() {
    return try_on_child([](pid_t child) {
        const long options = PTRACE_O_TRACESECCOMP | PTRACE_O_EXITKILL;
        return ::ptrace(PTRACE_SEIZE, child, nullptr, options) == 0;
    });
}

/// Gives 0 or an errno. It adds a filter to the calling thread. A container's own listener, as in
/// LXD, leaves room for no other.
int try_listening() {
    std::array<sock_filter, 1> allow_all{{BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !Fd(install_filter(allow_all, true)))
        return errno;
    return try_on_child([](pid_t child) {
        // The answer to a stat is written into the caller's memory.
        static const char same_in_child = 0;
        const std::string path = "/proc/" + std::to_string(child) + "/mem";
        const Fd memory(::open(path.c_str(), O_RDWR | O_CLOEXEC));
        char copy = 0;
        return memory &&
               ::pread(memory.get(), &copy, 1, reinterpret_cast<off_t>(&same_in_child)) == 1;
    });
}

Layer probe_seccomp() {
    // A kernel that has filters gets as far as rejecting the null one.
    ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, nullptr);
    if (errno == EFAULT) return {"seccomp", "", "system call allowlist"};
    return {"seccomp", errno_text() + "; it needs a kernel with CONFIG_SECCOMP_FILTER", ""};
}

int try_in_own_thread(int (*attempt)(), const char* what) {
    const int error = std::async(std::launch::async, attempt).get();
    if (is_machine_fault(error)) throw_errno(std::string("cannot try ") + what, error);
    return error;
}

std::vector<Layer> probe_file_guard(bool has_seccomp) {
    const int error = try_in_own_thread(try_landlock, "Landlock");
    const bool may_listen = error == 0 && has_seccomp;
    const int listening_error = may_listen ? try_in_own_thread(try_listening, "seccomp") : 0;
    const int tracing_error = try_tracing();
    const Layer landlock{"landlock", "", "version " + std::to_string(landlock::version()),
                         may_listen && listening_error == 0, has_seccomp && tracing_error == 0};
    if (error == 0 && listening_error == 0) return {landlock};
    const std::string cause =
        error == 0            ? "stat cannot be answered beside it: " + errno_text(listening_error)
        : error == EOPNOTSUPP ? "the kernel has it switched off"
                              : errno_text(error);
    if (has_seccomp && tracing_error == 0)
        return {
            {"broker", "", "decides each open by ptrace, in place of Landlock (" + cause + ")"}};
    const std::string advice =
        "lets a process trace its own children (kernel.yama.ptrace_scope at most 1)";
    if (error == 0) {
        return {landlock,
                {"stat",
                 "the sizes and times of closed files cannot be hidden, by seccomp (" +
                     errno_text(listening_error) + ") or by ptrace (" + errno_text(tracing_error) +
                     "). Use a host that " + advice,
                 ""}};
    }
    return {{"landlock",
             cause + ". The broker cannot stand in for it without " +
                 (has_seccomp ? "ptrace: " + errno_text(tracing_error) : "seccomp") +
                 ". Use a host with Landlock, or one that " + advice,
             ""}};
}

}  // namespace

std::vector<Layer> probe_layers() {
    const Layer seccomp = probe_seccomp();
    std::vector<Layer> layers = probe_file_guard(seccomp.fault.empty());
    layers.insert(layers.end(), {seccomp, {"rlimit", "", "resource limits"}});
    return layers;
}

}  // namespace grader
