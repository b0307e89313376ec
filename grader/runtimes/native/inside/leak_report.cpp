#include "runtimes/native/inside/leak_report.hpp"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "launch/inside/protocol.hpp"
#include "value/wire_format.hpp"

// AddressSanitizer's public interface. A child process without it also loads this library.
extern "C" __attribute__((weak, visibility("default"))) size_t read_allocation_stack(
    const void* block, void** stack, size_t size, int* thread) __asm__("__asan_get_alloc_stack");
extern "C" __attribute__((weak, visibility("default"))) void describe_code(
    void* address, const char* format, char* text, size_t size) __asm__("__sanitizer_symbolize_pc");

namespace grader {
namespace {

bool is_graders_own(std::string_view frame) {
    for (const std::string_view mark : {"__wrap_", "grader_", "grader::", "grader-runner"}) {
        if (frame.find(mark) != std::string_view::npos) return true;
    }
    return false;
}

void print_stack(const AllocationStack& stack) {
    // The first is the allocator's.
    for (size_t index = 1; index < stack.size() && stack[index] != nullptr; ++index) {
        // A text for each inlined function, each with its zero byte.
        std::array<char, 2048> frames{};
        describe_code(stack[index], "%F %L", frames.data(), frames.size() - 2);
        for (std::string_view frame = frames.data(); !frame.empty(); frame = frame.end() + 1) {
            if (!is_graders_own(frame)) ::dprintf(STDERR_FILENO, "    %s\n", frame.data());
            if (frame.starts_with("in main ")) return;
        }
    }
}

Dl_info library_at(const void* code) {
    Dl_info library{.dli_fname = "", .dli_fbase = {}, .dli_sname = {}, .dli_saddr = {}};
    ::dladdr(code, &library);
    return library;
}

/// Clang's library would start a tool for that.
bool can_name_lines() {
    const std::string_view name = library_at(std::bit_cast<void*>(&describe_code)).dli_fname;
    return name.find("libclang_rt") == std::string_view::npos;
}

/// As a crash does, so that the judge finds the lines.
void reply_with(const AllocationStack& stack) {
    constexpr uint32_t frames = std::tuple_size_v<AllocationStack>;
    struct __attribute__((packed)) Offset {
        char tag;
        uint64_t value;
    };
    struct __attribute__((packed)) {
        uint32_t size = 0;
        ReplyKind kind = ReplyKind::error;
        uint8_t is_reusable = 0;
        int64_t call_ns = 0;
        char array_tag = wire::array;
        uint32_t items = 1 + frames;
        char message_tag = wire::string;
        uint32_t message_size = 0;
        std::array<Offset, frames> offsets{};
    } reply;
    reply.size = sizeof reply - sizeof reply.size;
    for (size_t index = 0; index < frames; ++index) {
        // A whole program lies at a fixed address, and a plugin is loaded through /proc.
        const Dl_info library = library_at(stack[index]);
        const bool is_plugin = std::string_view(library.dli_fname).starts_with("/proc/");
        reply.offsets[index].tag = wire::integer;
        reply.offsets[index].value = std::bit_cast<uint64_t>(stack[index]) -
                                     (is_plugin ? std::bit_cast<uint64_t>(library.dli_fbase) : 0);
    }
    ::syscall(SYS_write, reply_fd, &reply, sizeof reply);
    // The handler would reply again.
    const std::array<uint64_t, 4> default_action{};
    ::syscall(SYS_rt_sigaction, SIGABRT, &default_action, nullptr, sizeof(uint64_t));
    std::fflush(stdout);
}

const char* plural(size_t count) {
    return count == 1 ? "" : "s";
}

}  // namespace

AllocationStack allocation_stack_of(const void* block) {
    AllocationStack stack{};
    int thread = 0;
    read_allocation_stack(block, stack.data(), stack.size(), &thread);
    return stack;
}

void LeakReport::add(const AllocationStack& stack, size_t bytes) {
    all_ = {{}, all_.bytes + bytes, all_.blocks + 1};
    for (Place& place : places_) {
        if (place.blocks > 0 && place.stack != stack) continue;
        place = {stack, place.bytes + bytes, place.blocks + 1};
        return;
    }
}

void LeakReport::end_process() const {
    ::dprintf(STDERR_FILENO, "ERROR: memory leak: it lost %zu byte%s in %zu block%s, never freed\n",
              all_.bytes, plural(all_.bytes), all_.blocks, plural(all_.blocks));
    for (const Place& place : places_) {
        if (place.blocks == 0 || !can_name_lines()) break;
        ::dprintf(STDERR_FILENO, "%zu byte%s in %zu block%s, allocated\n", place.bytes,
                  plural(place.bytes), place.blocks, plural(place.blocks));
        print_stack(place.stack);
    }
    if (!can_name_lines()) reply_with(places_[0].stack);
    errno = 0;
    std::abort();
}

}  // namespace grader
