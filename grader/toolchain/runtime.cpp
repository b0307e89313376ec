#include "toolchain/runtime.hpp"

#include "toolchain/commands/driver_template.hpp"
#include "toolchain/compiling/compiler.hpp"

namespace grader {

std::map<std::string, Words> Runtime::placeholders_of(const Launch& launch) const {
    const fs::path entry = launch.folder / launch.entry;
    std::map<std::string, Words> values = function_placeholders(launch.target);
    values.insert({{"main", {entry}},
                   {"sources", {entry}},
                   {"main_stem", {entry.stem()}},
                   {"main_folder", {entry.parent_path()}},
                   {"folder", {launch.folder}},
                   {"out", {launch.folder / output_path}}});
    values.merge(memory_placeholders(launch.settings.bounds.memory_bytes, tools().spec()));
    if (const fs::path& prepared = launch.compiled.needs.prepared; !prepared.empty())
        values["prepared"] = {prepared};
    return values;
}

LaunchPlan Runtime::launch_executable(Command command, const Launch& launch) const {
    command.arguments.insert(command.arguments.begin(),
                             {resources().runtime_folder / "grader-launcher",
                              launch.target.is_program() ? "program" : "function"});
    LaunchPlan plan = fork_server(std::move(command), launch.settings);
    plan.needs_exec_key = true;
    return plan;
}

}  // namespace grader
