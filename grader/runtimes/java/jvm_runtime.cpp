#include <spdlog/fmt/fmt.h>

#include "launch/spare_runtimes.hpp"
#include "runtimes/java/jvm.hpp"
#include "runtimes/java/jvm_flags.hpp"
#include "text/strings.hpp"
#include "toolchain/runtime.hpp"

namespace grader {
namespace {

bool has_matching_flag(const Words& flags, const char* pattern) {
    return std::ranges::any_of(flags,
                               [&](const auto& flag) { return glob_matches(pattern, flag); });
}

/// One warm JVM runs a solution's classes, whichever language they were written in.
class JvmRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    bool can_share_process() const override { return true; }

    void follow_command() override {
        const Words options = split_jvm_flags(tools().run_tool().options).others;
        for (size_t index = 0; index < options.size(); ++index) {
            if (!options[index].starts_with('-') &&
                (index == 0 || !options[index - 1].starts_with("--")))
                throw UnfitCommand(tools().spec().program.run,
                                   "starts " + options[index] + ", and not the solution");
        }
    }

    LaunchPlan plan(const Launch& launch) override {
        const RunNeeds& needs = launch.compiled.needs;
        Tool java = tools().run_tool();
        const JvmFlags own = split_jvm_flags(java.options);
        java.options = own.others;
        Words flags = jvm_defaults(resources(), needs.libraries);
        // The JVM reads these classes itself, sooner than the library's code for jars has started.
        flags.push_back("-Xbootclasspath/a:" + runner_jar(resources()).string());
        append(flags, memory_flags(launch.settings.bounds.memory_bytes, java.options));
        append(flags, needs.options);
        Words libraries = class_path_beside_output(tools().spec().program.run);
        append(libraries, own.class_path);
        if (!launch.folder.empty()) append(libraries, written_class_path(launch.folder));
        for (std::string& library : libraries) library = launch.folder / library;
        for (const fs::path& entry : library_class_path(launch.target.libraries)) {
            if (std::ranges::count(needs.libraries, entry) == 0) libraries.push_back(entry);
        }
        // The JVM pays no heed to TMPDIR.
        if (!launch.settings.scratch.empty())
            flags.push_back("-Djava.io.tmpdir=" + launch.settings.scratch.string());
        flags.push_back("-Dgrader.libraries=" + join(libraries, ":"));

        Command command = tools().command_for(java, flags, placeholders_of(launch));
        command.arguments.emplace_back("grader.CaseServer");
        append(command.profile.readable, jdk_folders_.get());
        append(command.profile.readable, needs.libraries);
        for (const fs::path entry : libraries)
            if (entry.is_absolute()) append(command.profile.readable, code_on_class_path(entry));
        command.profile.readable.push_back(runner_jar(resources()).parent_path());
        preload(command, "grader-notes");
        // The runner's changes to a class come without the stack maps that a verifier asks for.
        if (launch.settings.isolation == Isolation::shared &&
            !has_matching_flag(java.options, "-X*erif*"))
            command.environment.emplace_back("GRADER_OUTLIVES_EXIT=1");

        LaunchPlan plan = warm_runtime(std::move(command), launch.settings);
        plan.common_arguments = plan.command.arguments.size();
        // A sandbox cannot be opened to a further folder once it has started.
        if (launch.folder.empty() && launch.settings.working_folder.empty()) plan.spares = &spares_;
        return plan;
    }

private:
    Lazy<std::vector<fs::path>> jdk_folders_{
        [this] { return jdk_folders(tools().run_tool().program); }};
    SpareRuntimes spares_;

    /// Each gives way to the definition's `own`, since the JVM refuses flags that disagree.
    Words memory_flags(uint64_t memory_bytes, const Words& own) const {
        const auto states = [&](const char* pattern) { return has_matching_flag(own, pattern); };
        // The old generation alone holds the whole limit, so that one large array fits.
        const uint64_t young_mb = std::clamp<uint64_t>(memory_bytes / mebibyte / 8, 8, 128);
        const uint64_t heap_mb = memory_bytes / mebibyte + young_mb;
        // An overflow costs the JVM several times the stack, and should still read as one.
        const uint64_t stack_bytes = std::max<uint64_t>(memory_bytes / 8, 32 * mebibyte);
        const bool has_own_stack = spec().has_own_run && states("-Xss*");
        Words flags{fmt::format("-Xmx{}m", heap_mb), "-XX:-OmitStackTraceInFastThrow",
                    fmt::format("-Dgrader.stack={}", has_own_stack ? 0 : stack_bytes)};
        if (!states("-Xmx*") && !states("-XX:MaxHeapSize=*"))
            append(flags, {fmt::format("-Xms{}m", heap_mb), fmt::format("-Xmn{}m", young_mb)});
        if (!states("-XX:+Use*GC")) flags.emplace_back("-XX:+UseSerialGC");
        return flags;
    }
};

const Registered<RuntimeKind> jvm_runtime({"jvm", "classes", make_part<JvmRuntime>});

}  // namespace
}  // namespace grader
