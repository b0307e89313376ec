#include "sandbox/sandbox.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <spdlog/spdlog.h>
#include <sys/random.h>

#include <algorithm>

#include "os/error.hpp"
#include "os/lists.hpp"
#include "os/machine.hpp"
#include "os/subprocess.hpp"
#include "sandbox/inside/plan.hpp"
#include "sandbox/layers.hpp"
#include "sandbox/process_template.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::vector<std::string> environment_of(const Command& command,
                                        const InheritedLibraries& inherited) {
    std::vector<std::string> environment = command.environment;
    for (const std::string usual : {"LC_ALL=C.UTF-8", "HOME=/nonexistent"}) {
        const auto sets_it = [&](const std::string& own) {
            return own.starts_with(usual.substr(0, usual.find('=') + 1));
        };
        if (std::ranges::none_of(environment, sets_it)) environment.push_back(usual);
    }
    std::vector<std::string> folders(command.library_folders.begin(),
                                     command.library_folders.end());
    folders.insert(folders.end(), inherited.folders.begin(), inherited.folders.end());
    if (!folders.empty()) environment.push_back("LD_LIBRARY_PATH=" + join(folders, ":"));
    // By name, because LD_PRELOAD would split a path at its spaces.
    if (!command.preloaded.empty())
        environment.push_back("LD_PRELOAD=" + join(command.preloaded, ":"));
    return environment;
}

/// In the form that a template's copy reads, without the arguments that the template has.
std::string words_of(const Command& command, const InheritedLibraries& inherited) {
    const auto arguments =
        std::span(command.arguments)
            .subspan(command.common_start ? command.common_start->arguments.size() : 0);
    std::string words = std::to_string(arguments.size()) + '\0';
    for (const std::string& argument : arguments) words += argument + '\0';
    for (const std::string& variable : environment_of(command, inherited)) words += variable + '\0';
    return words;
}

/// The judge's end of a warden's socket, and the warden's, where its plan waits for it.
SocketPair socket_with(const Plan& plan, const std::vector<int>& handed) {
    SocketPair sockets = make_socket_pair();
    if (!send_message(sockets.ours.get(), &plan, sizeof plan, handed))
        throw_errno("cannot instruct the sandbox");
    return sockets;
}

/// In a session of its own, the warden outlives a signal to the judge's process group.
pid_t spawn_warden(const fs::path& warden, const Command& command,
                   std::vector<std::string> environment, int socket) {
    std::vector<std::string> arguments{warden.string()};
    append(arguments, command.arguments);
    for (std::string& variable : environment) variable.insert(0, 1, environment_mark);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, socket, warden_socket);
    // Whoever waits for the end of the judge's output must not wait for a warden too.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    pid_t pid = 0;
    const int error = spawn_detached(pid, arguments, to_c_array(environment).data(), actions);
    if (error != 0) throw_errno("cannot start " + warden.string(), error);
    return pid;
}

/// Nothing can raise an inherited hard limit, and under one a right solution may fail.
void check_inherited_limits(const Command& command, FileGuard guard) {
    const rlim_t fewest_files = guard == FileGuard::broker ? broker_socket + 1 : 64;
    if (hard_limit(RLIMIT_NOFILE) < fewest_files) {
        throw JudgeError(
            fmt::format("the sandbox needs {} open files; raise ulimit -Hn", fewest_files));
    }
    if (hard_limit(RLIMIT_FSIZE) < command.file_bytes) {
        throw JudgeError(fmt::format("the sandbox needs files of {} MiB; raise ulimit -Hf",
                                     command.file_bytes / mebibyte + 1));
    }
    static std::once_flag warned_of_stack;
    static std::once_flag warned_of_memory;
    if (const rlim_t stack = hard_limit(RLIMIT_STACK); stack < command.stack_bytes) {
        std::call_once(warned_of_stack, [&] {
            spdlog::warn(
                "the inherited hard limit on the stack (ulimit -Hs) is {} MiB, below the {} MiB "
                "that solutions are due: deep recursion may crash",
                stack / mebibyte, command.stack_bytes / mebibyte);
        });
    }
    if (std::min(hard_limit(RLIMIT_AS), hard_limit(RLIMIT_DATA)) <
        command.address_space_bytes.value_or(RLIM_INFINITY)) {
        std::call_once(warned_of_memory, [] {
            spdlog::warn(
                "an inherited hard limit on memory (ulimit -Hv or -Hd) may make a solution MLE for "
                "memory that it only reserves");
        });
    }
}

}  // namespace

