#include "runtimes/cpp/frameworks/object_compiler.hpp"

#include "runtimes/cpp/precompiled_headers.hpp"
#include "submission/discovery.hpp"
#include "text/strings.hpp"
#include "toolchain/compile_cache.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

std::string errors_of_object(const ToolRun& run, const Target& target) {
    return run.passed_limit ? target.limits.message() : first_errors(run.output);
}

Words flags_for_folder(const ScannedSource& source, const TempDir& scratch) {
    Words flags = source.command;
    append(flags, source.tree->search);
    append(flags, {"-fdebug-prefix-map=" + scratch.path().string() + "=.",
                   std::string("-fmacro-prefix-map=") + companions_folder + "="});
    return flags;
}

/// GCC takes two equal headers with #pragma once for one. It lists only the first, and opens both.
void copy_included_files(const ScannedSource& source, const fs::path& folder) {
    const fs::path& top = source.tree->scratch.path();
    std::set<std::string> included_once;
    for (const fs::path& file : source.included) {
        const auto bytes = file.is_absolute() ? std::nullopt : try_read_file(top / file);
        if (!bytes) continue;
        write_file_and_folders(folder / file, *bytes);
        if (contains(*bytes, "once")) included_once.insert(*bytes);
    }
    if (included_once.empty()) return;
    for (const fs::path& file : files_in_folder(top, {}, false)) {
        const auto bytes = try_read_file(top / file);
        if (bytes && included_once.contains(*bytes)) write_file_and_folders(folder / file, *bytes);
    }
}

}  // namespace

ScannedSource ObjectCompiler::scan(const SourceTree& tree, const Target& target,
                                   const std::string& path, const Words& flags) {
    ScannedSource source{&tree, &target, path};
    source.command = builder_.own_command(target, source.readable);
    append(source.command, flags);
    append(source.command, builder_.suite_flags(target, source.readable));
    // objcopy cannot change an object that holds no machine code yet.
    source.command.emplace_back("-fno-lto");
    const ToolRun listing = run(source, tree.scratch, {"-M", "-MF", "grader-included.d", path});
    if (!listing.succeeded) {
        source.errors = errors_of_object(listing, target);
        return source;
    }
    const fs::path& top = tree.scratch.path();
    Words identity = source.command;
    for (fs::path file : files_in_rule(read_own_file(top / "grader-included.d"))) {
        if (is_within(file, top)) file = file.lexically_relative(top);
        if (file.is_relative() && !is_inner_path(file.lexically_normal().native()))
            file = (top / file).lexically_normal();
        append(identity,
               {file, file.is_absolute() ? file_identity(file)
                                         : digest_of(try_read_file(top / file).value_or(""))});
        source.included.push_back(std::move(file));
    }
    identity.push_back(builder_.identity_for(target));
    source.digest = digest_of(join(identity, "\n"));
    return source;
}

ToolRun ObjectCompiler::run(const ScannedSource& source, const TempDir& scratch,
                            const Words& arguments, const std::optional<fs::path>& also_readable) {
    Words command = flags_for_folder(source, scratch);
    append(command, arguments);
    std::vector<fs::path> readable = source.readable;
    if (also_readable) readable.push_back(*also_readable);
    return builder_.compiler().compile(scratch, command, readable, source.target->limits);
}

Compiled ObjectCompiler::once(const std::string& key, const std::function<Compiled()>& make) {
    Shared& shared = entry_in(shared_, key);
    const std::lock_guard lock(shared.mutex);
    if (shared.bytes) return {*shared.bytes};
    Compiled made = make();
    if (!made.errors) shared.bytes = made.artifact;
    return made;
}

