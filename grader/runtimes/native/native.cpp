#include "runtimes/native/native.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "os/error.hpp"
#include "runtimes/cpp/glue.hpp"
#include "runtimes/native/native_files.hpp"
#include "runtimes/native/native_nodes.hpp"
#include "text/strings.hpp"
#include "toolchain/command_builder.hpp"
#include "toolchain/sanitizers.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

constexpr const char* glue_name = "grader-glue.h";
constexpr const char* artifact_name = "grader-artifact";
constexpr const char* start_name = "libprogram-start.a";

/// With -pass-exit-codes.
bool has_crashed(const ToolRun& run) {
    constexpr int internal_error_code = 4;
    return run.exit_code == internal_error_code && !run.passed_limit;
}

/// The folders that -I, -L and their kin name. Each is the end of the flag at its index.
std::vector<std::pair<size_t, std::string>> folders_in(const Words& flags, const Words& options) {
    std::vector<std::pair<size_t, std::string>> folders;
    for (size_t index = 0; index < flags.size(); ++index) {
        for (const std::string& option : options) {
            if (flags[index] == option && index + 1 < flags.size()) {
                folders.emplace_back(index + 1, flags[index + 1]);
            } else if (flags[index].starts_with(option)) {
                folders.emplace_back(index, flags[index].substr(option.size()));
            }
        }
    }
    return folders;
}

/// Relative folders are those of the submission, whose files lie below the compiler's folder.
/// The others are added to `readable`.
Words with_reachable_folders(const Words& flags, std::vector<fs::path>& readable) {
    Words changed = flags;
    for (const auto& [index, folder] :
         folders_in(flags, {"-I", "-L", "-iquote", "-isystem", "-idirafter"})) {
        if (folder.starts_with('/')) {
            readable.emplace_back(folder);
        } else {
            changed[index].insert(flags[index].size() - folder.size(), companions_folder);
        }
    }
    return changed;
}

bool has_flag(const Words& flags, std::string_view start) {
    return std::ranges::any_of(flags,
                               [&](const std::string& flag) { return flag.starts_with(start); });
}

}  // namespace

NativePath::NativePath(const LanguageSpec& spec, const Resources& resources, Dialect dialect)
    : FastPath(spec, resources),
      dialect_(std::move(dialect)),
      gcc_(resources, spec, dialect_.language),
      shim_([&resources, this] {
          std::string shim = read_own_file(resources.include_folder / "grader/plugin_abi.h");
          for (const std::string& name : dialect_.shim_names)
              shim += read_own_file(resources.runtime_folder / name);
          return shim;
      }) {}

LaunchPlan NativePath::launch_plan(const RunnerSettings& settings, const Target& target,
                                   const Placement& placement) {
    Command command = target.is_program() ? Command() : plugin_runner(resources());
    add_stated(command);
    append(command.files.readable, private_libraries(gcc_.toolchain().program));
    append(command.files.readable, gcc_.library_folders());
    append(command.library_folders, gcc_.library_folders());
    for (const auto& [index, folder] : folders_in(target.flags, {"-L"})) {
        if (!folder.starts_with('/') && placement.folder.empty()) continue;
        command.library_folders.push_back(placement.folder / folder);
        command.files.readable.push_back(placement.folder / folder);
    }
    LaunchPlan plan;
    if (!target.is_program()) {
        plan = fork_server(std::move(command), settings);
    } else if (is_sanitized(target)) {
        // A sanitizer reads its process's map, which a fork server's child may not.
        command.arguments = {placement.folder / output_path};
        command.is_submitted_file = true;
        plan = plain_exec(std::move(command), settings);
    } else {
        plan = launch_executable(std::move(command), resources(), settings, target);
    }
    if (target.is_program()) plan.out_of_memory_marks = spec().toolchains[0].out_of_memory_marks;
    if (!is_sanitized(target)) return plan;

    const auto checks_addresses = [](const std::string& flag) {
        return flag.starts_with("-fsanitize=") && contains(flag, "address");
    };
    if (!target.is_program() && std::ranges::any_of(stated_flags(target), checks_addresses)) {
        const fs::path library = fs::canonical(gcc_.own_file("libasan.so"));
        plan.command.library_folders.push_back(library.parent_path());
        plan.command.preloaded = {library.filename()};
    }
    allow_for_sanitizer(plan, settings);
    plan.shown_names = {{dialect_.source_name, placement.entry.filename()},
                        {companions_folder, ""}};
    return plan;
}

