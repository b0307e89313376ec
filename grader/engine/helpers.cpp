#include "engine/helpers.hpp"

#include "check/function_checker.hpp"
#include "os/error.hpp"
#include "submission/programs.hpp"

namespace grader {
namespace {

/// Empty unless scripts or a tool take the place of a language.
ProjectRules commands_of(const Helper& helper) {
    const SourceSet& program = helper.program;
    ProjectRules rules{.starts_tools = true};
    if (program.is_folder && (program.files.contains("build") || program.files.contains("run"))) {
        if (program.files.contains("build")) rules.build = {"./build"};
        rules.run = {"./run"};
    } else if (const std::string tool = validating_tool_for(helper); !tool.empty()) {
        rules.run = {tool, program.entry};
    } else if (program.files.size() == 1 &&
               lowercase_extension(program.files.begin()->first) == ".sh") {
        rules.run = {"./" + program.files.begin()->first};
    }
    return rules;
}

}  // namespace

std::unique_ptr<Solution> make_helper_solution(const Helper& helper, const std::string& role,
                                               bool is_function, SolutionFactory& factory,
                                               const LanguageTable& languages) {
    const std::string name = helper.program.path.filename();
    Task task = is_function ? checker_function_task() : Task{ProgramTask()};
    if (ProjectRules commands = commands_of(helper); !commands.run.empty() && !is_function) {
        task.project = std::move(commands);
        SourceSet files = helper.program;
        files.entry = files.files.begin()->first;
        return factory.make(
            {.name = name, .path = files.path, .language = project_language, .files = files}, task);
    }
    const auto program = submission_from_program(name, helper.program, helper.language,
                                                 {languages.file_types().types});
    if (!program)
        throw InputError(helper.program.path.string() + ": a " + role +
                         " must be source code, and this holds none");
    if (is_function && program->language != "python" && program->language != "javascript")
        throw InputError(helper.program.path.string() +
                         ": a checker function must be in Python or JavaScript");
    if (!helper.compile_flags.empty()) task.compile_flags[program->language] = helper.compile_flags;
    // testlib.h and its like take long to compile.
    task.least_compile_time_ms = 60'000;
    return factory.make(*program, task);
}

std::string validating_tool_for(const Helper& helper) {
    const std::string extension = lowercase_extension(helper.program.entry);
    return extension == ".ctd" ? "checktestdata" : extension == ".viva" ? "viva" : "";
}

}  // namespace grader
