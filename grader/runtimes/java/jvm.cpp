// Java and Kotlin: one warm compiler for all files, and one runner for the classes of both.

#include <spdlog/fmt/fmt.h>

#include "runtimes/fast_path.hpp"
#include "runtimes/java/jdk.hpp"
#include "runtimes/java/jvm_flags.hpp"
#include "text/strings.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/installed_tools.hpp"
#include "toolchain/machine_faults.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

constexpr uint64_t max_output_bytes = 64 * mebibyte;

/// A main class in runner.jar, and what it needs beside that.
struct Server {
    std::string main_class;
    Words flags = {};
    std::vector<fs::path> jars = {};
};

/// All that differs between the languages.
struct JvmTools {
    /// With the language's version, and its own folders too.
    Toolchain jdk;
    Server compiler;
    Server runner;
    /// The compiler writes files, in a folder of its own.
    bool needs_folder = false;
};

JvmTools find_java(const LanguageSpec& spec) {
    const ToolchainSpec& toolchain = spec.toolchains[0];
    Toolchain jdk = find_jdk(toolchain.program.compile[0][0], spec.how_to_install());
    require_version(jdk.version, toolchain.least_version, spec.how_to_install());
    return {std::move(jdk), {"grader.CompileServer"}, {"grader.CaseServer"}};
}

JvmTools find_kotlin(const LanguageSpec& spec) {
    const InstalledTools installed = InstalledTools::find(spec);
    const Commands& commands = spec.toolchains[0].program;
    // A user's definition may name the kotlinc of another installation.
    const bool is_located = commands.compile[0][0] == "kotlinc";
    const fs::path lib =
        is_located ? fs::canonical(installed.fill_in({"{lib}"}).at(0))
                   : fs::canonical(require_tool(commands.compile[0][0], spec.how_to_install()))
                             .parent_path()
                             .parent_path() /
                         "lib";
    Toolchain jdk = find_jdk(commands.run[0], spec.how_to_install());
    jdk.version = installed.version() + " on " + jdk.version;
    jdk.readable.push_back(lib);
    append(jdk.readable, link_targets({lib}));
    // Without keepalive, it would index the JDK and its own library again for each file.
    return {std::move(jdk),
            {"grader.KotlinCompileServer",
             {"-Dkotlin.environment.keepalive=true", "-Dkotlin.colors.enabled=false"},
             {lib / "kotlin-compiler.jar"}},
            {"grader.CaseServer", {"-Dgrader.kotlin=true"}, {lib / "kotlin-stdlib.jar"}},
            true};
}

/// As the runner gets them, so that the compiler can supply them.
std::string node_classes_of(const Target& target) {
    constexpr std::string_view name = "GRADER_NODES=";
    for (const std::string& variable :
         target.function ? environment_of(*target.function) : Words{}) {
        if (variable.starts_with(name)) return variable.substr(name.size());
    }
    return {};
}

class JvmPath final : public FastPath {
public:
    using FastPath::FastPath;

    std::string toolchain() override { return tools_.get().jdk.version; }
    bool can_share_process(const Target& /*target*/) const override { return true; }

    std::function<bool()> expect(const fs::path& /*file*/, const Target& /*target*/) override {
        return [this] { return !std::unique_lock(compiler_mutex_, std::try_to_lock).owns_lock(); };
    }

    Compiled compile(const Source& source, const Target& target) override {
        const JvmTools& tools = tools_.get();
        if (!fs::exists(jar_)) {
            throw JudgeError("grader was built without Java; build it again after you " +
                             spec().how_to_install());
        }
        const JvmFlags flags = flags_for(target);
        Files libraries = class_path_files(flags.class_path, source.files);
        const Array request{{source.file_name()},       {source.text},
                            {target.implicit_imports},  {companions_value(source)},
                            {to_array(flags.compiler)}, {node_classes_of(target)}};
        std::string identity =
            file_identity(tools.jdk.program.parent_path() / "../lib/modules") + tools.jdk.version;
        for (const fs::path& jar : tools.compiler.jars) identity += file_identity(jar);
        const std::string key = digest_of_fields({{"compiler", identity},
                                                  {"server", file_identity(jar_)},
                                                  {"request", encode(request)},
                                                  {"libraries", pack_files(libraries)}});
        Compiled compiled = compile_cached(resources().cache, key, source, [&] {
            return ask_compiler(request, libraries, target.limits);
        });
        compiled.files = std::move(libraries);
        return compiled;
    }

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& target,
                           const Placement& placement) override {
        // The old generation alone holds the whole limit, so that one large array fits.
        const uint64_t young_mb =
            std::clamp<uint64_t>(settings.memory_bytes / mebibyte / 8, 8, 128);
        const uint64_t heap_mb = settings.memory_bytes / mebibyte + young_mb;
        // An overflow costs the JVM several times the stack, and should still read as one.
        const uint64_t stack_bytes = std::max<uint64_t>(settings.memory_bytes / 8, 32 * mebibyte);
        Words flags{fmt::format("-Xmx{}m", heap_mb), fmt::format("-Xms{}m", heap_mb),
                    fmt::format("-Xmn{}m", young_mb), fmt::format("-Dgrader.stack={}", stack_bytes),
                    "-XX:-OmitStackTraceInFastThrow"};
        append(flags, own_flags(commands().run));
        const JvmFlags stated = flags_for(target);
        append(flags, stated.runtime);
        if (!stated.class_path.empty() && !placement.folder.empty())
            flags.push_back("-Dgrader.libraries=" + written_class_path(placement.folder));
        return warm_runtime(jvm(flags, tools_.get().runner), settings);
    }

