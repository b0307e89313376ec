#include "check/relay.hpp"

#include <sys/ioctl.h>

#include <array>
#include <cerrno>

#include "launch/runner.hpp"

namespace grader {

void Transcript::add(char speaker, std::string_view bytes) {
    // A little more than is kept, by which a cut shows.
    for (size_t at = 0; at < bytes.size() && text_.size() <= max_kept_bytes; ++at) {
        const bool is_mid_line = !text_.empty() && text_.back() != '\n';
        if (is_mid_line && speaker != speaker_) text_ += '\n';
        if (!is_mid_line || speaker != speaker_) text_ += {speaker, ' '};
        speaker_ = speaker;
        text_ += bytes[at];
    }
}

Relay::Relay(char speaker, Transcript& transcript) : speaker_(speaker), transcript_(transcript) {
    set_nonblocking(from_.read.get());
    set_nonblocking(to_.write.get());
}

void Relay::on_ends_taken() {
    from_.write.reset();
    to_.read.reset();
}

pollfd Relay::awaited() const {
    return pending_.empty() ? pollfd{from_.read.get(), POLLIN, 0}
                            : pollfd{to_.write.get(), POLLOUT, 0};
}

bool Relay::carry(Party /*speaker*/, Party listener) {
    const bool has_listener = listener.has_value();
    const bool wants_more = pending_.empty();
    if (wants_more) {
        std::array<char, 64 * kibibyte> chunk;
        const ssize_t count = from_.read ? ::read(from_.read.get(), chunk.data(), chunk.size()) : 0;
        if (count == 0) from_.read.reset();
        if (count <= 0) return false;
        pending_.assign(chunk.data(), static_cast<size_t>(count));
        transcript_.add(speaker_, pending_);
    }
    const ssize_t written =
        has_listener ? ::write(to_.write.get(), pending_.data(), pending_.size()) : -1;
    if (written >= 0) {
        pending_.erase(0, static_cast<size_t>(written));
        is_full_ = !pending_.empty();
    } else if (has_listener && errno == EAGAIN) {
        is_full_ = true;
    } else if (!has_listener || errno != EINTR) {
        pending_.clear();
    }
    return wants_more && has_listener;
}

bool Relay::has_unheard_bytes() const {
    int unread = 0;
    ::ioctl(to_.write.get(), FIONREAD, &unread);
    return unread > 0;
}

}  // namespace grader