Compiled ObjectCompiler::compile(const ScannedSource& source, const Options& options) {
    if (source.errors) return {.errors = source.errors};
    const std::string key = digest_of_fields({{"object", source.digest},
                                              {"main", join(options.main_changes, " ")},
                                              {"opening", options.opening}});
    const auto find_or_compile = [&] {
        return compile_cached(builder_.resources().cache, key, *source.target,
                              [&] { return compile_anew(source, options); });
    };
    return options.is_shared ? once(key, find_or_compile) : find_or_compile();
}

Compiled ObjectCompiler::compile_anew(const ScannedSource& source, const Options& options) {
    // It sees only the files of its key, so no directive for the assembler can take a hidden test
    // into an object that a visible one shares.
    const TempDir scratch;
    copy_included_files(source, scratch.path());
    std::optional<fs::path> header;
    const auto attempt = [&](Words flags) {
        append(flags, {"-c", source.path, "-o", "grader-object.o"});
        return run(source, scratch, flags, header);
    };
    ToolRun compiled;
    if (!options.opening.empty()) {
        // Also where none is precompiled, so that a verdict cannot depend on that.
        write_file(scratch.path() / "grader-opening.h", options.opening);
        header = precompiled(source, options.opening, scratch);
        if (header) fs::create_symlink(*header, scratch.path() / "grader-opening.h.gch");
        compiled = attempt({"-include", "grader-opening.h"});
    }
    if (!compiled.succeeded && !compiled.passed_limit) compiled = attempt({});
    if (!compiled.succeeded &&
        (compiled.passed_limit || !builder_.may_use_older_standard(*source.target) ||
         !attempt({"-std=gnu++17"}).succeeded))
        return {.errors = errors_of_object(compiled, *source.target)};

    std::string object = read_own_file(scratch.path() / "grader-object.o");
    if (options.main_changes.empty() || !contains(object, {"main", sizeof "main"}))
        return {std::move(object)};
    Words arguments = options.main_changes;
    append(arguments, {"grader-object.o", "grader-changed.o"});
    const ToolRun changed = builder_.compiler().run_binutil("objcopy", scratch, arguments);
    if (!changed.succeeded) return {.errors = errors_of_object(changed, *source.target)};
    return {read_own_file(scratch.path() / "grader-changed.o")};
}

std::optional<fs::path> ObjectCompiler::precompiled(const ScannedSource& source,
                                                    const std::string& opening,
                                                    const TempDir& scratch) {
    NativeCompiler& compiler = builder_.compiler();
    CompileCache& cache = builder_.resources().cache;
    if (compiler.facts().is_clang) return std::nullopt;
    // The header's own file stands for those that it includes.
    const fs::path name =
        opening.substr(0, opening.find_last_of("\">")).substr(opening.find_first_of("\"<") + 1);
    std::string header;
    for (const fs::path& file : source.included) {
        if (file.filename() != name.filename()) continue;
        header += file.is_absolute() ? file_identity(file) : read_own_file(scratch.path() / file);
    }
    const std::string key = digest_of_fields({{"opening", opening},
                                              {"header", header},
                                              {"flags", join(source.command, "\n")},
                                              {"tools", builder_.identity_for(*source.target)}});
    Opening& known = entry_in(openings_, key);
    const size_t users = ++known.users;
    // While another worker builds it, compiling without it is quicker than waiting.
    const std::unique_lock lock(known.mutex, std::try_to_lock);
    if (!lock) return std::nullopt;
    if (users == 1) known.file = cache.find_file(key);
    // With fewer, building it takes longer than it saves.
    constexpr size_t fewest_includers = 4;
    if (known.file || users < fewest_includers || std::exchange(known.was_built, true) ||
        !cache.is_writable())
        return known.file;
    try {
        if (const auto built =
                precompile_header(compiler, builder_.resources(), opening,
                                  flags_for_folder(source, scratch), source.readable, scratch))
            known.file = cache.store(key, ByteSource::open(*built));
    } catch (const JudgeError&) {
        return std::nullopt;  // A disk with no room for it may still have room for the object.
    }
    return known.file;
}

}  // namespace grader
