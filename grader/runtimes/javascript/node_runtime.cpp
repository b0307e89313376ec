#include "runtimes/javascript/node_runtime.hpp"

#include <spdlog/fmt/fmt.h>

#include "os/machine.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// They come before any that the definition names.
void search_for_packages(Command& command, const Words& folders) {
    if (folders.empty()) return;
    const std::string start = "NODE_PATH=";
    const auto stated = std::ranges::find_if(
        command.environment, [&](const std::string& line) { return line.starts_with(start); });
    if (stated == command.environment.end()) {
        command.environment.push_back(start + join(folders, ":"));
    } else {
        stated->insert(start.size(), join(folders, ":") + ":");
    }
}

const Registered<RuntimeKind> node_runtime({"node", "JavaScript", make_part<NodeRuntime>});

}  // namespace

LaunchPlan NodeRuntime::plan(const Launch& launch) {
    return plan_for(launch, {launch.target.is_program() ? "program.cjs" : "runner.cjs"});
}

LaunchPlan NodeRuntime::plan_for(const Launch& launch, const Script& script) const {
    const RunnerSettings& settings = launch.settings;
    // V8 must notice the end of the stack before the kernel does, and counts it in an int.
    constexpr uint64_t stack_margin = 2 * mebibyte;
    const uint64_t stack_bytes =
        std::min<uint64_t>(settings.bounds.memory_bytes, 1024 * mebibyte) + stack_margin;
    const uint64_t usable_stack =
        std::max(std::min<uint64_t>(stack_bytes, hard_limit(RLIMIT_STACK)),
                 stack_margin + mebibyte) -
        stack_margin;
    Command command = tools().command_for(
        tools().run_tool(),
        {fmt::format("--max-old-space-size={}",
                     (settings.bounds.memory_bytes + script.heap_bytes) / mebibyte),
         "--max-semi-space-size=16", fmt::format("--stack-size={}", usable_stack / kibibyte),
         "--v8-pool-size=1", "--no-warnings", "--experimental-vm-modules"},
        placeholders_of(launch));
    // The runner reads the maps itself, and only after a failure.
    std::erase(command.arguments, "--enable-source-maps");
    append(command.arguments, script.options);
    append(command.arguments, {scripts_folder() / script.name,
                               settings.isolation == Isolation::shared ? "shared" : "process"});
    command.profile.readable.push_back(scripts_folder());
    Words packages(launch.target.libraries.paths.begin(), launch.target.libraries.paths.end());
    if (!script.packages.empty()) {
        packages.push_back(script.packages);
        command.profile.readable.push_back(script.packages);
    }
    search_for_packages(command, packages);
    command.stack_bytes = stack_bytes;
    preload(command, "grader-notes");
    LaunchPlan plan = warm_runtime(std::move(command), settings);
    plan.out_of_memory_marks = tools().spec().out_of_memory_marks;
    return plan;
}

}  // namespace grader
