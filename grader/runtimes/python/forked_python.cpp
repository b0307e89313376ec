#include "runtimes/python/forked_python.hpp"

#include "text/strings.hpp"

namespace grader {

Command ForkedPython::command_for(const Launch& launch, const Script& script) const {
    const Tool& python = tools().run_tool();
    Command command =
        tools().command_for(python, {"-S", "-B", "-X", "utf8"}, placeholders_of(launch));
    command.arguments.push_back(runner_folder() / script.name);
    // The path is as the site module makes it, which need not run again for each runner.
    append(command.environment,
           {"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1",
            "GRADER_PATH=" + python.facts.at("path") + ":" + script.last_folder.string(),
            "GRADER_PRELOAD=" + join(script.preloaded, " ")});
    command.profile.readable.push_back(runner_folder());
    if (!script.last_folder.empty()) command.profile.readable.push_back(script.last_folder);
    preload(command, "grader-notes");
    return command;
}

LaunchPlan ForkedPython::plan_for(const Launch& launch, const Script& script) const {
    Command command = command_for(launch, script);
    // A definition may name the solution's own files, and those must stay in the sandbox.
    const Command for_another = command_for(
        {launch.compiled, launch.target, launch.settings, "/another", "another/other"}, script);
    if (!script.preloads_library && command.arguments == for_another.arguments &&
        command.environment == for_another.environment &&
        command.library_folders == for_another.library_folders &&
        command.preloaded == for_another.preloaded)
        command.common_start =
            std::make_shared<Command>(fork_server(for_another, launch.settings).command);

    const Words libraries(launch.target.libraries.paths.begin(),
                          launch.target.libraries.paths.end());
    if (!libraries.empty())
        command.environment.push_back("GRADER_LIBRARIES=" + join(libraries, ":"));
    LaunchPlan plan = fork_server(std::move(command), launch.settings);
    plan.max_resident_bytes += static_cast<uint64_t>(tools().spec().runtime_memory_mb) * mebibyte;
    return plan;
}

}  // namespace grader
