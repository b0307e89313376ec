#include "os/fd.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>

#include "os/error.hpp"

namespace grader {

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot create a pipe");
    return {Fd(ends[0]), Fd(ends[1])};
}

void set_nonblocking(int fd) {
    if (::fcntl(fd, F_SETFL, O_NONBLOCK) != 0) throw_errno("cannot configure a pipe");
}

Fd memory_file() {
    Fd file(::memfd_create("grader", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!file) throw_errno("cannot create a memory file");
    return file;
}

uint64_t size_of_file(int fd) {
    struct stat info {};
    if (::fstat(fd, &info) != 0) throw_errno("cannot measure a file");
    return static_cast<uint64_t>(info.st_size);
}

Fd sealed_memory_file(std::string_view bytes) {
    Fd file = memory_file();
    write_all(file.get(), bytes, "a memory file");
    constexpr int seals = F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE;
    if (::fcntl(file.get(), F_ADD_SEALS, seals) != 0 || ::lseek(file.get(), 0, SEEK_SET) != 0) {
        throw_errno("cannot seal a memory file");
    }
    return file;
}

void write_all(int fd, std::string_view bytes, const std::string& target) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(fd, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd writable{fd, POLLOUT, 0};
            ::poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            throw_errno("cannot write " + target);
        }
    }
}

void reserve_standard_streams() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
}

}  // namespace grader
