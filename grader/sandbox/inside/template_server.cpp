// Makes a started runtime a process template, which is forked where it would be executed:
//
//   judge ── template ── warden ── program
//
// The template is as unconfined as a warden, and like one it never holds a solution or a case. Each
// copy has a warden and rules of its own, and confines itself before it returns to the runtime.

#include <fcntl.h>

#include <cstdio>

#include "sandbox/inside/channel.hpp"
#include "sandbox/inside/confinement.hpp"

namespace grader {
namespace {

/// The descriptors that come with each plan.
struct StartRequest {
    int socket;
    int words;
    std::span<const int> handed;
};

/// The warden reads its own copy of the plan from the socket.
[[noreturn]] void execute_warden(const char* path, pid_t program, int socket,
                                 const WardenLink& link) {
    ::dup2(socket, warden_socket);
    ::dup2(link.warden_end.get(), forked_warden_link_fd);
    ::dup2(link.program_end.get(), forked_program_link_fd);
    std::array<char, 16> id{};
    std::snprintf(id.data(), id.size(), "%d", program);
    const std::array<char*, 1> no_variables{};
    ::execle(path, path, id.data(), nullptr, no_variables.data());
    notify_failed_and_exit(socket, "execute the warden");
}

/// Returns only in the program, which is confined by then.
void start_program(const char* warden_path, Plan& plan, const StartRequest& request) {
    ::close(template_socket);
    ::setsid();
    std::signal(SIGCHLD, SIG_DFL);
    prepare_to_be_warden();
    const WardenLink link = make_warden_link(request.socket);
    const pid_t warden = ::getpid();
    const pid_t program = ::fork();
    if (program < 0) notify_failed_and_exit(request.socket, "start a process");
    if (program > 0) execute_warden(warden_path, program, request.socket, link);
    confine_self(plan, Handed(plan, request.handed), request.socket, warden,
                 link.program_end.get());
}

}  // namespace
}  // namespace grader

/// Returns in each copy, with a file of words that each end with a zero byte: the number of its
/// further arguments, those arguments, and its variables.
extern "C" __attribute__((visibility("default"))) int grader_serve_starts() {
    using namespace grader;
    static std::array<char, PATH_MAX> warden_path;
    static Plan plan;
    static AttachedFds attached;
    if (!receive_message(template_socket, &warden_path, sizeof warden_path, attached) ||
        !send_message(template_socket, "", 1))
        ::_exit(0);
    std::signal(SIGCHLD, SIG_IGN);  // Nobody waits for the wardens.
    while (receive_message(template_socket, &plan, sizeof plan, attached) && attached.count > 2) {
        const std::span fds(attached.fds.data(), attached.count);
        for (int& fd : fds) fd = move_out_of_the_way(fd);
        const StartRequest request{fds[0], fds[1], fds.subspan(2)};
        // The warden is about to be executed, so only the program needs a copy of the memory.
        // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
        const pid_t warden = ::vfork();
        if (warden < 0) notify_failed_and_exit(request.socket, "start a process");
        if (warden == 0) start_program(warden_path.data(), plan, request);
        ::close(request.socket);
        for (const int fd : request.handed) ::close(fd);
        if (warden == 0) return request.words;
        // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
        ::close(request.words);
    }
    ::_exit(0);
}
