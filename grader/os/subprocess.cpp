#include "os/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <sstream>

#include "os/error.hpp"
#include "os/fd.hpp"
#include "os/machine.hpp"
#include "os/stop.hpp"

namespace grader {
namespace {

constexpr size_t max_trusted_output_bytes = 64 * mebibyte;

/// Owns a child and the process group that it leads.
class ProcessGroup {
public:
    explicit ProcessGroup(pid_t leader) : leader_(leader) {}
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ~ProcessGroup() {
        ::kill(-leader_, SIGKILL);
        TEMP_FAILURE_RETRY(::waitpid(leader_, nullptr, 0));
    }

    /// Once the leader has ended: how it failed, or an empty string. It stays unreaped, so that
    /// its id still names this group.
    std::optional<std::string> ending() const {
        siginfo_t info{};
        ::waitid(P_PID, static_cast<id_t>(leader_), &info, WEXITED | WNOHANG | WNOWAIT);
        if (info.si_pid == 0) return std::nullopt;
        if (info.si_code != CLD_EXITED)
            return "was ended by signal " + std::to_string(info.si_status);
        return info.si_status == 0 ? "" : "exited with code " + std::to_string(info.si_status);
    }

private:
    pid_t leader_;
};

/// Returns whether anything was read.
bool read_available(std::array<pollfd, 2>& streams, TrustedRun& run) {
    const bool is_open = streams[0].fd >= 0 || streams[1].fd >= 0;
    const timespec pause{0, is_open ? 10'000'000 : 100'000};
    if (::ppoll(streams.data(), streams.size(), &pause, nullptr) <= 0) return false;
    for (pollfd& stream : streams) {
        if (stream.revents == 0) continue;
        std::array<char, 64 * kibibyte> chunk;
        const ssize_t count = ::read(stream.fd, chunk.data(), chunk.size());
        if (count <= 0) stream.fd = -1;
        if (count > 0)
            (&stream == streams.data() ? run.out : run.err)
                .append(chunk.data(), static_cast<size_t>(count));
    }
    return true;
}

}  // namespace

std::optional<fs::path> find_on_path(const std::string& name) {
    std::istringstream folders(
        environment_variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin"));
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path candidate = fs::path(folder) / name;
        // An empty entry means the current folder, which may well be full of students' files.
        if (!folder.empty() && ::access(candidate.c_str(), X_OK) == 0 &&
            is_existing_file(candidate)) {
            return fs::absolute(candidate);
        }
    }
    return std::nullopt;
}

std::vector<char*> to_c_array(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

TrustedRun run_trusted(std::vector<std::string> arguments, std::chrono::seconds timeout,
                       std::optional<std::vector<std::string>> environment) {
    Pipe out = make_pipe();
    Pipe err = make_pipe();
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, out.write.get(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, err.write.get(), STDERR_FILENO);
    pid_t pid = 0;
    const int error = spawn_detached(
        pid, arguments, environment ? to_c_array(*environment).data() : environ, actions);
    if (is_machine_fault(error) || error == EAGAIN)
        throw_errno("cannot start " + arguments[0], error);
    if (error != 0) return {"", "", "cannot be started: " + errno_text(error)};
    const ProcessGroup group(pid);
    out.write.reset();
    err.write.reset();

    TrustedRun run;
    std::array<pollfd, 2> streams{{{out.read.get(), POLLIN, 0}, {err.read.get(), POLLIN, 0}}};
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (std::chrono::steady_clock::now() < deadline) {
        throw_if_stopped();
        const auto ending = group.ending();
        if (!read_available(streams, run) && ending) {
            run.failure = *ending;
            return run;
        }
        if (run.out.size() + run.err.size() > max_trusted_output_bytes)
            return {"", "", "printed more than 64 MiB"};
    }
    run.failure = "did not end within " + std::to_string(timeout.count()) + " s";
    return run;
}

int spawn_detached(pid_t& pid, std::vector<std::string>& arguments, char* const* environment,
                   posix_spawn_file_actions_t& actions) {
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    sigset_t signals;
    ::sigfillset(&signals);
    ::posix_spawnattr_setsigdefault(&attributes, &signals);
    ::sigemptyset(&signals);
    ::posix_spawnattr_setsigmask(&attributes, &signals);
    ::posix_spawnattr_setflags(&attributes,
                               POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    const int error = ::posix_spawnp(&pid, arguments.at(0).c_str(), &actions, &attributes,
                                     to_c_array(arguments).data(), environment);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace grader
