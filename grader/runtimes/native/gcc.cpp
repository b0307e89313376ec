#include "runtimes/native/gcc.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include "os/error.hpp"
#include "os/machine.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// The name of libstdc++'s file ends in its version.
bool is_newer_than_own(const fs::path& library) {
    Dl_info own{};
    if (::dladdr(reinterpret_cast<void*>(&std::terminate), &own) == 0) return true;
    std::error_code absent;
    return ::strverscmp(library.filename().c_str(),
                        fs::canonical(own.dli_fname, absent).filename().c_str()) > 0;
}

constexpr const char* binutils_advice = "install the package binutils";

}  // namespace

Gcc::Gcc(const Resources& resources, const LanguageSpec& spec, std::string language)
    : resources_(resources),
      spec_(spec),
      language_(std::move(language)),
      found_([this] { return find(); }) {}

Gcc::Found Gcc::find() const {
    const std::string advice = spec_.how_to_install();
    const fs::path on_path = require_tool(spec_.toolchains[0].program.compile[0][0], advice);
    // Variables such as CPATH would add folders that the confined compiler never searches.
    const std::vector<std::string> environment{
        "LC_ALL=C", "PATH=" + environment_variable("PATH").value_or("/usr/bin"),
        "HOME=" + environment_variable("HOME").value_or("/"),
        "LD_LIBRARY_PATH=" + environment_variable("LD_LIBRARY_PATH").value_or("")};
    const std::string report =
        ask_tool({on_path.string(), "-v", "-E", "-x", language_, "/dev/null"}, advice, environment)
            .err;
    Found found{{on_path, ""}, "", ""};
    Toolchain& toolchain = found.toolchain;
    bool is_in_include_list = false;
    for (const std::string_view line : split_lines(report)) {
        if (line.starts_with("COLLECT_GCC=/")) toolchain.program = line.substr(line.find('/'));
        if (line.starts_with("gcc version "))
            toolchain.version = (language_ == "c" ? "gcc" : "g++") +
                                std::string(trim(line).substr(line.find(" version ") + 8));
        if (line.starts_with(" /") && is_in_include_list)
            found.include_folders.emplace_back(trim(line));
        if (line.starts_with(" /") && contains(line, "/cc1")) {
            const fs::path compiler = line.substr(1, line.find(" -E") - 1);
            append(toolchain.readable,
                   {compiler.parent_path(), fs::weakly_canonical(compiler).parent_path()});
            found.identity = file_identity(compiler);
        }
        is_in_include_list = is_in_include_list || line.starts_with("#include <...>");
    }
    if (toolchain.version.empty() || found.identity.empty()) {
        throw MissingToolchain(on_path.string() + " is not GCC; " + advice);
    }
    require_version(toolchain.version, spec_.toolchains[0].least_version, advice);
    const auto ask = [&](const std::string& question) {
        return fs::path(
            trim(ask_tool({toolchain.program.string(), question}, advice, environment).out));
    };
    for (const char* part : {"crt1.o", "libgcc.a", "libc.so.6"}) {
        const fs::path file = ask(std::string("-print-file-name=") + part);
        if (!file.is_absolute()) continue;
        append(toolchain.readable, {file.parent_path(), fs::weakly_canonical(file).parent_path()});
        found.link_folders.push_back(file.parent_path());
    }
    std::error_code absent;
    if (const fs::path library = fs::canonical(ask("-print-file-name=libstdc++.so"), absent);
        !absent && is_newer_than_own(library)) {
        found.library_folders.push_back(library.parent_path());
    }
    for (const char* helper : {"as", "ld"}) {
        fs::path path = ask(std::string("-print-prog-name=") + helper);
        if (!path.is_absolute()) path = require_tool(path.string(), binutils_advice);
        found.search_path += (found.search_path.empty() ? "" : ":") + path.parent_path().string();
        toolchain.readable.push_back(path);
        if (const fs::path gold = fs::path(path) += ".gold"; fs::exists(gold, absent)) {
            found.has_gold = true;
            toolchain.readable.push_back(gold);
        }
    }
    for (fs::path& folder : private_libraries(toolchain.program))
        toolchain.readable.push_back(std::move(folder));
    found.identity += toolchain.version;
    return found;
}

ToolRun Gcc::compile(const TempDir& scratch, std::vector<std::string> arguments,
                     const std::vector<fs::path>& also_readable, const CompileLimits& limits) {
    arguments.insert(arguments.begin(), toolchain().program.string());
    std::vector<fs::path> readable = toolchain().readable;
    for (const auto* more :
         {&found_.get().include_folders, &linked_headers_.get(), &also_readable}) {
        readable.insert(readable.end(), more->begin(), more->end());
    }
    ToolRun compiled = run(scratch, std::move(arguments), readable, limits);
    if (!compiled.succeeded) require_open_headers(scratch, compiled.output, readable);
    return compiled;
}

/// #line can forge the message, so the system's header that it blames is tried alone.
void Gcc::require_open_headers(const TempDir& scratch, std::string_view output,
                               const std::vector<fs::path>& readable) {
    const auto refusal_in = [](std::string_view said) {
        for (const std::string_view line : split_lines(said)) {
            if (line.starts_with('/') && contains(line, ": fatal error: ") &&
                line.ends_with("Permission denied"))
                return line;
        }
        return std::string_view();
    };
    const std::string_view claim = refusal_in(output);
    const fs::path header = fs::path(claim.substr(0, claim.find(':'))).lexically_normal();
    const auto holds_it = [&](const fs::path& folder) {
        return is_within(header, folder.lexically_normal());
    };
    if (claim.empty() || std::ranges::none_of(found_.get().include_folders, holds_it)) return;
    const ToolRun alone =
        run(scratch, {toolchain().program, "-M", "-x", language_, header}, readable, {});
    if (const std::string_view refusal = refusal_in(alone.output); !refusal.empty())
        throw JudgeError("the sandbox hides a header that the compiler's own headers need: " +
                         std::string(refusal));
}

Words Gcc::gold_flags(const TempDir& scratch) {
    if (!found_.get().has_gold || has_given_up_gold_) return {};
    // It lists every folder that it may search, and the sandbox closes some of the usual ones.
    write_file(scratch.path() / "gold.specs",
               "*link_libgcc:\n-nostdlib -L" + join(found_.get().link_folders, " -L") + "\n");
    return {"-fuse-ld=gold", "-specs=./gold.specs"};
}

ToolRun Gcc::run_binutil(const std::string& name, const TempDir& scratch,
                         std::vector<std::string> arguments) {
    const fs::path program = require_tool(name, binutils_advice);
    arguments.insert(arguments.begin(), program.string());
    return run(scratch, std::move(arguments), private_libraries(program), {});
}

fs::path Gcc::own_file(const std::string& name) {
    return trim(
        ask_tool({toolchain().program, "-print-file-name=" + name}, spec_.how_to_install()).out);
}

ToolRun Gcc::run(const TempDir& scratch, std::vector<std::string> arguments,
                 std::vector<fs::path> readable, const CompileLimits& limits) {
    Command command{
        .arguments = std::move(arguments),
        // Huge pages spare the compiler many page faults.
        .environment = {"PATH=" + found_.get().search_path, "TMPDIR=" + scratch.path().string(),
                        "GLIBC_TUNABLES=glibc.malloc.hugetlb=1"},
        .files = {std::move(readable), {}},
        .address_space_bytes = limits.memory_bytes};
    return run_compiler(resources_.sandbox, std::move(command), scratch.path(), limits);
}

}  // namespace grader