Sandbox::Sandbox(fs::path warden, SandboxMode mode, const std::vector<fs::path>& secrets)
    : warden_(std::move(warden)) {
    for (const Layer& layer : probe_layers()) {
        if (layer.fault.empty()) {
            layers_.push_back(layer.name);
            listens_ = listens_ || layer.has_listener;
            can_trace_ = can_trace_ || layer.allows_tracing;
        } else if (mode == SandboxMode::best_effort) {
            spdlog::warn("the sandbox runs without {}: {}", layer.name, layer.fault);
        } else {
            throw JudgeError(fmt::format(
                "the sandbox lacks {}: {}\nTo judge code that you trust without it, pass "
                "--sandbox best-effort.",
                layer.name, layer.fault));
        }
    }
    if (::access("/proc/self/stat", R_OK) != 0) throw_errno("the sandbox needs /proc to measure");
    for (const fs::path& secret : secrets) {
        std::error_code unreachable;
        const fs::path real = fs::weakly_canonical(fs::absolute(secret), unreachable);
        if (!unreachable) secrets_.push_back(real.has_filename() ? real : real.parent_path());
    }
    std::sort(secrets_.begin(), secrets_.end());
    if (has("landlock")) guard_ = FileGuard::landlock;
    if (has("broker")) guard_ = FileGuard::broker;
    inherited_libraries_ = find_inherited_libraries(secrets_);
    if (::getentropy(&exec_key_, sizeof exec_key_) != 0) throw_errno("cannot get random bytes");
}

const std::vector<sock_filter>& Sandbox::filter_for(const FilterOptions& options) const {
    const std::lock_guard lock(filters_mutex_);
    std::vector<sock_filter>& filter = filters_[options];
    if (filter.empty() && has("seccomp")) filter = build_syscall_filter(options);
    return filter;
}

void Sandbox::log_refusals(const fs::path& log) {
    refusal_log_ = log;
    guard_ = FileGuard::broker;
    listens_ = false;
    std::erase(layers_, "landlock");
}

bool Sandbox::has(std::string_view layer) const {
    return std::find(layers_.begin(), layers_.end(), layer) != layers_.end();
}

FileGuard Sandbox::guard_for(const SandboxProfile& profile) const {
    const bool is_tree = profile.children == Children::tree;
    const FileGuard guard =
        can_trace_ && (is_tree || !profile.temporary.empty()) ? FileGuard::broker : guard_;
    if (is_tree && guard != FileGuard::broker)
        throw JudgeError(
            "limits.processes cannot be kept on this host: it needs seccomp, and that a process "
            "may "
            "trace its own children (kernel.yama.ptrace_scope at most 1, and no strace -f)");
    return guard;
}

Plan Sandbox::plan_for(const Command& command, uint64_t exec_key) const {
    const SandboxProfile& profile = command.profile;
    const FileGuard guard = guard_for(profile);
    if (profile.children == Children::tree) exec_key = 0;  // The broker decides each execve.
    Plan plan{.guard = guard,
              .has_landlock = guard_ == FileGuard::landlock,
              .listens = listens_ && guard != FileGuard::broker,
              .notes_descriptor = command.process_note.descriptor,
              .process_note = command.process_note.mark,
              .starts_tools = profile.children == Children::tools,
              .max_processes = profile.max_processes,
              .max_shared_bytes = profile.max_shared_bytes,
              .seal = profile.children == Children::none,
              .is_submitted_file = command.is_submitted_file,
              .passes_closed_folders = guard_ != FileGuard::none,
              .stack_bytes = command.stack_bytes,
              .address_space_bytes = command.address_space_bytes.value_or(RLIM_INFINITY),
              .data_bytes = command.data_bytes.value_or(RLIM_INFINITY),
              .file_bytes = command.file_bytes,
              .exec_key = exec_key};
    if (command.cpu_time) plan.cpu_seconds = static_cast<rlim_t>(command.cpu_time->count());
    const std::string folder = command.working_folder.string();
    folder.copy(plan.folder.data(), plan.folder.size() - 1);
    refusal_log_.native().copy(plan.refusal_log.data(), plan.refusal_log.size() - 1);
    const bool has_temporary = !profile.temporary.empty();
    const std::vector<sock_filter>& filter =
        filter_for({profile.children, guard, exec_key, has_temporary || !profile.scratch.empty(),
                    plan.listens, has_temporary && guard == FileGuard::broker});
    if (filter.size() > plan.filter.size()) throw JudgeError("the seccomp filter is too long");
    std::copy(filter.begin(), filter.end(), plan.filter.begin());
    plan.filter_size = static_cast<uint16_t>(filter.size());
    return plan;
}