Words NativePath::code_flags() const {
    Words flags{"-g1", "-fPIC", "-fvisibility=hidden", "-fmax-errors=5"};
#ifdef __x86_64__
    // Static arrays past 2 GiB must link, to be judged by the memory that they touch.
    flags.emplace_back("-mcmodel=medium");
#endif
    append(flags, own_flags(commands().compile[0]));
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-l"); });
    return flags;
}

Words NativePath::stated_flags(const Target& target) const {
    Words flags = own_flags(commands().compile[0]);
    append(flags, target.flags);
    return flags;
}

bool NativePath::is_sanitized(const Target& target) const {
    return has_flag(stated_flags(target), "-fsanitize=");
}

std::string NativePath::standard_of(const Target& target) const {
    std::string standard;
    for (const std::string& flag : stated_flags(target)) {
        if (flag.starts_with("-std=")) standard = flag.substr(flag.find('=') + 1);
        if (flag == "-ansi") standard = dialect_.language == "c" ? "c90" : "c++98";
    }
    return standard;
}

Compiled NativePath::compile(const Source& source, const Target& target) {
    // Only a file that shows its own name is compiled under it, so that others share an entry.
    const bool shows_name = contains(source.text, "assert") || contains(source.text, "__FILE__");
    const std::string shown_name = shows_name ? replace_all(source.file_name(), "=", "-") : "";
    const std::string key = digest_of_fields(
        {{"judge", file_identity("/proc/self/exe")},
         {"compiler", gcc_.identity()},
         {"flags", join(stated_flags(target), "\n")},
         {"shim", shim_.get()},
         {"imports", target.implicit_imports
                         ? read_own_file(resources().runtime_folder / dialect_.imports_name)
                         : ""},
         {"function", target.is_program() ? "" : to_string(target.function.value())},
         {"files", source.files.size() > 1 ? source.path + pack_files(source.files) : ""},
         {"name", shown_name},
         {"source", source.text}});
    Compiled compiled = compile_cached(resources().cache, key, source, [&] {
        return build_in_any_standard(source, target, shown_name);
    });
    if (compiled.errors)
        return {.errors = replace_all(
                    replace_all(*compiled.errors, dialect_.source_name, source.file_name()),
                    companions_folder, "")};
    if (target.is_program() && is_sanitized(target))
        compiled.files[output_path] = compiled.artifact;
    return compiled;
}

/// C++20 rejects some C++17, such as `cin >> text + 1`. Where nobody chose the standard, either
/// will do.
Compiled NativePath::build_in_any_standard(const Source& source, const Target& target,
                                           const std::string& shown_name) {
    Compiled compiled = build(source, target, shown_name);
    if (!compiled.errors || !contains(*compiled.errors, "error") ||
        standard_of(target) != "gnu++20" || has_flag(target.flags, "-std=") ||
        !spec().digest.empty())
        return compiled;
    Target older = target;
    older.flags.emplace_back("-std=gnu++17");
    Compiled in_older = build(source, older, shown_name);
    return in_older.errors ? std::move(compiled) : std::move(in_older);
}

Compiled NativePath::build(const Source& source, const Target& target,
                           const std::string& shown_name) {
    Job job{source.text, target};
    job.readable = stated_folders();
    job.flags = code_flags();
    if (!has_flag(stated_flags(target), "-W") && !has_flag(target.flags, "-pedantic"))
        job.flags.emplace_back("-w");
    append(job.flags,
           {"-pipe", "-pass-exit-codes", "-fdebug-prefix-map=" + job.scratch.path().string() + "=.",
            "-fmacro-prefix-map=" + dialect_.source_name + "=" + shown_name});
    if (target.implicit_imports)
        write_file(job.scratch.path() / dialect_.imports_name,
                   read_own_file(resources().runtime_folder / dialect_.imports_name));
    add_headers(job);
    if (target.function && !target.function->nodes.empty()) {
        supply_nodes(job, nodes_missing_from_text(target.function->nodes, source.text));
        append(job.flags, {"-include", nodes_header_name});
    }
    append(job.flags, with_reachable_folders(target.flags, job.readable));
    if (source.files.size() == 1) return build_entry(job);

    append(job.flags, lay_out_companions(source, job.scratch));
    return build_with_others(job, source, build_entry(job));
}

