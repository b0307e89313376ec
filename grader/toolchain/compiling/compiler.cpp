#include "toolchain/compiling/compiler.hpp"

#include <spdlog/spdlog.h>

#include <csignal>
#include "os/error.hpp"
#include "os/folder_tree.hpp"
#include "text/display.hpp"
#include "text/excerpt.hpp"
#include "text/strings.hpp"
#include "toolchain/compile_cache.hpp"
#include "toolchain/compiling/machine_faults.hpp"

namespace grader {
namespace {

/// Large enough for a precompiled header.
constexpr uint64_t max_compiler_file_bytes = 256 * mebibyte;

constexpr FolderSize max_scratch_size{1024 * mebibyte, 20'000};

[[noreturn]] void throw_killed() {
    throw JudgeError(
        "the compiler was killed from outside, perhaps for lack of memory on this machine");
}

/// The totals include its tools. One that is refused memory has mostly just doubled a buffer.
bool has_passed_limit(const Ending& ending, const CompileLimits& limits) {
    const bool is_signalled = ending.kind == Ending::Kind::signalled;
    return ending.breach != Breach::none || ending.cpu_time >= limits.cpu_time * 19 / 20 ||
           ending.peak_bytes >= limits.memory_bytes / 2 ||
           (is_signalled && (ending.code == SIGXCPU || ending.code == SIGXFSZ));
}

ToolRun run_once(const Sandbox& sandbox, const Command& command, const CompileLimits& limits) {
    const Fd no_input = sealed_memory_file("");
    // A socket, unlike a pipe, cannot be opened again: including /dev/stdout fails instead of
    // hanging.
    const SocketPair output = make_stream_pair();
    set_nonblocking(output.ours.get());
    const auto process =
        sandbox.start(command, {no_input.get(), output.theirs.get(), output.theirs.get()});
    constexpr size_t max_output_bytes = 8 * mebibyte;
    Capture capture{output.ours.get(), max_output_bytes};
    const FolderBound disk{command.profile.scratch, max_scratch_size};
    const Ending ending =
        watch(process->program(), {{2 * limits.cpu_time, limits.wall_time(),
                                    2 * limits.memory_bytes, max_output_bytes, &disk},
                                   {&capture}});
    if (ending.is_clean_exit() && ending.breach != Breach::disk)
        return {true, false, std::move(capture.kept)};
    // The kernel kills one that ignores the end of its CPU time.
    if (was_killed_from_outside(ending) && ending.cpu_time < limits.cpu_time) throw_killed();
    const bool passed_limit = has_passed_limit(ending, limits);
    if (ending.kind != Ending::Kind::signalled)
        return {false, passed_limit, std::move(capture.kept), ending.code};
    return {false, passed_limit, crash_message(ending) + "\n" + capture.kept};
}

}  // namespace

std::string CompileLimits::message() const {
    return fmt::format(
        "compiling it passed a limit: {} s of CPU time, {} MiB of memory, or the size of its "
        "output",
        cpu_time.count(), memory_bytes / mebibyte);
}

std::optional<std::string> why_names_clash(const Files& files) {
    for (const std::string& name : {std::string(temporary_folder), std::string(library_folder),
                                    fs::path(output_path).parent_path().string()}) {
        if (files.contains(name)) return "its file " + name + " has a name that grader needs";
    }
    for (const auto& file : files) {
        const auto inner = files.lower_bound(file.first + "/");
        if (inner != files.end() && inner->first.starts_with(file.first + "/"))
            return "its folder " + file.first + " has a name that is needed for a file";
    }
    return std::nullopt;
}

const std::vector<fs::path>& system_tool_folders() {
    static const std::vector<fs::path> folders{
        "/bin",       "/lib",         "/usr/bin",           "/usr/include",   "/usr/lib",
        "/usr/lib64", "/usr/libexec", "/usr/local/include", "/usr/local/lib", "/dev/urandom"};
    return folders;
}

Words temporary_variables(const fs::path& scratch) {
    const fs::path folder = scratch / temporary_folder;
    create_folder(folder);
    return {"TMPDIR=" + folder.string(), "HOME=" + folder.string()};
}

Files new_files_in(const fs::path& scratch, const Files& given) {
    empty_folder(scratch / temporary_folder);
    Files made;
    for (auto entry = fs::recursive_directory_iterator(scratch); entry != end(entry); ++entry) {
        const fs::directory_entry& file = *entry;
        // A build may nest folders until no path can name them.
        constexpr size_t longest_path = 2048;
        if (file.path().native().size() > longest_path) entry.disable_recursion_pending();
        if (!fs::is_regular_file(file.symlink_status())) continue;
        const std::string path = file.path().lexically_relative(scratch);
        fs::permissions(file, fs::perms::owner_read, fs::perm_options::add);
        std::string bytes = read_own_file(file.path());
        const auto before = given.find(path);
        if (before == given.end() || before->second != bytes) made[path] = std::move(bytes);
    }
    return made;
}

ToolRun run_compiler(const Sandbox& sandbox, Command command, const fs::path& scratch,
                     const CompileLimits& limits) {
    spdlog::debug("running {}", join(command.arguments, " "));
    command.profile.children = Children::tools;
    command.profile.scratch = command.working_folder = scratch;
    command.stack_bytes = 64 * mebibyte;
    command.cpu_time = limits.cpu_time;
    command.file_bytes = max_compiler_file_bytes;
    // The judge cannot see one of the compiler's own tools killed. But unlike a fault in the
    // source, such a kill does not come again, unless memory is short.
    constexpr int max_attempts = 3;
    std::optional<uint64_t> kills_before;
    for (int attempt = 1;; ++attempt) {
        ToolRun run = run_once(sandbox, command, limits);
        if (run.succeeded || !hints_at_machine_fault(run.output)) return run;
        require_room_to_compile(scratch);
        const uint64_t kills = out_of_memory_kills();
        if (kills > kills_before.value_or(kills)) throw_killed();
        if (attempt == max_attempts || (run.passed_limit && kills_before)) return run;
        kills_before = kills;
    }
}

std::string crash_message(const Ending& ending) {
    return "the compiler " + describe(ending) + " on this code, as very deep nesting may cause";
}

Compiled compile_cached(CompileCache& cache, const std::string& key, const Target& target,
                        const std::function<Compiled()>& compile) {
    if (target.bypasses_cache) return compile();
    if (auto artifact = cache.find(key)) return {std::move(*artifact)};
    Compiled compiled = compile();
    if (!compiled.errors) cache.store(key, ByteSource(compiled.artifact));
    return compiled;
}

std::string first_errors(std::string_view output) {
    constexpr size_t max_lines = 40;
    constexpr size_t max_line_bytes = 300;
    std::vector<std::string> lines;
    for (std::string_view line : split_lines(output)) {
        if (line.starts_with("collect2:") || line.starts_with("compilation terminated") ||
            contains(line, ".o: in function") || contains(line, "ld: final link failed") ||
            contains(line, ": error: linker command failed")) {
            continue;
        }
        if (const size_t linker = line.find("ld: ");
            line.starts_with('/') && linker != std::string::npos) {
            line.remove_prefix(linker + 4);
        }
        while (line.starts_with("./")) line.remove_prefix(2);
        std::string shown(line);
        const size_t section = shown.find(":(.");
        const size_t section_end = shown.find("): ", section);
        if (section_end != std::string::npos) shown.erase(section, section_end + 1 - section);
        shown = shortened(shown, max_line_bytes);
        if (lines.empty() || lines.back() != shown) lines.push_back(shown);
    }
    return excerpt_of(join(lines, "\n"), max_kept_bytes, max_lines);
}

}  // namespace grader
