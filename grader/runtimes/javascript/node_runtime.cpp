#include <spdlog/fmt/fmt.h>

#include "os/machine.hpp"
#include "toolchain/runtime.hpp"

namespace grader {
namespace {

/// Runs JavaScript, whether its author or a compiler wrote it.
class NodeRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    bool can_share_process() const override { return true; }

    LaunchPlan plan(const Launch& launch) override {
        const RunnerSettings& settings = launch.settings;
        // V8 must notice the end of the stack before the kernel does, and counts it in an int.
        constexpr uint64_t stack_margin = 2 * mebibyte;
        const uint64_t stack_bytes =
            std::min<uint64_t>(settings.bounds.memory_bytes, 1024 * mebibyte) + stack_margin;
        const uint64_t usable_stack =
            std::max(std::min<uint64_t>(stack_bytes, hard_limit(RLIMIT_STACK)),
                     stack_margin + mebibyte) -
            stack_margin;
        constexpr uint64_t own_heap_mb = 8;
        Command command = tools().command_for(
            tools().run_tool(),
            {fmt::format("--max-old-space-size={}",
                         settings.bounds.memory_bytes / mebibyte + own_heap_mb),
             "--max-semi-space-size=16", fmt::format("--stack-size={}", usable_stack / kibibyte),
             "--v8-pool-size=1", "--no-warnings", "--experimental-vm-modules"},
            placeholders_of(launch));
        // The runner reads the maps itself, and only after a failure.
        std::erase(command.arguments, "--enable-source-maps");
        const fs::path folder = resources().runtime_folder / "javascript";
        append(command.arguments,
               {folder / (launch.target.is_program() ? "program.cjs" : "runner.cjs"),
                settings.isolation == Isolation::shared ? "shared" : "process"});
        command.profile.readable.push_back(folder);
        command.stack_bytes = stack_bytes;
        preload(command, "grader-notes");
        LaunchPlan plan = warm_runtime(std::move(command), settings);
        plan.out_of_memory_marks = tools().spec().out_of_memory_marks;
        return plan;
    }
};

const Registered<RuntimeKind> node_runtime({"node", "JavaScript", make_part<NodeRuntime>});

}  // namespace
}  // namespace grader
