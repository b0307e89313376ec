#include "sandbox/process_template.hpp"

#include <poll.h>

#include "os/lists.hpp"
#include "os/stop.hpp"

namespace grader {

ProcessTemplate::ProcessTemplate(const std::array<bool, 3>& pipes) {
    for (size_t index = 0; index < pipes.size(); ++index)
        streams_[index] = pipes[index] ? make_pipe() : Pipe{memory_file(), memory_file()};
}

std::vector<int> ProcessTemplate::descriptors() const {
    // The runtime must keep no file under a number that a copy will be handed.
    constexpr size_t most_handed = 8;
    std::vector<int> all(most_handed, filler_.get());
    all[STDIN_FILENO] = streams_[STDIN_FILENO].read.get();
    all[STDOUT_FILENO] = streams_[STDOUT_FILENO].write.get();
    all[STDERR_FILENO] = streams_[STDERR_FILENO].write.get();
    all[template_socket] = sockets_.theirs.get();
    return all;
}

void ProcessTemplate::await(std::unique_ptr<Process> runtime, const fs::path& warden) {
    std::array<char, PATH_MAX> path{};
    warden.native().copy(path.data(), path.size() - 1);
    sockets_.theirs.reset();
    if (!send_message(sockets_.ours.get(), &path, sizeof path)) return;
    constexpr int period_ms = 20;
    constexpr int patience_ms = 30'000;
    pollfd answer{sockets_.ours.get(), POLLIN, 0};
    for (int waited_ms = 0; ::poll(&answer, 1, period_ms) <= 0; waited_ms += period_ms) {
        throw_if_stopped();
        if (waited_ms > patience_ms) return;
    }
    char mark = 0;
    if (::read(answer.fd, &mark, 1) == 1) runtime_ = std::move(runtime);
}

bool ProcessTemplate::fork(const Plan& plan, int warden_end, const std::string& words,
                           const std::vector<int>& handed) const {
    if (!runtime_) return false;
    const Fd file = sealed_memory_file(words);
    std::vector<int> attached{warden_end, file.get()};
    append(attached, handed);
    return send_message(sockets_.ours.get(), &plan, sizeof plan, attached);
}

}  // namespace grader
