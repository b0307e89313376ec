#include "languages/compiler.hpp"

#include <spdlog/spdlog.h>

#include <csignal>
#include "languages/compile_cache.hpp"
#include "os/error.hpp"
#include "os/folder_tree.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Large enough for a precompiled header.
constexpr uint64_t max_compiler_file_bytes = 256 * mebibyte;

constexpr const char* temporary_folder = "grader-tmp";
constexpr FolderSize max_scratch_size{1024 * mebibyte, 20'000};

bool mentions_limit(std::string_view output) {
    for (const char* mark :
         {"virtual memory exhausted", "out of memory allocating", "memory exhausted",
          "CPU time limit exceeded signal", "File size limit exceeded"}) {
        if (contains(output, mark)) return true;
    }
    return false;
}

void require_healthy_machine(const Ending& ending, std::string_view output,
                             const fs::path& scratch) {
    if (was_killed_from_outside(ending) || contains(output, "Killed signal terminated program") ||
        contains(output, "Terminated signal terminated program") ||
        contains(output, "terminated with signal 9") ||
        contains(output, "terminated with signal 15")) {
        throw JudgeError(
            "the compiler was killed from outside, perhaps for lack of memory on this machine");
    }
    // The user's own files have relative names, so this is one system header including another.
    for (const std::string_view line : split_lines(output)) {
        if (line.starts_with('/') && contains(line, ": fatal error: ") &&
            line.ends_with("Permission denied")) {
            throw JudgeError("the sandbox hides a header that the compiler's own headers need: " +
                             std::string(line));
        }
    }
    std::error_code unknown;
    const bool is_full = contains(output, "No space left on device") &&
                         fs::space(scratch, unknown).available < max_compiler_file_bytes;
    if (is_full || contains(output, "Disk quota exceeded")) {
        throw JudgeError("the compiler has no space left in " + scratch.parent_path().string());
    }
    if (contains(output, "fork: Resource temporarily unavailable") ||
        contains(output, "Too many open files in system")) {
        throw JudgeError("the machine has no processes or files left for the compiler");
    }
}

}  // namespace

std::string CompileLimits::message() const {
    return fmt::format(
        "compiling it passed a limit: {} s of CPU time, {} MiB of memory, or the size of its "
        "output",
        cpu_time.count(), memory_bytes / mebibyte);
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
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(scratch)) {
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
    command.role = Role::compiler;
    command.files.scratch = command.working_folder = scratch;
    command.stack_bytes = 64 * mebibyte;
    command.cpu_time = limits.cpu_time;
    command.file_bytes = max_compiler_file_bytes;
    const Fd no_input = sealed_memory_file("");
    // A socket, unlike a pipe, cannot be opened again: including /dev/stdout fails instead of
    // hanging.
    const SocketPair output = make_stream_pair();
    set_nonblocking(output.ours.get());
    const auto process =
        sandbox.start(command, {no_input.get(), output.theirs.get(), output.theirs.get()});
    constexpr size_t max_output_bytes = 8 * mebibyte;
    Capture capture{output.ours.get(), max_output_bytes};
    const FolderBound disk{scratch, max_scratch_size};
    const Ending ending =
        watch(process->program(), {{2 * limits.cpu_time, limits.wall_time(),
                                    2 * limits.memory_bytes, max_output_bytes, &disk},
                                   {&capture}});
    if (ending.is_clean_exit() && ending.breach != Breach::disk)
        return {true, false, std::move(capture.kept)};
    require_healthy_machine(ending, capture.kept, scratch);
    const bool is_signalled = ending.kind == Ending::Kind::signalled;
    const bool passed_limit = ending.breach != Breach::none || mentions_limit(capture.kept) ||
                              (is_signalled && (ending.code == SIGXCPU || ending.code == SIGXFSZ));
    if (is_signalled && !passed_limit)
        throw JudgeError("the compiler " + describe(ending) + "\n" + first_errors(capture.kept));
    return {false, passed_limit, std::move(capture.kept), is_signalled ? 0 : ending.code};
}

Compiled compile_cached(CompileCache& cache, const std::string& key, const Source& source,
                        const std::function<Compiled()>& compile) {
    if (source.bypasses_cache) return compile();
    if (auto artifact = cache.find(key)) return {std::move(*artifact)};
    Compiled compiled = compile();
    if (!compiled.errors) cache.store(key, ByteSource(compiled.artifact));
    return compiled;
}

std::string first_errors(std::string_view output) {
    constexpr size_t max_lines = 30;
    constexpr size_t max_line_bytes = 300;
    std::vector<std::string> lines;
    for (std::string_view line : split_lines(output)) {
        if (line.starts_with("collect2:") || line.starts_with("compilation terminated") ||
            contains(line, ".o: in function") || contains(line, "ld: final link failed")) {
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
        shown = shown.substr(0, max_line_bytes);
        if (lines.size() < max_lines && (lines.empty() || lines.back() != shown))
            lines.push_back(shown);
    }
    return join(lines, "\n");
}

}  // namespace grader
