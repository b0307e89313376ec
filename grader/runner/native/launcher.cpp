// The runner for whole programs in C and C++. It forks for each case, and the sealed child executes
// the program. As a real executable, that may replace malloc or operator new, which a library that
// is loaded into a runner could not.

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "runner/fork_server.hpp"
#include "runner/native/frames.hpp"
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

std::vector<std::string> words_of(std::string_view request) {
    std::vector<std::string> words{"solution"};
    char tag = 0;
    uint32_t size = 0;
    wire::take(request, tag);
    wire::take(request, size);
    while (wire::take(request, tag) && wire::take(request, size)) {
        words.emplace_back(request.substr(0, size));
        request.remove_prefix(size);
    }
    return words;
}

[[noreturn]] void end_with(ReplyKind kind, std::string_view message) {
    write_text_reply(kind, message);
    ::_exit(0);
}

}  // namespace
}  // namespace grader

int main() {
    using namespace grader;
    const bool fits = static_data_fits();
    const std::string path = "/proc/self/fd/" + std::to_string(artifact_fd);
    for (const int fd : {request_fd, artifact_fd, server_fd}) ::fcntl(fd, F_SETFD, FD_CLOEXEC);
    write_text_reply(ReplyKind::ready, "");

    const uint64_t exec_key = grader_serve_forks();
    const std::string request = read_request();
    if (request.empty()) end_with(ReplyKind::ready, "");
    if (!fits) end_with(ReplyKind::out_of_memory, "its static data does not fit in memory");
    std::vector<std::string> words = words_of(request);
    std::vector<char*> arguments(words.size() + 1);
    for (size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
    ::syscall(SYS_execve, path.c_str(), arguments.data(), environ, exec_key);
    notify_failed_and_exit(server_fd, "execute the program");
}
