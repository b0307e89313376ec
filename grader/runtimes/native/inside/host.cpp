#include "runtimes/native/inside/host.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "launch/inside/frames.hpp"
#include "runtimes/native/inside/node_table.hpp"

namespace grader {
namespace {

using Clock = std::chrono::steady_clock;

/// A process runs one case, so the C callbacks need no context.
struct {
    Reader request;
    std::string answer;
    std::optional<NodeTable> nodes;
    Clock::time_point entered;
    Clock::duration time_inside{};
} call;

struct {
    /// The class's, and then its methods'. Empty for a function.
    std::vector<std::string> names;
    size_t method_calls = 0;
    size_t position = 0;
    /// Null until the constructor's turn.
    const char* current_name = nullptr;
} sequence;

struct {
    /// Null unless leak_check.cpp is preloaded.
    void (*check)(const void* live_stack) = nullptr;
    /// Arguments and answers, which are the caller's to free, and so no leak of the solution's.
    std::vector<const void*> callers_blocks;
} leaks;

void leave_to_caller(const void* block) {
    if (leaks.check != nullptr) leaks.callers_blocks.push_back(block);
}

[[noreturn]] void fail(const char* message) {
    finish_with(ReplyKind::error, message);
}

const char* read_text(unsigned long* size) {
    *size = 0;
    // Only what the solution itself returned can be null.
    if (call.request.skip_null()) return nullptr;
    const std::string_view text = call.request.text();
    *size = text.size();
    return text.data();
}

void write_length(unsigned long length) {
    wire::put_tagged(call.answer, wire::array, static_cast<uint32_t>(length));
}

void write_ints(const int* items, unsigned long count) {
    leave_to_caller(items);
    wire::put_tagged(call.answer, wire::int32s, static_cast<uint32_t>(count));
    if (count > 0) call.answer.append(reinterpret_cast<const char*>(items), count * sizeof *items);
}

void* allocate(unsigned long size) {
    void* memory = std::calloc(1, size + 1);
    if (memory == nullptr) finish_with(ReplyKind::out_of_memory, "no room for the arguments");
    leave_to_caller(memory);
    return memory;
}

NodeTable& node_table() {
    if (!call.nodes) fail("the plugin used a node, and the suite has none");
    return *call.nodes;
}

long next_call() {
    if (sequence.position == sequence.method_calls) return -1;
    if (call.nodes) call.nodes->forget_written();
    call.request.length();
    const int64_t method = call.request.integer();
    ++sequence.position;
    sequence.current_name = sequence.names.at(static_cast<size_t>(method) + 1).c_str();
    return method;
}

const grader_host host{
    .read_integer = []() -> long long { return call.request.integer(); },
    .read_real = [] { return call.request.real(); },
    .read_bool = [] { return call.request.boolean() ? 1 : 0; },
    .read_text = read_text,
    .read_length = []() -> unsigned long { return call.request.length(); },
    .enter = [] { call.entered = Clock::now(); },
    .leave = [] { call.time_inside += Clock::now() - call.entered; },
    .write_integer = [](long long value) { wire::put_tagged(call.answer, wire::integer, value); },
    .write_real = [](double value) { wire::put_tagged(call.answer, wire::real, value); },
    .write_bool = [](int value) { wire::put_tagged(call.answer, wire::boolean, value != 0); },
    .write_text =
        [](const char* text, unsigned long size) {
            leave_to_caller(text);
            wire::put_text(call.answer, wire::string, {text, size});
        },
    .write_length = write_length,
    .write_other = [](const char* text) { wire::put_text(call.answer, wire::foreign, text); },
    .allocate = allocate,
    .fail = fail,
    .read_ints = [](int* items, unsigned long count) { call.request.ints(items, count); },
    .write_ints = write_ints,
    .write_null = [] { call.answer += static_cast<char>(wire::null); },
    .read_node =
        [](const grader_node_class* node_class) { return node_table().read_link(*node_class); },
    .write_node =
        [](const grader_node_class* node_class, const void* node) {
            leave_to_caller(node);
            node_table().write_link(*node_class, node);
        },
    .next_call = next_call,
};

/// Takes all that stands before the first argument, and writes all that stands before the first
/// answer.
void open_request_and_reply() {
    size_t elements = call.request.length();
    if (call.nodes) {
        call.nodes->read_table();
        --elements;
        write_length(2);
    }
    if (sequence.names.empty()) return;
    sequence.method_calls = elements - 1;
    sequence.current_name = sequence.names[0].c_str();
    call.request.length();
    write_length(sequence.method_calls);
}

}  // namespace

void prepare_host(const char* name) {
    leaks.check =
        reinterpret_cast<decltype(leaks.check)>(::dlsym(RTLD_DEFAULT, "grader_check_leaks"));
    if (::secure_getenv("GRADER_NODES") != nullptr) call.nodes.emplace(call.request, call.answer);
    const char* methods = ::secure_getenv("GRADER_METHODS");
    if (methods == nullptr) return;
    sequence.names.emplace_back(name);
    for (std::string_view rest = methods; !rest.empty();) {
        sequence.names.emplace_back(rest.substr(0, rest.find(' ')));
        rest.remove_prefix(std::min(rest.find(';'), rest.size() - 1) + 1);
    }
}

void call_plugin(const grader_plugin_info& plugin, std::string_view arguments) {
    call.request = Reader(arguments);
    open_request_and_reply();
    host.enter();  // The first reading of the clock faults its pages in.
    plugin.call(&host);
    if (call.answer.empty()) fail("the plugin wrote no answer");
    if (call.nodes) call.nodes->write_table();
    if (leaks.check != nullptr) leaks.check(__builtin_frame_address(0));
    flush_printed_text();
    write_reply(ReplyKind::answer, call.answer, call.time_inside);
    ::_exit(0);
}

std::string_view describe_current_call(std::span<char> buffer) {
    if (sequence.current_name == nullptr) return {};
    const int size = std::snprintf(buffer.data(), buffer.size(), "call %zu (%s)", sequence.position,
                                   sequence.current_name);
    return {buffer.data(), std::min(static_cast<size_t>(size), buffer.size() - 1)};
}

}  // namespace grader