Compiled NativePath::build_entry(Job& job) {
    if (job.target.is_program()) return build_program(job);
    const Compiled compiled = build_plugin(job);
    return compiled.errors && corrects_supplied_nodes(job) ? build_plugin(job) : compiled;
}

void NativePath::supply_nodes(Job& job, std::vector<NodeClass> nodes) const {
    write_file(job.scratch.path() / nodes_header_name, dialect_.define_nodes(nodes));
    job.supplied_nodes = std::move(nodes);
}

/// Asks the compiler which node classes the file defines. True if the guess was wrong.
bool NativePath::corrects_supplied_nodes(Job& job) {
    const std::vector<NodeClass>& all = job.target.function.value().nodes;
    if (all.empty() || std::exchange(job.has_asked_about_nodes, true)) return false;
    const std::vector<NodeClass> guess = job.supplied_nodes;
    supply_nodes(job, all);
    const ToolRun run = compile_alone(job, {"-fsyntax-only", "-fmax-errors=0"});
    supply_nodes(job, run.passed_limit ? guess : nodes_not_redefined(all, run.output));
    return job.supplied_nodes != guess;
}

Compiled NativePath::build_program(Job& job) {
    write_file(job.scratch.path() / start_name,
               read_own_file(resources().runtime_folder / start_name));
    Words flags{"-no-pie", "-Wl,--gc-sections,-z,noseparate-code", "-o", artifact_name};
    for (const char* name :
         {"malloc", "calloc", "realloc", "fopen", "fopen64", "freopen", "freopen64"})
        flags.push_back(std::string("-Wl,--wrap=") + name);
    // Before glibc 2.34, a static program would otherwise lack parts of the thread library.
    append(flags, {dialect_.source_name, "-Wl,--whole-archive", start_name, "-lpthread",
                   "-Wl,--no-whole-archive"});
    write_file(job.scratch.path() / dialect_.source_name, job.text);
    // A static program starts in half the time. But a system may lack the static libraries, and a
    // global may clash with a name in them.
    Words first =
        is_sanitized(job.target) ? Words{"-static-libasan", "-static-libubsan"} : Words{"-static"};
    append(first, flags);
    ToolRun run = run_compiler(job, first, true);
    // The words may also be those of a line that the compiler quotes.
    if (contains(run.output, "undefined reference to `main'") &&
        compile_alone(job, {"-fsyntax-only"}).succeeded)
        return {.errors = "the suite wants a whole program, and there is no function main"};
    if (!run.succeeded && contains(run.output, "ld returned")) run = run_compiler(job, flags, true);
    return result_of(job, run);
}

ToolRun NativePath::run_compiler(Job& job, Words arguments, bool links) {
    arguments.insert(arguments.begin(), job.flags.begin(), job.flags.end());
    if (links) append(arguments, job.objects);
    for (const std::string& flag : stated_flags(job.target)) {
        // A library counts only for what comes before it.
        if (links && flag.starts_with("-l")) arguments.push_back(flag);
    }
    if (links) arguments.emplace_back("-lm");
    ToolRun run = gcc_.compile(job.scratch, arguments, job.readable, job.target.limits);
    // A precompiled header has instantiated templates that a file may still specialise.
    const bool may_be_header =
        has_crashed(run) || (!run.succeeded && contains(run.output, "after instantiation"));
    if (may_be_header && job.precompiled_header && fs::remove(*job.precompiled_header))
        run = gcc_.compile(job.scratch, arguments, job.readable, job.target.limits);
    if (has_crashed(run))
        run.output.insert(0, toolchain() + " crashed on this code; another version may not\n");
    job.lacks_symbol = job.lacks_symbol || contains(run.output, "undefined reference");
    return run;
}

ToolRun NativePath::compile_alone(Job& job, const std::vector<std::string>& flags) {
    write_file(job.scratch.path() / dialect_.source_name, job.text);
    Words arguments{dialect_.source_name};
    append(arguments, flags);
    return run_compiler(job, std::move(arguments), false);
}

