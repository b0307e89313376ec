#include "text/strings.hpp"
#include "toolchain/runtime.hpp"

namespace grader {
namespace {

/// Executes a definition's `run` command as it is written, and knows no language.
class CommandRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    void follow_command() override {}

    LaunchPlan plan(const Launch& launch) override {
        const RunNeeds& needs = launch.compiled.needs;
        const Commands& commands = commands_for(launch.target);
        const std::map<std::string, Words> values = placeholders_of(launch);
        Command command = tools().command(commands.run, commands.variables_of_run(), values);
        if (!needs.prepared.empty()) command.profile.readable.push_back(needs.prepared);
        // A sanitizer's library must be loaded first.
        if (!needs.is_sanitized) preload(command, "grader-notes");
        LaunchPlan plan;
        if (commands.run.at(0) == "{out}") {
            command.arguments.erase(command.arguments.begin());
            plan = launch_executable(std::move(command), launch);
        } else {
            plan = plain_exec(std::move(command), launch.settings);
        }
        tools().allow_for_runtime(plan);
        for (const auto& [name, value] : tools().spec().frugal_environment)
            plan.frugal_environment[name] = join(tools().fill_in({value}, values), " ");
        plan.shown_names = needs.shown_names;
        return plan;
    }
};

const Registered<RuntimeKind> command_runtime({by_commands, "files", make_part<CommandRuntime>});

}  // namespace
}  // namespace grader
