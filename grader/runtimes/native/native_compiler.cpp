#include "runtimes/native/native_compiler.hpp"

#include <dlfcn.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstring>
#include "os/machine.hpp"
#include "runtimes/native/native_flags.hpp"
#include "text/strings.hpp"
#include "toolchain/compiling/sanitizers.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

/// The name of libstdc++'s file ends in its version.
bool is_newer_than_own(const fs::path& library) {
    Dl_info own{};
    if (::dladdr(reinterpret_cast<void*>(&std::terminate), &own) == 0) return true;
    return ::strverscmp(library.filename().c_str(),
                        real_path_or_empty(own.dli_fname).filename().c_str()) > 0;
}

constexpr const char* binutils_advice = "install the package binutils";

/// From what -print-search-dirs prints.
Words library_folders_in(const std::string& listing) {
    const std::string line = first_match(listing, "(?m)^libraries: =(.*)");
    const std::string lines = replace_all(line, ":", "\n");
    const std::vector<std::string_view> folders = split_lines(lines);
    return {folders.begin(), folders.end()};
}

std::optional<fs::path> find_in(const Words& folders, const std::string& name) {
    for (const fs::path folder : folders) {
        if (path_exists(folder / name)) return folder / name;
    }
    return std::nullopt;
}

}  // namespace

TrustedRun NativeCompiler::ask(Words command, const Words& question) const {
    // Variables such as CPATH would add folders that the confined compiler never searches.
    Words environment{"LC_ALL=C"};
    for (const char* name : {"PATH", "HOME", "LD_LIBRARY_PATH"})
        environment.push_back(join({name, environment_variable(name).value_or("")}, "="));
    append(command, question);
    return run_trusted(command, time_to_answer, environment);
}

