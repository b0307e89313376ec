// grader-warden PROGRAM [ARGUMENT...] stands between the judge and each confined program:
//
//   judge ── socket ── warden ── program (in a process group of its own) ── its children
//
// The warden stays unconfined, and runs nobody's code. Its child confines itself and executes the
// program. When the program ends, or the socket closes because the judge is done or dead, the
// warden kills the whole group and reaps it. Being small and newly executed, it also hands the
// program none of the judge's memory: no answers, and no inflated peak.

#include <fcntl.h>
#include <linux/capability.h>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "sandbox/inside/channel.hpp"
#include "sandbox/inside/landlock.hpp"
#include "sandbox/inside/plan.hpp"
#include "sandbox/inside/seal.hpp"

namespace grader {
namespace {

/// Above every number that the program's descriptors will take.
constexpr int first_spare_fd = 32;
constexpr rlim_t max_open_files = 256;

int move_out_of_the_way(int fd) {
    const int moved = ::fcntl(fd, F_DUPFD_CLOEXEC, first_spare_fd);
    ::close(fd);
    return moved;
}

/// Descriptors that whoever started the judge left open must not reach a solution.
void close_inherited_descriptors() {
    if (::syscall(SYS_close_range, warden_socket + 1, ~0U, 0) == 0) return;
    for (long fd = ::sysconf(_SC_OPEN_MAX); fd > warden_socket; --fd) ::close(static_cast<int>(fd));
}

bool lower_limit(__rlimit_resource resource, rlim_t soft, rlim_t hard) {
    rlimit inherited{};
    ::getrlimit(resource, &inherited);
    const rlimit limit{std::min(soft, inherited.rlim_max), std::min(hard, inherited.rlim_max)};
    return ::setrlimit(resource, &limit) == 0;
}

bool apply_limits(const Plan& plan) {
    const auto fix = [](__rlimit_resource resource, rlim_t value) {
        return lower_limit(resource, value, value);
    };
    const rlim_t last_second = plan.cpu_seconds + (plan.cpu_seconds == RLIM_INFINITY ? 0 : 2);
    // A core limit of one byte, unlike zero, also stops a dump that is piped to a crash reporter.
    return fix(RLIMIT_CORE, 1) && fix(RLIMIT_STACK, plan.stack_bytes) &&
           fix(RLIMIT_AS, plan.address_space_bytes) && fix(RLIMIT_FSIZE, plan.file_bytes) &&
           fix(RLIMIT_NOFILE, max_open_files) &&
           lower_limit(RLIMIT_CPU, plan.cpu_seconds, last_second);
}

/// Under Landlock, root keeps its right to pass through other users' folders, where the runtime
/// may be installed. What it can read there is still only what the ruleset grants.
bool drop_capabilities(bool under_landlock) {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{};
    if (::syscall(SYS_capget, &header, sets.data()) != 0) return false;
    const uint32_t kept = under_landlock ? sets[0].permitted & (1U << CAP_DAC_READ_SEARCH) : 0;
    sets = {{{kept, kept, 0}, {0, 0, 0}}};
    return ::syscall(SYS_capset, &header, sets.data()) == 0;
}

[[noreturn]] void become_program(Plan& plan, const AttachedFds& attached, int socket, pid_t warden,
                                 char** argv) {
    const auto require = [&](bool succeeded, const char* step) {
        if (!succeeded) notify_failed_and_exit(socket, step);
    };
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    require(::setpgid(0, 0) == 0, "start a process group");
    require(::chdir(plan.folder.data()) == 0, "enter the working folder");
    const size_t streams = attached.count - (plan.has_ruleset ? 1 : 0);
    for (size_t fd = 0; fd < streams; ++fd) {
        require(::dup2(attached.fds[fd], static_cast<int>(fd)) >= 0, "connect the streams");
    }
    require(apply_limits(plan), "set resource limits");
    // With huge pages, one touched byte would count as two megabytes on some machines only.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up new privileges");
    require(drop_capabilities(plan.has_ruleset), "drop capabilities");
    die_with_parent(warden);

    if (plan.has_ruleset) {
        const int ruleset = attached.fds[streams];
        // Runtimes report their own memory from this file, which only this process can name.
        const int own_stat = plan.seal ? ::open("/proc/self/stat", O_PATH | O_CLOEXEC) : -1;
        if (own_stat >= 0) landlock::add_rule(ruleset, own_stat, LANDLOCK_ACCESS_FS_READ_FILE);
        require(landlock::restrict_self(ruleset), "apply Landlock");
    }
    if (plan.filter_size > 0) {
        require(install_filter({plan.filter.data(), plan.filter_size}), "apply seccomp");
        require(!plan.seal || seal_process(), "seal the process");
    }
    ::syscall(SYS_execve, argv[0], argv, environ, plan.exec_key);
    notify_failed_and_exit(socket, "execute the program");
}

/// Leaves the program unreaped, so that its id still names its group and no other.
void await_end_or_dismissal(pid_t program, int socket, int child_events) {
    std::array<pollfd, 2> events{{{socket, POLLIN, 0}, {child_events, POLLIN, 0}}};
    while (true) {
        siginfo_t ended{};
        ::waitid(P_PID, static_cast<id_t>(program), &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid != 0) return;
        if (::poll(events.data(), events.size(), -1) < 0) continue;
        signalfd_siginfo signal{};
        if (events[0].revents != 0 || ::read(child_events, &signal, sizeof signal) < 0) return;
        if (signal.ssi_signo != SIGCHLD) return;
    }
}

int keep_watch(char** argv) {
    close_inherited_descriptors();
    const int socket = move_out_of_the_way(warden_socket);
    static Plan plan;
    AttachedFds attached;
    if (!receive_message(socket, &plan, sizeof plan, attached)) return 2;
    const std::span fds(attached.fds.data(), attached.count);
    for (int& fd : fds) fd = move_out_of_the_way(fd);

    sigset_t awaited;
    ::sigemptyset(&awaited);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) ::sigaddset(&awaited, signal);
    ::sigprocmask(SIG_BLOCK, &awaited, nullptr);
    const int child_events = move_out_of_the_way(::signalfd(-1, &awaited, SFD_CLOEXEC));
    if (child_events < 0) notify_failed_and_exit(socket, "watch for signals");
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);

    const pid_t warden = ::getpid();
    const pid_t program = ::fork();
    if (program < 0) notify_failed_and_exit(socket, "start a process");
    if (program == 0) become_program(plan, attached, socket, warden, argv);
    // The child does this too: whichever runs first, the group exists before it is killed.
    ::setpgid(program, program);
    for (const int fd : fds) ::close(fd);
    notify_started(socket, program, open_pidfd(program));

    await_end_or_dismissal(program, socket, child_events);
    ::kill(-program, SIGKILL);
    int status = 0;
    rusage usage{};
    ::wait4(program, &status, 0, &usage);
    while (::wait(nullptr) > 0) {
    }
    notify_ended(socket, program, status, usage);
    return 0;
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
    return argc < 2 ? 2 : grader::keep_watch(argv + 1);
}
