// Also linked into whole programs, whose own globals may be named like the C library's functions.
#pragma once

#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdint>

extern "C" int install_handler(int, const struct sigaction*,
                               struct sigaction*) __asm__("__sigaction");

namespace grader {

class FatalSignals {
public:
    using Handler = void (*)(int signal, siginfo_t* details, void* context);

    /// `handler` runs once, on a stack of its own. Call it from near the top of the main stack.
    static void handle_with(Handler handler) {
        rlimit stack{};
        ::getrlimit(RLIMIT_STACK, &stack);
        stack_bytes = stack.rlim_cur;
        stack_top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));

        static std::array<char, size_t{64} * 1024> handler_stack;
        const stack_t alternate{handler_stack.data(), 0, handler_stack.size()};
        ::sigaltstack(&alternate, nullptr);
        struct sigaction action {};
        action.sa_sigaction = handler;
        action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
        for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU})
            install_handler(signal, &action, nullptr);
    }

    static bool is_stack_overflow(int signal, const siginfo_t& details) {
        const uintptr_t depth = stack_top - reinterpret_cast<uintptr_t>(details.si_addr);
        return signal == SIGSEGV && depth > stack_bytes / 2 && depth < stack_bytes * 2;
    }

private:
    static inline uintptr_t stack_top = 0;
    static inline uintptr_t stack_bytes = 0;
};

}  // namespace grader