std::unique_ptr<Process> Sandbox::execute(const Command& command, const Plan& plan,
                                          const std::vector<int>& handed) const {
    SocketPair sockets = socket_with(plan, handed);
    const pid_t warden = spawn_warden(
        warden_, command, environment_of(command, inherited_libraries_), sockets.theirs.get());
    return std::make_unique<Process>(warden, std::move(sockets.ours));
}

const ProcessTemplate& Sandbox::template_for(const Command& command,
                                             const std::vector<int>& descriptors) const {
    // The room for the stack is fixed as a program is executed.
    std::string key = words_of(*command.common_start, {}) + std::to_string(command.stack_bytes);
    std::array<bool, 3> pipes{};
    for (size_t index = 0; index < pipes.size(); ++index) {
        pipes[index] = ::lseek(descriptors.at(index), 0, SEEK_CUR) < 0;
        key += pipes[index] ? 'p' : 'f';
    }
    const auto start = [this, common = command.common_start, pipes,
                        plan = Plan{.passes_closed_folders = guard_ != FileGuard::none,
                                    .stack_bytes = command.stack_bytes,
                                    .file_bytes = RLIM_INFINITY,
                                    .folder = {'/'}}] {
        Command serving = *common;
        serving.environment.emplace_back("GRADER_TEMPLATE=1");
        auto started = std::make_shared<ProcessTemplate>(pipes);
        started->await(execute(serving, plan, started->descriptors()), warden_);
        return started;
    };
    std::unique_lock lock(templates_mutex_);
    auto& lazy = templates_.try_emplace(key, start).first->second;
    lock.unlock();
    return *lazy.get();
}

std::unique_ptr<Process> Sandbox::fork(const Command& command,
                                       const std::vector<int>& handed) const {
    const ProcessTemplate& source = template_for(command, handed);
    const Plan plan = plan_for(command, 0);
    SocketPair sockets = socket_with(plan, handed);
    if (!source.fork(plan, sockets.theirs.get(), words_of(command, inherited_libraries_), handed))
        return nullptr;
    return std::make_unique<Process>(0, std::move(sockets.ours));
}

std::unique_ptr<Process> Sandbox::start(const Command& command,
                                        std::vector<int> descriptors) const {
    check_inherited_limits(command, guard_for(command.profile));
    std::vector<Fd> rules;
    if (guard_ != FileGuard::none) {
        SandboxProfile profile = command.profile;
        profile.readable.emplace_back(command.arguments.at(0));
        append(profile.readable, inherited_libraries_.files);
        // Without its locale, a JVM takes paths for ASCII. Without both devices, it spends seconds
        // on making a seed.
        if (profile.children != Children::tools)
            append(profile.readable, {"/dev/random", "/dev/urandom", "/usr/lib/locale",
                                      "/usr/share/zoneinfo", "/etc/timezone"});
        rules = build_file_rules(guard_ == FileGuard::landlock, profile, secrets_);
        for (const Fd& file : rules) descriptors.push_back(file.get());
    }
    // Where a template fails, executing the command shows why. A log must show the whole start.
    if (command.common_start && refusal_log_.empty()) {
        if (auto forked = fork(command, descriptors)) return forked;
    }
    return execute(command, plan_for(command, exec_key_), descriptors);
}

}  // namespace grader