NativeCompiler::Facts NativeCompiler::find() const {
    const InstalledTools& tools = owner_.tools();
    const auto [written, other_steps] = with_link_joined(split_steps(tools.spec().program.compile));
    if (!mentions(written, "out")) throw UnfitCommand(written, "does not make {out} of {sources}");
    if (asks_for_sanitizer(join(written, " "), "leak") && !asks_for_leak_check(join(written, " ")))
        throw JudgeError("-fsanitize=leak in the definition of " + owner_.spec().id() + " " +
                         leak_refusal);
    auto values = memory_placeholders(CompileLimits().memory_bytes, tools.spec());
    values["folder"] = values["main_folder"] = {"."};
    Facts facts{.command = tools.fill_in(own_words(written), values), .other_steps = other_steps};
    std::string& program = facts.command.at(0);
    program = tools.program_of(program);

    const TrustedRun report =
        ask(facts.command, {"-w", "-v", "-E", "-dM", "-x", language_, "/dev/null"});
    require_launched(written, report);
    const std::string version = first_match(report.err, R"((?m)^(?:gcc|.*\bclang) version (.*\S))");
    const fs::path proper = first_match(report.err, R"re((?m)^ "?(/[^"\n]*?)"? (?:-E|-cc1) )re");
    if (version.empty() || proper.empty())
        throw UnfitCommand(written,
                           "does not answer as GCC or Clang does: " + complaint_of(report));
    facts.is_clang = contains(report.out, "#define __clang__ ");
    facts.version = (facts.is_clang ? "clang " : language_ == "c" ? "gcc " : "g++ ") + version;
    // With the macros, since a wrapper may add flags of its own.
    facts.identity =
        tools.identity() + file_identity(proper) + facts.version + digest_of(report.out);
    const std::string year =
        first_match(report.out, R"(#define (?:__cplusplus|__STDC_VERSION__) (\d{4}))");
    facts.standard = year.empty() ? 1990 : std::stoi(year);
    facts.readable = {proper.parent_path(), fs::weakly_canonical(proper).parent_path()};
    append(facts.readable, private_libraries(proper));
    const std::string includes =
        first_match(report.err, R"((?s)#include "\.\.\." (.*)End of search)");
    for (const std::string_view line : split_lines(includes)) {
        if (line.starts_with(" /")) facts.include_folders.emplace_back(trim(line));
    }
    const std::string driver = first_match(report.err, "(?m)^COLLECT_GCC=(.*)");
    if (!owner_.spec().has_own_compile) {
        // PATH may hold only a shim.
        if (driver.starts_with('/')) program = driver;
    } else {
        // A launcher starts the driver by its name, and may be a script that calls other tools.
        facts.search_path = environment_variable("PATH").value_or("") + ":";
        append(facts.readable, system_tool_folders());
        for (const std::string& word : facts.command) {
            if (const auto file = word.starts_with('/') ? fs::path(word) : find_on_path(word);
                file && fs::is_regular_file(*file))
                append(facts.readable, folders_of(*file));
        }
        if (!driver.empty()) append(facts.readable, folders_of(tools.program_of(driver)));
    }
    append(facts.readable, private_libraries(program));
    find_linker_parts(facts);
    return facts;
}

void NativeCompiler::find_linker_parts(Facts& facts) const {
    const Words folders = library_folders_in(ask(facts.command, {"-print-search-dirs"}).out);
    for (const char* part : {"crt1.o", "libgcc.a", "libc.so.6"}) {
        const auto file = find_in(folders, part);
        if (!file) continue;
        append(facts.readable, {file->parent_path(), fs::weakly_canonical(*file).parent_path()});
        facts.link_folders.push_back(file->parent_path());
    }
    if (const auto library = find_in(folders, "libstdc++.so");
        library && is_newer_than_own(fs::canonical(*library)))
        facts.library_folders.push_back(fs::canonical(*library).parent_path());
    for (const std::string helper : {"as", "ld"}) {
        const std::string name(trim(ask(facts.command, {"-print-prog-name=" + helper}).out));
        const fs::path path = require_tool(name.empty() ? helper : name, binutils_advice);
        facts.search_path += path.parent_path().string() + (helper == "as" ? ":" : "");
        facts.readable.push_back(path);
        if (const fs::path gold = path.string() + ".gold"; is_existing_file(gold)) {
            facts.has_gold = true;
            facts.readable.push_back(gold);
        }
    }
}

fs::path NativeCompiler::find_address_sanitizer() {
    utsname machine{};
    ::uname(&machine);
    // Clang has named it in two ways.
    for (const std::string& name :
         facts().is_clang ? Words{"libclang_rt.asan-" + std::string(machine.machine) + ".so",
                                  "libclang_rt.asan.so"}
                          : Words{"libasan.so"}) {
        const fs::path file = trim(ask(facts().command, {"-print-file-name=" + name}).out);
        if (file.is_absolute()) return fs::canonical(file);
    }
    throw MissingToolchain(facts().version + " lacks the libraries of its sanitizers");
}

ToolRun NativeCompiler::compile(const TempDir& scratch, const Words& command,
                                const std::vector<fs::path>& also_readable,
                                const CompileLimits& limits) {
    std::vector<fs::path> readable = facts().readable;
    for (const auto* more : {&facts().include_folders, &linked_headers_.get(), &also_readable})
        append(readable, *more);
    ToolRun compiled = run(scratch, command, readable, limits);
    if (!compiled.succeeded) require_open_headers(scratch, compiled.output, readable);
    return compiled;
}

/// #line can forge the message, so the system's header that it blames is tried alone.
void NativeCompiler::require_open_headers(const TempDir& scratch, std::string_view output,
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
    if (claim.empty() || std::ranges::none_of(facts().include_folders, holds_it)) return;
    Words command = facts().command;
    append(command, {"-M", "-x", language_, header});
    const ToolRun alone = run(scratch, command, readable, {});
    if (const std::string_view refusal = refusal_in(alone.output); !refusal.empty())
        throw JudgeError("the sandbox hides a header that the compiler's own headers need: " +
                         std::string(refusal));
}

ToolRun NativeCompiler::run_binutil(const std::string& name, const TempDir& scratch,
                                    Words arguments) {
    const fs::path program = require_tool(name, binutils_advice);
    arguments.insert(arguments.begin(), program.string());
    return run(scratch, arguments, private_libraries(program), {});
}

ToolRun NativeCompiler::run(const TempDir& scratch, const Words& arguments,
                            const std::vector<fs::path>& readable, const CompileLimits& limits) {
    const InstalledTools& tools = owner_.tools();
    Command command = tools.command({"{out}"}, tools.spec().program.environment,
                                    {{"out", arguments}, {"folder", {scratch.path()}}});
    append(command.profile.readable, readable);
    // Huge pages spare the compiler many page faults.
    append(command.environment,
           {"PATH=" + facts().search_path, "TMPDIR=" + scratch.path().string(),
            "HOME=" + scratch.path().string(), "GLIBC_TUNABLES=glibc.malloc.hugetlb=1"});
    command.address_space_bytes = limits.memory_bytes;
    return run_compiler(owner_.resources().sandbox, std::move(command), scratch.path(), limits);
}

}  // namespace grader
