#include "launch/inside/frames.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "launch/inside/notes/refusals.hpp"
#include "value/wire_format.hpp"

namespace grader {
namespace {

/// The process that took the request. Its children do not reply.
pid_t asked_process = 0;

void read_exactly(void* target, size_t size) {
    for (auto* bytes = static_cast<char*>(target); size > 0;) {
        const ssize_t count = TEMP_FAILURE_RETRY(::read(request_fd, bytes, size));
        if (count <= 0) ::_exit(1);
        bytes += count;
        size -= static_cast<size_t>(count);
    }
}

}  // namespace

std::string read_request() {
    asked_process = ::getpid();
    uint32_t size = 0;
    read_exactly(&size, sizeof size);
    std::string request(size, '\0');
    read_exactly(request.data(), size);
    return request;
}

void write_reply(ReplyKind kind, std::string_view encoded_value,
                 std::chrono::nanoseconds call_time) {
    if (asked_process != 0 && asked_process != ::getpid()) return;
    struct __attribute__((packed)) {
        uint32_t size;
        ReplyKind kind;
        uint8_t is_reusable;
        int64_t call_ns;
    } header{0, kind, 1, call_time.count()};
    header.size = static_cast<uint32_t>(sizeof header - sizeof header.size + encoded_value.size());

    std::array<iovec, 2> parts{{{&header, sizeof header},
                                {const_cast<char*>(encoded_value.data()), encoded_value.size()}}};
    while (parts[1].iov_len > 0) {
        const ssize_t count = TEMP_FAILURE_RETRY(::writev(reply_fd, parts.data(), parts.size()));
        if (count < 0) return;
        auto written = static_cast<size_t>(count);
        for (iovec& part : parts) {
            const size_t taken = std::min(written, part.iov_len);
            part = {static_cast<char*>(part.iov_base) + taken, part.iov_len - taken};
            written -= taken;
        }
    }
}

void write_text_reply(ReplyKind kind, std::string_view text) {
    if (kind == ReplyKind::out_of_memory) send_note(NoteKind::refused_memory);
    std::string value;
    wire::put_text(value, wire::string, text);
    write_reply(kind, value, {});
}

}  // namespace grader
