#include "runner/native/host.hpp"

#include <unistd.h>

#include <cstdlib>

#include "runner/native/finish.hpp"
#include "runner/native/frames.hpp"
#include "value/wire_format.hpp"

namespace grader {
namespace {

using Clock = std::chrono::steady_clock;

/// A process makes one call, so the C callbacks need no context.
struct {
    std::string_view unread;
    std::string answer;
    Clock::time_point entered;
    Clock::duration time_inside{};
} call;

[[noreturn]] void fail(const char* message) {
    finish_with(ReplyKind::error, message);
}

template <class Number>
Number read_number(wire::Tag expected) {
    char tag = 0;
    Number number{};
    if (!wire::take(call.unread, tag) || tag != expected || !wire::take(call.unread, number)) {
        fail("the plugin read an argument that its signature does not have");
    }
    return number;
}

double read_real() {
    if (call.unread.starts_with(wire::integer)) {
        return static_cast<double>(read_number<int64_t>(wire::integer));
    }
    return read_number<double>(wire::real);
}

const char* read_text(unsigned long* size) {
    *size = read_number<uint32_t>(wire::string);
    const char* text = call.unread.data();
    call.unread.remove_prefix(*size);
    return text;
}

void* allocate(unsigned long size) {
    void* memory = std::calloc(1, size + 1);
    if (memory == nullptr) finish_with(ReplyKind::out_of_memory, "no room for the arguments");
    return memory;
}

const grader_host host{
    .read_integer = []() -> long long { return read_number<int64_t>(wire::integer); },
    .read_real = read_real,
    .read_bool = []() -> int { return read_number<uint8_t>(wire::boolean); },
    .read_text = read_text,
    .read_length = []() -> unsigned long { return read_number<uint32_t>(wire::array); },
    .enter = [] { call.entered = Clock::now(); },
    .leave = [] { call.time_inside = Clock::now() - call.entered; },
    .write_integer = [](long long value) { wire::put_tagged(call.answer, wire::integer, value); },
    .write_real = [](double value) { wire::put_tagged(call.answer, wire::real, value); },
    .write_bool = [](int value) { wire::put_tagged(call.answer, wire::boolean, value != 0); },
    .write_text =
        [](const char* text, unsigned long size) {
            wire::put_text(call.answer, wire::string, {text, size});
        },
    .write_length =
        [](unsigned long length) {
            wire::put_tagged(call.answer, wire::array, static_cast<uint32_t>(length));
        },
    .write_other = [](const char* text) { wire::put_text(call.answer, wire::foreign, text); },
    .allocate = allocate,
    .fail = fail,
};

}  // namespace

void call_plugin(const grader_plugin_info& plugin, std::string_view arguments) {
    call.unread = arguments;
    host.read_length();
    host.enter();  // The first reading of the clock faults its pages in.
    plugin.call(&host);
    if (call.answer.empty()) fail("the plugin wrote no answer");
    flush_printed_text();
    write_reply(ReplyKind::answer, call.answer, call.time_inside);
    ::_exit(0);
}

}  // namespace grader
