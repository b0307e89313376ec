// The runner for solutions that are compiled into one executable. It forks for each case, and the
// sealed child executes the solution. As a real executable, that may replace malloc or operator
// new, which a library that is loaded into a runner could not.
//
// `grader-launcher program WORD...` adds each case's request to the words, as a command line.
// `grader-launcher function WORD...` leaves the request for the solution's driver to read.
// `grader-launcher tests FOLDER WORD...` is for a framework with several programs in FOLDER. The
// first word of a test's id names its program, and the artifact is the answer to a bare `list`.

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "launch/inside/fork_server.hpp"
#include "launch/inside/frames.hpp"
#include "sandbox/inside/channel.hpp"
#include "value/wire_format.hpp"

namespace grader {
namespace {

/// Otherwise the kernel would find out too late in execve to return an error, and send SIGSEGV.
bool static_data_fits() {
    Elf64_Ehdr header{};
    if (::pread(artifact_fd, &header, sizeof header, 0) < 0) return true;
    size_t bytes = 1;
    for (size_t index = 0; index < header.e_phnum; ++index) {
        Elf64_Phdr segment{};
        const auto offset = static_cast<off_t>(header.e_phoff + index * sizeof segment);
        if (::pread(artifact_fd, &segment, sizeof segment, offset) > 0 && segment.p_type == PT_LOAD)
            bytes += segment.p_memsz;
    }
    void* trial =
        ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && ::munmap(trial, bytes) == 0;
}

void add_words(std::vector<std::string>& words, std::string_view request) {
    char tag = 0;
    uint32_t size = 0;
    wire::take(request, tag);
    wire::take(request, size);
    while (wire::take(request, tag) && wire::take(request, size)) {
        words.emplace_back(request.substr(0, size));
        request.remove_prefix(size);
    }
}

std::string artifact_text() {
    std::string text(static_cast<size_t>(::lseek(artifact_fd, 0, SEEK_END)), '\0');
    return ::pread(artifact_fd, text.data(), text.size(), 0) < 0 ? "" : text;
}

[[noreturn]] void end_with(ReplyKind kind, std::string_view message) {
    write_text_reply(kind, message);
    ::_exit(0);
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
    using namespace grader;
    if (argc < 2) return 2;
    const bool has_tests = argc > 2 && std::string_view(argv[1]) == "tests";
    const bool is_program = has_tests || std::string_view(argv[1]) == "program";
    std::vector<std::string> words(argv + (has_tests ? 2 : 1), argv + argc);
    words[0] = "solution";
    const bool fits = has_tests || static_data_fits();
    const std::string list = has_tests ? artifact_text() : "";
    std::string path = "/proc/self/fd/" + std::to_string(artifact_fd);
    for (const int fd : {artifact_fd, server_fd}) ::fcntl(fd, F_SETFD, FD_CLOEXEC);
    if (is_program) ::fcntl(request_fd, F_SETFD, FD_CLOEXEC);
    write_text_reply(ReplyKind::ready, "");

    const uint64_t exec_key = grader_serve_forks();
    if (is_program) {
        const std::string request = read_request();
        if (request.empty()) end_with(ReplyKind::ready, "");
        add_words(words, request);
    }
    if (has_tests) {
        if (words.back() == "list") end_with(ReplyKind::answer, list);
        path = argv[2] + ("/" + words.back().substr(0, words.back().find(' ')));
        if (::access(path.c_str(), F_OK) != 0) end_with(ReplyKind::error, "there is no such test");
    }
    if (!fits) end_with(ReplyKind::out_of_memory, "its static data does not fit in memory");
    std::vector<char*> arguments(words.size() + 1);
    for (size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
    ::syscall(SYS_execve, path.c_str(), arguments.data(), environ, exec_key);
    exit_if_file_is_no_program(path.c_str());
    notify_failed_and_exit(server_fd, "execute the program");
}