ToolRun NativePath::compile_with_shim(Job& job, const std::string& before, const std::string& after,
                                      const Words& flags) {
    // Warnings that the suite asks for are about the user's code.
    const std::string mark =
        std::ranges::count(job.flags, "-w") > 0 ? "" : "#pragma GCC system_header\n";
    write_file(job.scratch.path() / glue_name,
               mark + make_glue(job.target.signature(), join({before, shim_.get(), after}, "\n")));
    // Two line breaks, because the last line may be a comment that ends in a backslash.
    write_file(job.scratch.path() / dialect_.source_name,
               fmt::format("{}\n\n#include \"{}\"\n", job.text, glue_name));
    Words arguments = flags;
    // The user's globals bind to their own definitions, also those named like a library's.
    append(arguments, {"-shared", "-Wl,-Bsymbolic,-z,defs,-z,norelro", "-o", artifact_name,
                       dialect_.source_name});
    // gold takes a third of the time. Any link that it fails is left to the usual linker.
    const bool has_own_flags = !job.target.flags.empty() || !spec().digest.empty();
    Words gold = has_own_flags ? Words() : gcc_.gold_flags(job.scratch);
    if (!gold.empty()) {
        append(gold, arguments);
        ToolRun run = run_compiler(job, gold, true);
        if (run.succeeded || !contains(run.output, "collect2")) return run;
    }
    arguments.emplace_back("-Wl,-z,noseparate-code");
    ToolRun run = run_compiler(job, std::move(arguments), true);
    if (run.succeeded && !gold.empty()) gcc_.give_up_gold();
    return run;
}

Compiled NativePath::result_of(const Job& job, const ToolRun& run) {
    if (run.passed_limit) return {.errors = job.target.limits.message()};
    if (run.succeeded) return {read_own_file(job.scratch.path() / artifact_name)};
    std::string errors = first_errors(run.output);
    if (contains(errors, "expected identifier before 'this'"))
        errors +=
            "\nA parameter that starts with `this` is C++23, and needs GCC 14 or later on PATH.";
    return {.errors = std::move(errors)};
}

bool NativePath::blames_shim(const ToolRun& run) {
    return !run.succeeded && !run.passed_limit &&
           (contains(run.output, glue_name) || contains(run.output, "at end of input"));
}

Compiled NativePath::no_such_function(const Target& target, const std::vector<std::string>& found,
                                      const std::string& advice) {
    const Interface& interface = target.function.value();
    std::vector<std::string> wanted{to_string(interface.entry)};
    if (interface.is_class) wanted[0].erase(0, wanted[0].find(' ') + 1);
    for (const Signature& method : interface.methods) wanted.push_back(to_string(method));
    const size_t max_listed = 10 + interface.methods.size();
    const std::vector<std::string> listed(
        found.begin(), found.begin() + static_cast<ptrdiff_t>(std::min(found.size(), max_listed)));
    std::string nodes;
    for (const NodeClass& node : interface.nodes) {
        std::vector<std::string> fields;
        for (const auto& [name, type] : node.fields) fields.push_back(to_string(type) + " " + name);
        nodes += fmt::format("\nA {} is passed by pointer, and has the public fields {}.",
                             node.name, join(fields, ", "));
    }
    return {.errors = fmt::format(
                "no {} fits the suite\nwanted: {}\nfound:  {}\n{}{}",
                interface.is_class ? "class" : "function", join(wanted, "\n        "),
                listed.empty() ? "no function at all" : join(listed, "\n        "), advice, nodes)};
}

std::string NativePath::locate(const std::string& artifact, const std::string& file_name,
                               const std::vector<int64_t>& offsets) {
    const std::lock_guard lock(places_mutex_);
    const auto known = places_.find({&artifact, offsets});
    if (known != places_.end()) return known->second;

    const TempDir scratch;
    write_file(scratch.path() / artifact_name, artifact);
    std::vector<std::string> arguments{"--inlines", "--basenames", "-e", artifact_name};
    for (const int64_t offset : offsets) arguments.push_back(fmt::format("{:x}", offset));
    const ToolRun run = gcc_.run_binutil("addr2line", scratch, std::move(arguments));
    constexpr size_t max_places = 5;
    std::vector<std::string> places;
    for (const std::string_view line : split_lines(run.output)) {
        if (!line.starts_with(dialect_.source_name + ":") || line.ends_with('?') ||
            places.size() == max_places)
            continue;
        const std::string_view number =
            line.substr(0, line.find(' ')).substr(dialect_.source_name.size());
        const std::string place = fmt::format("\n  at {}{}", file_name, number);
        if (places.empty() || places.back() != place) places.push_back(place);
    }
    return places_[{&artifact, offsets}] = join(places, "");
}

}  // namespace grader
