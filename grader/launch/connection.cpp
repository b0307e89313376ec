#include "launch/connection.hpp"

#include <spdlog/spdlog.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include "launch/reply.hpp"
#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr Bounds start_up_bounds{.cpu_time = std::chrono::seconds(30),
                                 .wall_time = std::chrono::seconds(60),
                                 .memory_bytes = 2048 * mebibyte,
                                 .output_bytes = 16 * mebibyte};

}  // namespace

Connection::Connection(const Sandbox& sandbox, const LaunchPlan& plan, const std::string& artifact,
                       int input, int output)
    : way_(plan.way), bounds_(start_up_bounds) {
    Command command = command_to_start(plan);
    command.process_note = {notes_fd, static_cast<char>(NoteKind::refused_process)};
    for (const Fd* ours :
         {&request_.write, &reply_.read, &out_.read, &err_.read, &notes_.read, &notes_.write}) {
        set_nonblocking(ours->get());
    }
    const Fd no_input = sealed_memory_file("");
    const Fd artifact_file = sealed_memory_file(plan.common_arguments ? "" : artifact);
    std::vector<int> descriptors{input >= 0 ? input : no_input.get(),
                                 output >= 0 ? output : out_.write.get(),
                                 err_.write.get(),
                                 request_.read.get(),
                                 reply_.write.get(),
                                 artifact_file.get(),
                                 no_input.get(),
                                 notes_.write.get()};
    SocketPair sockets;
    if (plan.temporary_bytes > 0)
        temporary_ = {command.profile.temporary, {plan.temporary_bytes, max_made_files}};
    const bool is_single_case = way_ == LaunchPlan::Way::single_case;
    if (way_ == LaunchPlan::Way::fork_server || is_single_case) {
        sockets = make_socket_pair();
        server_ = std::move(sockets.ours);
        descriptors[server_fd] = sockets.theirs.get();
        const ServerSettings settings{static_cast<uint32_t>(plan.cpu_backstop.count()),
                                      sandbox.has("landlock"), sandbox.has("seccomp"),
                                      plan.needs_exec_key ? sandbox.exec_key() : 0, is_single_case};
        if (!send_message(server_.get(), &settings, sizeof settings))
            throw_errno("cannot instruct the runner");
        if (is_single_case) std::swap(single_case_, server_);
    }
    spdlog::debug("starting {}", join(command.arguments, " "));
    process_ = sandbox.start(command, descriptors);
}

std::string Connection::make_ready(const LaunchPlan& plan, const std::string& artifact) {
    if (way_ == LaunchPlan::Way::plain_exec) return {};
    const std::string request = first_request(plan, artifact);
    if (!request.empty()) write_request(request);
    const Exchange greeting = collect(process_->program(), true);
    unsent_ = {};
    const auto parsed = parse_reply(greeting.reply.kept);
    if (!parsed || parsed->reply.kind != ReplyKind::ready ||
        greeting.ending.kind != Ending::Kind::alive) {
        if (parse_notes(greeting.notes, {}).is_reading_solution &&
            !was_killed_from_outside(greeting.ending)) {
            throw UnloadableSolution(greeting.ending.breach != Breach::none
                                         ? "loading its code passed a limit on time or memory"
                                         : "its code cannot be loaded: the runtime " +
                                               describe(greeting.ending) +
                                               " while reading it, as very deep nesting may cause");
        }
        throw JudgeError(fmt::format("the runner {} did not start: it {}\n{}{}",
                                     plan.command.arguments[0], describe(greeting.ending),
                                     greeting.out.kept, greeting.err.kept));
    }
    when_ready_ = greeting.ending;
    return parsed->reply.value.get<std::string>();
}

void Connection::write_request(std::string_view request) {
    // The pipe is empty, so the frame's size always fits. The rest is not copied: it may be huge.
    unsent_ = request;
    auto size = static_cast<uint32_t>(unsent_.size());
    const std::array frame{iovec{&size, sizeof size},
                           iovec{const_cast<char*>(unsent_.data()), unsent_.size()}};
    const ssize_t written = ::writev(request_.write.get(), frame.data(), frame.size());
    unsent_.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, sizeof size)) -
                          sizeof size);
}

