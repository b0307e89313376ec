#include "sandbox/inside/confinement.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "sandbox/inside/channel.hpp"
#include "sandbox/inside/landlock.hpp"
#include "sandbox/inside/seal.hpp"

namespace grader {
namespace {

constexpr int first_spare_fd = 32;
constexpr rlim_t max_open_files = broker_socket + 1;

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
           fix(RLIMIT_DATA, plan.data_bytes) && fix(RLIMIT_NOFILE, max_open_files) &&
           lower_limit(RLIMIT_CPU, plan.cpu_seconds, last_second);
}

bool drop_capabilities(bool passes_closed_folders) {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{};
    if (::syscall(SYS_capget, &header, sets.data()) != 0) return false;
    const uint32_t kept =
        passes_closed_folders ? sets[0].permitted & (1U << CAP_DAC_READ_SEARCH) : 0;
    sets = {{{kept, kept, 0}, {0, 0, 0}}};
    return ::syscall(SYS_capset, &header, sets.data()) == 0;
}

/// With no key, the filter lets a descriptor pass only where a fork server's children pass theirs.
bool pass_listener(const Fd& listener, int to_warden, uint64_t key) {
    const int calls = listener.get();
    const Fd passing(key == 0 ? ::dup2(to_warden, passing_socket()) : -1);
    return send_message(passing ? passing.get() : to_warden, "", 1, {&calls, 1}, key);
}

}  // namespace

int move_out_of_the_way(int fd) {
    const int moved = ::fcntl(fd, F_DUPFD_CLOEXEC, first_spare_fd);
    ::close(fd);
    return moved;
}

sigset_t prepare_to_be_warden() {
    sigset_t awaited;
    ::sigemptyset(&awaited);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) ::sigaddset(&awaited, signal);
    // A note for a judge that is gone must not end the warden before the program.
    ::sigaddset(&awaited, SIGPIPE);
    ::sigprocmask(SIG_BLOCK, &awaited, nullptr);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    return awaited;
}

WardenLink make_warden_link(int socket) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0)
        notify_failed_and_exit(socket, "make a socket pair");
    return {Fd(move_out_of_the_way(ends[0])), Fd(move_out_of_the_way(ends[1]))};
}

void confine_self(Plan& plan, const Handed& handed, int socket, pid_t warden, int to_warden) {
    const auto require = [&](bool succeeded, const char* step) {
        if (!succeeded) notify_failed_and_exit(socket, step);
    };
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    die_with_parent(warden);
    require(::setpgid(0, 0) == 0, "start a process group");
    require(::chdir(plan.folder.data()) == 0, "enter the working folder");
    for (size_t fd = 0; fd < handed.streams.size(); ++fd) {
        require(::dup2(handed.streams[fd], static_cast<int>(fd)) >= 0, "connect the streams");
    }
    require(apply_limits(plan), "set resource limits");
    if (plan.guard == FileGuard::broker) {
        require(::dup2(to_warden, broker_socket) >= 0, "reach the broker");
        // The warden says when it has attached.
        char attached_mark = 0;
        require(::read(broker_socket, &attached_mark, 1) == 1, "reach the broker");
    }
    // With huge pages, one touched byte would count as two megabytes on some machines only.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up new privileges");
    require(drop_capabilities(plan.passes_closed_folders), "drop capabilities");

    if (plan.has_landlock) {
        const int ruleset = handed.landlock_ruleset;
        // Only this process can name them.
        for (const char* path : own_proc_files)
            landlock::add_rule(ruleset, Fd(::open(path, O_PATH)).get(), landlock::read_file);
        require(landlock::restrict_self(ruleset), "apply Landlock");
    }
    if (plan.filter_size > 0) {
        const int calls = install_filter({plan.filter.data(), plan.filter_size}, plan.listens);
        require(calls >= 0, "apply seccomp");
        require(!plan.listens || pass_listener(Fd(calls), to_warden, plan.exec_key),
                "reach the warden");
        const auto passing = static_cast<rlim_t>(passing_socket());
        require(!plan.seal || plan.exec_key != 0 || lower_limit(RLIMIT_NOFILE, passing, passing),
                "set a descriptor aside");
        require(!plan.seal || seal_process(), "seal the process");
    }
}

}  // namespace grader
