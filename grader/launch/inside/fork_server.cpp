#include "launch/inside/fork_server.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <ctime>

#include "launch/inside/protocol.hpp"
#include "launch/inside/thread_stacks.hpp"
#include "sandbox/inside/channel.hpp"
#include "sandbox/inside/landlock.hpp"
#include "sandbox/inside/plan.hpp"
#include "sandbox/inside/seal.hpp"

namespace grader {
namespace {

void require(bool succeeded, const char* step) {
    if (!succeeded) notify_failed_and_exit(server_fd, step);
}

/// Flags and offsets belong to the open file, which all children share.
void undo_changes_to_descriptors() {
    for (int fd = STDIN_FILENO; fd < server_fd; ++fd) ::fcntl(fd, F_SETFL, 0);
    ::fcntl(notes_fd, F_SETFL, O_NONBLOCK);
    ::lseek(STDIN_FILENO, 0, SEEK_SET);
    ::lseek(artifact_fd, 0, SEEK_SET);
}

/// All children share that socket too, and none could open a file without it.
bool is_broker_socket_shut() {
    pollfd broker{broker_socket, POLLRDHUP, 0};
    return ::poll(&broker, 1, 0) > 0 && (broker.revents & POLLRDHUP) != 0;
}

/// Seals the child, and then waits for the judge to give it a case.
void become_case(const ServerSettings& settings, int inner_ruleset, int passing) {
    const rlimit cpu{settings.cpu_seconds, settings.cpu_seconds};
    ::setrlimit(RLIMIT_CPU, &cpu);
    const int pidfd = open_pidfd(::getpid());
    // A Landlock domain inside the server's own closes other processes' entries in /proc.
    require(!settings.has_landlock || landlock::restrict_self(inner_ruleset), "apply Landlock");
    require(!settings.has_seccomp || seal_process(), "seal the process");
    ::close(inner_ruleset);

    CaseStart start;
    AttachedFds attached;
    if (!receive_message(server_fd, &start, sizeof start, attached)) ::_exit(0);
    require(
        !start.has_pipes || (attached.count == 2 && ::dup2(attached.fds[0], STDIN_FILENO) >= 0 &&
                             ::dup2(attached.fds[1], STDOUT_FILENO) >= 0),
        "connect the streams");
    for (const int fd : std::span(attached.fds.data(), attached.count)) ::close(fd);
    timespec used{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    notify_started(passing, ::getpid(), pidfd, used.tv_sec * 1'000'000 + used.tv_nsec / 1000);
    ::close(passing);
    // One that executes the solution keeps the socket until then, to report a failure.
    if (settings.exec_key == 0) ::close(server_fd);
}

}  // namespace
}  // namespace grader

uint64_t grader_serve_forks() {
    using namespace grader;
    set_default_thread_stack(size_t{16} << 20U);
    const int inner_ruleset = landlock::create_ruleset(landlock::make_block_device);
    ServerSettings settings;
    AttachedFds none;
    if (!receive_message(server_fd, &settings, sizeof settings, none)) ::_exit(0);
    if (settings.runs_one_case) {
        ::close(inner_ruleset);
        if (settings.exec_key == 0) ::close(server_fd);
        // A reply that needs no request must still follow one, or it would garble the greeting.
        pollfd request{request_fd, POLLIN, 0};
        TEMP_FAILURE_RETRY(::poll(&request, 1, -1));
        return settings.exec_key;
    }

    const int passing = passing_socket();
    const rlimit descriptors{static_cast<rlim_t>(passing), static_cast<rlim_t>(passing)};
    require(::dup2(server_fd, passing) >= 0 && ::setrlimit(RLIMIT_NOFILE, &descriptors) == 0,
            "set a descriptor aside");

    const pid_t server = ::getpid();
    // Two children live at a time, so that the next is made ready while this one runs.
    for (bool is_first = true;; is_first = false) {
        const pid_t child = ::fork();
        require(child >= 0, "start a process");
        if (child == 0) {
            die_with_parent(server);
            become_case(settings, inner_ruleset, passing);
            return settings.exec_key;
        }
        if (is_first) continue;
        int status = 0;
        rusage usage{};
        const auto ended = static_cast<pid_t>(TEMP_FAILURE_RETRY(::wait4(-1, &status, 0, &usage)));
        undo_changes_to_descriptors();
        const bool is_last = is_broker_socket_shut();
        // Before the judge hears of this case's end, so that it cannot send another.
        if (is_last) ::shutdown(server_fd, SHUT_RD);
        if (!notify_ended(server_fd, ended, status, usage) || is_last) ::_exit(0);
    }
}
