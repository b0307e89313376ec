// The least that a judge with no sandbox of its own can do:
//   bench_baseline COUNT                      fork, exit and wait, COUNT times
//   bench_baseline CASES PROGRAM [ARGUMENT...]  feed a new process each case, and check its output
// CASES holds inputs and outputs in turn, each ended by a zero byte.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

bool fork_once() {
    const pid_t child = ::fork();
    if (child == 0) ::_exit(0);
    return ::waitpid(child, nullptr, 0) > 0;
}

bool run_once(std::string_view input, std::string_view expected, char** command) {
    std::array<int, 2> to_child{};
    std::array<int, 2> from_child{};
    if (::pipe2(to_child.data(), O_CLOEXEC) != 0 || ::pipe2(from_child.data(), O_CLOEXEC) != 0 ||
        ::write(to_child[1], input.data(), input.size()) < 0) {
        return false;
    }
    ::close(to_child[1]);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
    pid_t child = 0;
    const int error = ::posix_spawn(&child, command[0], &actions, nullptr, command, environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return false;

    int status = 0;
    ::waitpid(child, &status, 0);
    ::close(to_child[0]);
    ::close(from_child[1]);
    std::array<char, 64> output{};
    const ssize_t size = ::read(from_child[0], output.data(), output.size());
    ::close(from_child[0]);
    return status == 0 && size >= 0 &&
           std::string_view(output.data(), static_cast<size_t>(size)) == expected;
}

bool run_all(const char* path, char** command) {
    std::FILE* cases = std::fopen(path, "re");
    std::array<char*, 2> texts{};
    std::array<size_t, 2> sizes{};
    bool is_right = cases != nullptr;
    while (is_right && ::getdelim(texts.data(), sizes.data(), 0, cases) > 0)
        is_right =
            ::getdelim(&texts[1], &sizes[1], 0, cases) > 0 && run_once(texts[0], texts[1], command);
    return is_right;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 2) return run_all(argv[1], argv + 2) ? 0 : 1;
    for (long left = argc == 2 ? std::strtol(argv[1], nullptr, 10) : 0; left > 0; --left) {
        if (!fork_once()) return 1;
    }
    return argc == 2 ? 0 : 2;
}
