// Linked into every whole program in C and C++, to keep what it printed and to say where it
// crashed. The program's own globals may be named `write` or `alarm`, so this calls the C library
// only by names that they will not take, and needs no C++ library.

#include <fcntl.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "launch/inside/notes/refusals.hpp"
#include "launch/inside/protocol.hpp"
#include "launch/inside/thread_stacks.hpp"
#include "runtimes/native/inside/fatal_signals.hpp"
#include "value/wire_format.hpp"

extern "C" off_t seek_in(int, off_t, int) __asm__("__lseek");
extern "C" pid_t own_id() __asm__("__getpid");
// Null in a program that does not use them.
extern "C" __attribute__((weak)) void* cout_object __asm__("_ZSt4cout");
extern "C" __attribute__((weak)) void flush_ostream(void*) __asm__("_ZNSo5flushEv");
extern "C" __attribute__((weak)) void* set_new_handler(void (*)()) __asm__(
    "_ZSt15set_new_handlerPFvvE");

namespace grader {
namespace {

pid_t first_process = 0;

class CrashReply {
public:
    CrashReply(ReplyKind kind, std::string_view message) {
        put(kind);
        size_ += sizeof(uint8_t) + sizeof(int64_t);
        put(wire::array);
        put(uint32_t{1 + max_frames});
        put(wire::string);
        put(static_cast<uint32_t>(message.size()));
        for (const char letter : message) put(letter);
        _Unwind_Backtrace(visit_frame, this);
        while (frames_ < max_frames) put_address(0);
    }

    void send() {
        const auto payload = static_cast<uint32_t>(size_ - sizeof(uint32_t));
        std::memcpy(bytes_.data(), &payload, sizeof payload);
        write_bytes(reply_fd, bytes_.data(), size_);
    }

private:
    static constexpr uint32_t max_frames = 32;
    std::array<char, 512> bytes_{};
    size_t size_ = sizeof(uint32_t);
    uint32_t frames_ = 0;

    template <class Number>
    void put(Number number) {
        std::memcpy(bytes_.data() + size_, &number, sizeof number);
        size_ += sizeof number;
    }

    void put_address(uint64_t address) {
        put(wire::integer);
        put(address);
        ++frames_;
    }

    static _Unwind_Reason_Code visit_frame(_Unwind_Context* frame, void* context) {
        auto& reply = *static_cast<CrashReply*>(context);
        int is_exact = 0;
        const uint64_t address = _Unwind_GetIPInfo(frame, &is_exact);
        // A return address lies just past its call.
        reply.put_address(is_exact != 0 ? address : address - 1);
        return reply.frames_ < max_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
    }
};

void flush_printed_text() {
    // An interactor must not hear what the program never flushed.
    if (seek_in(STDOUT_FILENO, 0, SEEK_CUR) < 0) return;
    ::fflush_unlocked(stdout);
    if (&cout_object == nullptr || flush_ostream == nullptr) return;
    // Until its constructor has run, it has no table of virtual functions.
    if (cout_object != nullptr) flush_ostream(&cout_object);
}

void on_fatal_signal(int signal, siginfo_t* details, void* /*context*/) {
    // How a child ends is its parent's business, as in a death test.
    if (own_id() != first_process) {
        ::pthread_kill(::pthread_self(), signal);
        return;
    }
    const bool overflowed = FatalSignals::is_stack_overflow(signal, *details);
    if (signal != SIGXCPU) {
        // A C program that ignores a refused allocation crashes on the null pointer straight away.
        const ReplyKind kind = errno == ENOMEM ? ReplyKind::out_of_memory : ReplyKind::error;
        CrashReply(kind, overflowed ? "stack overflow" : "").send();
    }
    flush_printed_text();
    ::pthread_kill(::pthread_self(), signal);
}

__attribute__((constructor(101))) void prepare_program() {
    // Enough for the habit of recursing in a new thread, which counts on inheriting the limit.
    set_default_thread_stack(size_t{128} << 20U);
    // A program that another has executed finds the descriptor closed.
    if (control_file(reply_fd, F_SETFD, FD_CLOEXEC) == 0) first_process = own_id();
    FatalSignals::handle_with(on_fatal_signal);
    // A shared C++ library calls a malloc that is not wrapped.
    if (set_new_handler != nullptr) {
        set_new_handler([] {
            send_note(NoteKind::refused_memory);
            set_new_handler(nullptr);
        });
    }
    // To size its own buffers, the C library would call fstat, which waits for the warden.
    static std::array<std::array<char, 4096>, 2> buffers;
    const bool is_unbuffered = ::secure_getenv("GRADER_UNBUFFERED") != nullptr;
    ::setvbuf(stdin, buffers[0].data(), _IOFBF, buffers[0].size());
    ::setvbuf(stdout, buffers[1].data(), is_unbuffered ? _IONBF : _IOFBF, buffers[1].size());
}

}  // namespace
}  // namespace grader