bool Connection::send(const Invocation& invocation, uint64_t max_resident_bytes) {
    bounds_ = invocation.bounds;
    bounds_.memory_bytes = max_resident_bytes;
    keeps_errors_ = invocation.keeps_errors;
    if (way_ == LaunchPlan::Way::warm_runtime || single_case_)
        cpu_time_before_ = process_->program().cpu_time();
    control_ = invocation.control;
    sent_ = std::chrono::steady_clock::now();
    write_request(invocation.arguments);
    if (!server_) return true;

    const CaseStart start{invocation.input_pipe >= 0};
    const std::array pipes{invocation.input_pipe, invocation.output_pipe};
    return send_message(server_.get(), &start, sizeof start,
                        std::span(pipes).first(start.has_pipes ? 2 : 0));
}

Exchange Connection::await(int output_file) {
    Child forked(server_.get());
    Exchange exchange =
        server_ ? collect(forked, false, output_file)
                : collect(process_->program(), way_ == LaunchPlan::Way::warm_runtime, output_file);
    if (int unread = 0;
        single_case_ && ::ioctl(single_case_.get(), FIONREAD, &unread) == 0 && unread > 0)
        Child(single_case_.get()).read_notice();
    exchange.bytes_when_ready = when_ready_.peak_bytes;
    exchange.ending.wall_time = std::chrono::steady_clock::now() - sent_;
    // A child that died early leaves its request behind, where the next one would find it.
    std::string unread(server_ ? unread_request_bytes() : 0, '\0');
    if (!unread.empty() && ::read(request_.read.get(), unread.data(), unread.size()) < 0) {
        throw_errno("cannot empty the runner's pipe");
    }
    return exchange;
}

bool Connection::is_as_good_as_new(const Ending& ending) {
    // Garbage piles up. Half of the room must be left, so that no case pays for earlier ones.
    const bool has_room = 2 * ending.peak_bytes < bounds_.memory_bytes + when_ready_.peak_bytes;
    return ending.kind == Ending::Kind::alive && ending.breach == Breach::none && has_room &&
           unread_request_bytes() == 0;
}

bool Connection::holds_too_many_files() const {
    // A quarter of what a process may have.
    constexpr size_t max_descriptors = 64;
    const auto descriptors = try_list_folder(fmt::format("/proc/{}/fd", process_->program().pid()));
    uint64_t removed_bytes = 0;
    for (const fs::directory_entry& descriptor : descriptors) {
        struct stat file {};
        if (std::stoi(descriptor.path().filename()) > notes_fd &&
            ::stat(descriptor.path().c_str(), &file) == 0 && file.st_nlink == 0)
            removed_bytes += static_cast<uint64_t>(file.st_size);
    }
    return descriptors.size() > max_descriptors || removed_bytes > mebibyte;
}

bool Connection::close_leftover_files() {
    if (!holds_too_many_files()) return true;
    return send({{}, start_up_bounds}, bounds_.memory_bytes) &&
           is_as_good_as_new(await(-1).ending) && !holds_too_many_files();
}

Exchange Connection::collect(Child& child, bool ends_with_reply, int output_file) {
    Exchange exchange{
        .ending = {},
        .reply = {reply_.read.get(), bounds_.output_bytes, false},
        .out = {out_.read.get(), max_kept_bytes},
        .err = {err_.read.get(), keeps_errors_ ? bounds_.output_bytes : max_kept_bytes}};
    WatchRequest request{.bounds = bounds_,
                         .captures = {&exchange.reply, &exchange.out, &exchange.err},
                         .feed_fd = request_.write.get(),
                         .feed = unsent_,
                         .cpu_time_before = cpu_time_before_,
                         .output_file = output_file,
                         .control = control_,
                         .temporary = temporary_ ? &*temporary_ : nullptr};
    if (ends_with_reply) request.is_done = [&] { return holds_whole_frame(exchange.reply.kept); };
    exchange.ending = watch(child, request);
    std::array<char, 16 * kibibyte> chunk;
    for (ssize_t count = chunk.size(); count == chunk.size() && exchange.notes.size() < mebibyte;) {
        count = ::read(notes_.read.get(), chunk.data(), chunk.size());
        exchange.notes.append(chunk.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
    }
    return exchange;
}

size_t Connection::unread_request_bytes() const {
    int unread = 0;
    ::ioctl(request_.read.get(), FIONREAD, &unread);
    return static_cast<size_t>(unread);
}

}  // namespace grader
