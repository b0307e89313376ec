#include "toolchain/set_up/run_trial.hpp"

#include <algorithm>

#include "launch/sandboxed_runner.hpp"
#include "os/error.hpp"
#include "os/temp_dir.hpp"
#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/packed_files.hpp"
#include "toolchain/set_up/build_text.hpp"
#include "toolchain/set_up/stand_ins.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// The provided files, and stand-ins for what the one that is run names.
SourceSet files_to_run(const LanguageSpec& spec, const ProjectRules& rules) {
    SourceSet source{.files = rules.provided};
    for (const fs::path word : rules.run) {
        const auto file = rules.provided.find(word.lexically_normal());
        if (file == rules.provided.end()) continue;
        add_stand_ins(source.files, file->second, spec.files);
        add_stand_in_programs(source.files, file->second);
    }
    return source;
}

Outcome try_run(const LanguageSpec& spec, ProjectRules rules, const Resources& resources,
                bool starts_tools) {
    rules.starts_tools = starts_tools;
    rules.build.clear();
    Toolchain project(spec, resources, rules);
    return try_program(project, files_to_run(spec, rules), {}).value_or(Outcome());
}

/// Empty unless the driver is interpreted, speaks of processes, and names a student's file. Any
/// other may start a process only where a solution has failed.
Words command_of_driver(const LanguageSpec& spec, const ProjectRules& rules) {
    const Words& run = spec.toolchains[0].program.run;
    const std::string driver = provided_driver(rules, spec.files);
    if (driver.empty() || run.empty() || run.back() != "{main}" || contains(run[0], "{")) return {};
    const auto is_about_processes = [](const Token& token) {
        static const Words names{"subprocess", "child_process", "node:child_process",
                                 "system",     "popen",         "Open3"};
        return std::ranges::count(names, token.text) > 0;
    };
    const std::vector<Token> tokens = tokens_of(rules.provided.at(driver), syntax_of(driver));
    const auto names_own_file = [&](const Token& token) {
        return token.kind == Token::Kind::string &&
               std::ranges::any_of(words_in(token.text), [&](const fs::path& word) {
                   return spec.files.is_source(word) &&
                          !rules.provided.contains(word.lexically_normal());
               });
    };
    if (std::ranges::none_of(tokens, is_about_processes) ||
        std::ranges::none_of(tokens, names_own_file))
        return {};
    return {run[0], driver};
}

bool complains_of_refusal(const Outcome& outcome) {
    return !outcome.ending.is_clean_exit() &&
           (contains(outcome.err.tail, "not permitted") || contains(outcome.err.tail, "EPERM"));
}

bool needs_process(const LanguageSpec& spec, const ProjectRules& rules,
                   const Resources& resources) {
    const fs::path program = rules.run.at(0);
    const bool is_students = program.is_relative() && program.has_parent_path() &&
                             !rules.provided.contains(program.lexically_normal());
    if (is_students) return false;
    // It can run nothing by itself, whoever wrote the Makefile.
    if (program.filename() == "make" || program.filename() == "gmake") return true;
    const Outcome confined = try_run(spec, rules, resources, false);
    if (!confined.notes.was_refused_process) return false;
    // Some libraries try to start a tool and do well without, so the refusal must have mattered.
    const Outcome free = try_run(spec, rules, resources, true);
    return free.ending.breach == Breach::none && confined.ending.breach == Breach::none &&
           (free.ending.kind != confined.ending.kind || free.ending.code != confined.ending.code ||
            (complains_of_refusal(confined) && !complains_of_refusal(free)));
}

}  // namespace

std::string provided_driver(const ProjectRules& rules, const FileType& type) {
    if (!rules.run.empty()) {
        const auto word = std::ranges::find_if(
            rules.run, [&](const std::string& one) { return type.is_source(one); });
        const std::string path = word == rules.run.end() ? "" : fs::path(*word).lexically_normal();
        return rules.provided.contains(path) ? path : "";
    }
    if (!rules.decides_entry(type)) return {};
    SourceSet program{.files = {{"grader-stand-in", ""}}, .entry = "grader-stand-in"};
    try {
        apply_project_rules(program, rules, type);
    } catch (const InputError&) {
        return {};  // The student's own file starts.
    }
    return rules.provided.contains(program.entry) ? program.entry : "";
}

std::optional<Outcome> try_program(Toolchain& toolchain, const SourceSet& sources,
                                   const Words& arguments, const ByteSource* input) {
    constexpr std::chrono::seconds time(3);
    const Compiled compiled = toolchain.build(sources, {});
    if (compiled.errors) return std::nullopt;
    const TempDir folder;
    write_files(folder.path(), sources.files);
    write_files(folder.path(), compiled.files);
    const RunnerSettings settings{{time, time, 512 * mebibyte, mebibyte}, Isolation::process};
    LaunchPlan plan = toolchain.plan({compiled, {}, settings, folder.path(), sources.entry});
    plan.runs_programs = true;
    plan.command.working_folder = folder.path();
    plan.command.profile.readable.push_back(folder.path());
    plan.command.file_bytes = settings.bounds.output_bytes;
    plan.command.environment.push_back("GRADER_FILE=" + sources.file_name());
    plan.command.environment.push_back("GRADER_FOLDER=" + folder.path().string());
    const std::string command_line = encode(to_array(arguments));
    return make_sandboxed_runner(toolchain.resources().sandbox, std::move(plan), compiled.artifact,
                                 settings.isolation)
        ->start({command_line, settings.bounds, input})
        ->wait();
}

void require_run_needs_no_process(const LanguageSpec& spec, ProjectRules rules,
                                  const Resources& resources) {
    const bool has_run = !rules.run.empty();
    if (!has_run) rules.run = command_of_driver(spec, rules);
    if (rules.run.empty() || !needs_process(spec, rules, resources)) return;
    const std::string refusal =
        " starts another process or program, which the sandbox refuses; set limits.processes, or ";
    throw JudgeError(has_run ? "the suite's run command, " + join(rules.run, " ") + "," + refusal +
                                   "name the solution's own program or its interpreter there"
                             : "the suite's provided file " + rules.run.back() + refusal +
                                   "import the solution there");
}

}  // namespace grader
