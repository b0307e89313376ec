#include "check/direct_pipe.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <array>

#include "os/file.hpp"
#include "sandbox/usage.hpp"

namespace grader {

DirectPipe::DirectPipe() {
    // No less than a relay and its two pipes hold, so that no program blocks sooner.
    ::fcntl(pipe_.write.get(), F_SETPIPE_SZ, static_cast<int>(256 * kibibyte));
}

pollfd DirectPipe::awaited() const {
    return {is_dropping_ && !is_exhausted_ ? pipe_.read.get() : -1, POLLIN, 0};
}

bool DirectPipe::carry(Party speaker, Party listener) {
    const auto has_let_go = [&](Party party) {
        return !party || (*party != 0 && has_closed_pipe(*party, pipe_.read.get()));
    };
    is_exhausted_ = is_exhausted_ || has_let_go(speaker);
    is_dropping_ = is_dropping_ || !listener || (is_full() && has_let_go(listener));
    if (is_dropping_) {
        set_nonblocking(pipe_.read.get());
        std::array<char, 64 * kibibyte> chunk;
        if (::read(pipe_.read.get(), chunk.data(), chunk.size()) == 0) is_exhausted_ = true;
    }
    return false;
}

bool DirectPipe::has_unheard_bytes() const {
    int unread = 0;
    ::ioctl(pipe_.read.get(), FIONREAD, &unread);
    return unread > 0;
}

bool DirectPipe::is_full() const {
    pollfd room{pipe_.write.get(), POLLOUT, 0};
    return pipe_.write && ::poll(&room, 1, 0) == 0;
}

}  // namespace grader
