#include "toolchain/compiling/compiler.hpp"
#include "toolchain/compiling/sanitizers.hpp"
#include "toolchain/runtime.hpp"

namespace grader {
namespace {

/// Executes a whole program, and loads a function as a plugin.
class NativeRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    void follow_command() override {
        const Words& run = tools().spec().program.run;
        if (!run.empty() && run != Words{"{out}"}) throw UnfitCommand(run, "is not {out} alone");
    }

    LaunchPlan plan(const Launch& launch) override {
        const RunNeeds& needs = launch.compiled.needs;
        Command command = tools().command({"{out}"}, tools().spec().program.variables_of_run(),
                                          placeholders_of(launch));
        for (const fs::path& folder : needs.libraries) {
            if (folder.is_relative() && launch.folder.empty()) continue;
            command.library_folders.push_back(launch.folder / folder);
            append(command.profile.readable, libraries_in(launch.folder / folder));
        }
        if (needs.checks_leaks) preload(command, "leak-check");
        LaunchPlan plan;
        if (!launch.target.is_program()) {
            command.arguments = {resources().runtime_folder / "grader-runner"};
            if (needs.preloaded.empty()) preload(command, "grader-notes");
            append(command.preloaded, needs.preloaded);
            plan = fork_server(std::move(command), launch.settings);
        } else if (needs.is_sanitized) {
            // A sanitizer reads its process's map, which a fork server's child may not.
            command.is_submitted_file = true;
            plan = plain_exec(std::move(command), launch.settings);
        } else {
            command.arguments.clear();
            plan = launch_executable(std::move(command), launch);
        }
        if (launch.target.is_program())
            plan.out_of_memory_marks = tools().spec().out_of_memory_marks;
        if (needs.is_sanitized) allow_for_sanitizer(plan, launch.settings);
        plan.shown_names = needs.shown_names;
        return plan;
    }
};

const Registered<RuntimeKind> native_runtime({"native", "machine code", make_part<NativeRuntime>});

}  // namespace
}  // namespace grader
