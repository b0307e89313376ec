#include "toolchain/commands/test_programs.hpp"

#include <spdlog/fmt/fmt.h>

namespace grader {

Compiled TestProgramsBuilder::build_programs(BuildRecipe recipe, std::vector<TestProgram> programs,
                                             const Commands& commands, Files files,
                                             const Target& target) {
    if (programs.empty()) return {};
    const auto is_output = [](const auto& file) { return is_within(file.first, output_folder); };
    std::erase_if(recipe.files, is_output);
    std::erase_if(files, is_output);
    Words names;
    std::string list;
    for (TestProgram& program : programs) {
        program.unit.output_name = names.emplace_back(std::to_string(names.size()));
        constexpr size_t fields = 5;
        list += fmt::format("{} {}", names.back(), program.subject);
        list.append(fields, '\0');
        if (names.size() == 1) {
            recipe.program = std::move(program.unit);
        } else {
            recipe.other_programs.push_back(std::move(program.unit));
        }
    }
    Compiled built = run_recipe(recipe, commands, target);
    if (built.errors) return built;
    for (const std::string& name : names) {
        if (auto made = built.files.extract(fs::path(output_folder) / name))
            files.insert(std::move(made));
    }
    return {.artifact = std::move(list), .files = std::move(files)};
}

void TestProgramsRuntime::follow_command() {
    const Words& run = tools().spec().program.run;
    if (run.at(0) != "{out}") throw UnfitCommand(run, "must start with {out} to run unit tests");
}

LaunchPlan TestProgramsRuntime::plan(const Launch& launch) {
    LaunchPlan plan = by_commands_->plan(launch);
    Words& launcher = plan.command.arguments;
    launcher.at(1) = launch.folder / output_folder;
    launcher.insert(launcher.begin() + 1, "tests");
    return plan;
}

std::vector<fs::path> offered_test_files(const Target& target) {
    std::vector<fs::path> files;
    for (const std::string& path : target.tests) {
        for (const fs::path file : target.provided) {
            if (is_within(file, path) && std::ranges::count(files, file) == 0)
                files.push_back(file);
        }
    }
    return files;
}

}  // namespace grader