private:
    fs::path jar_ = resources().runtime_folder / "java/runner.jar";
    Lazy<JvmTools> tools_{[this] {
        return spec().toolchains[0].fast_path == "kotlin" ? find_kotlin(spec()) : find_java(spec());
    }};
    const std::string no_artifact_;
    /// One warm compiler does everything: a second would spend longer warming up than it saves.
    std::mutex compiler_mutex_;
    std::unique_ptr<TempDir> compiler_folder_;
    size_t requests_ = 0;
    std::unique_ptr<Runner> compiler_;

    JvmFlags flags_for(const Target& target) const {
        Words flags = own_flags(commands().compile[0]);
        append(flags, target.flags);
        return split_jvm_flags(flags);
    }

    Command jvm(const Words& flags, const Server& server) {
        const Toolchain& jdk = tools_.get().jdk;
        std::string class_path = jar_;
        for (const fs::path& jar : server.jars) class_path += ":" + jar.string();
        Command command{{jdk.program.string(), "-XX:-PrintWarnings", "-XX:+UseSerialGC",
                         "-XX:-UsePerfData", "-XX:-UseContainerSupport",
                         "-XX:ActiveProcessorCount=2", "-XX:+DisableAttachMechanism", "-Xrs",
                         "-Xshare:auto", "-Xlog:disable", "-Dfile.encoding=UTF-8",
                         "-Duser.timezone=UTC", "-Djava.awt.headless=true", "-cp", class_path}};
        // Every class comes from our compiler, and verifying it would be repeated for each case.
        append(command.arguments,
               {"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote"});
        append(command.arguments, server.flags);
        append(command.arguments, flags);
        command.arguments.push_back(server.main_class);
        command.files.readable = jdk.readable;
        command.files.readable.push_back(jar_.parent_path());
        add_stated(command);
        preload(command, resources(), "grader-notes");
        return command;
    }

    std::unique_ptr<Runner> new_compiler(const CompileLimits& limits) {
        const JvmTools& tools = tools_.get();
        Command command = jvm({fmt::format("-Xmx{}m", limits.memory_bytes / mebibyte / 2),
                               "-Xss64m", "-XX:TieredStopAtLevel=1"},
                              tools.compiler);
        compiler_folder_ = std::make_unique<TempDir>();
        command.files.readable.push_back(compiler_folder_->path());
        if (tools.needs_folder) {
            command.files.scratch = command.working_folder = compiler_folder_->path();
            command.file_bytes = max_output_bytes;
        }
        return make_sandboxed_runner(resources().sandbox,
                                     {LaunchPlan::Way::warm_runtime, command, limits.memory_bytes},
                                     no_artifact_, Isolation::shared);
    }

    [[noreturn]] void throw_failure(const Outcome& outcome) const {
        const std::string said = outcome.reply && outcome.reply->kind == ReplyKind::error
                                     ? outcome.reply->value.get<std::string>()
                                     : "";
        throw JudgeError(fmt::format("{} failed: it {}; re{}\n{}", commands().compile[0][0],
                                     said.empty() ? describe(outcome.ending) : "cannot compile",
                                     spec().how_to_install(), said + outcome.err.text));
    }

    Compiled ask_compiler(Array request, const Files& libraries, const CompileLimits& limits) {
        const std::lock_guard lock(compiler_mutex_);
        // Taken out meanwhile, so that one which throws is not used again.
        std::unique_ptr<Runner> compiler = compiler_ ? std::move(compiler_) : new_compiler(limits);
        // One that is new loads its classes now, so that the limits are for the submission alone.
        constexpr std::chrono::minutes time_to_load{5};
        const Outcome loaded =
            compiler->start({{}, time_to_load, time_to_load, max_output_bytes})->wait();
        if (!loaded.reply || loaded.reply->kind != ReplyKind::ready) throw_failure(loaded);

        // Compilers remember a jar by its path, so none is used twice.
        const fs::path library_folder =
            compiler_folder_->path() / fmt::format("libraries-{}", ++requests_);
        write_files(library_folder, libraries);
        request.push_back({libraries.empty() ? "" : written_class_path(library_folder)});
        const std::string bytes = encode(request);
        const Outcome outcome =
            compiler->start({bytes, limits.cpu_time, limits.wall_time(), max_output_bytes})->wait();
        fs::remove_all(library_folder);
        const std::optional<Reply>& reply = outcome.reply;
        // Its folder, with the files of this submission, goes with it.
        if (outcome.ending.breach != Breach::none ||
            (reply && reply->kind == ReplyKind::out_of_memory))
            return {.errors = limits.message()};
        if (was_killed_from_outside(outcome.ending) || (reply && reply->kind == ReplyKind::error))
            throw_failure(outcome);
        if (reply) compiler_ = std::move(compiler);
        if (reply && reply->kind == ReplyKind::answer) return {encode(reply->value)};
        const std::string errors =
            reply ? reply->value.get<std::string>() : crash_message(outcome.ending);
        if (hints_at_machine_fault(errors + outcome.err.text))
            require_room_to_compile(compiler_folder_->path());
        return {.errors = errors};
    }
};

}  // namespace

std::unique_ptr<Language> make_jvm_path(const LanguageSpec& spec, const Resources& resources) {
    return std::make_unique<JvmPath>(spec, resources);
}

}  // namespace grader
