#include "text/strings.hpp"
#include "toolchain/set_up/run_trial.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// The runner compiles it, once for all cases.
class PythonBuilder final : public Builder {
public:
    using Builder::Builder;

    Compiled build(const SourceSet& sources, const Target& /*target*/) override {
        // Both forms: the runner prefers the bytes if they declare an encoding that fits them.
        return {
            encode(Array{{sources.files.at(sources.entry)}, {sources.text()}, {sources.entry}})};
    }
};

/// The interpreter forks a child for each case.
class PythonRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    LaunchPlan plan(const Launch& launch) override {
        const Tool& python = tools().run_tool();
        Command command =
            tools().command_for(python, {"-S", "-B", "-X", "utf8"}, placeholders_of(launch));
        command.arguments.push_back(folder_ / "runner.py");
        // The path is as the site module makes it, which need not run again for each runner.
        append(command.environment, {"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1",
                                     "GRADER_PATH=" + python.facts.at("path")});
        command.profile.readable.push_back(folder_);
        preload(command, "grader-notes");
        LaunchPlan plan = fork_server(std::move(command), launch.settings);
        plan.max_resident_bytes +=
            static_cast<uint64_t>(tools().spec().runtime_memory_mb) * mebibyte;
        return plan;
    }

    /// A provided driver, and each provided file that it loads, must parse, and import no
    /// well-known library that the interpreter lacks.
    void require_sound(const ProjectRules& rules, Toolchain& toolchain) override {
        Words arguments{provided_driver(rules, spec().files)};
        const Words& run = rules.run;
        if (run.size() > 2 && run[1] == "-m") arguments = {"-m", run[2]};
        // A build may make or change any file.
        if (arguments[0].empty() || !rules.build.empty() ||
            (!run.empty() && !fs::path(run[0]).filename().string().starts_with("py")))
            return;
        const std::string script = "grader-check.py";
        SourceSet sources{.files = rules.provided, .entry = script};
        sources.files[script] = read_own_file(folder_ / "check_provided.py");
        sources.decode(spec().files);
        std::optional<Toolchain> by_command;
        if (!run.empty())
            by_command.emplace(spec(), resources(), ProjectRules{.run = {run[0], script}});
        const auto outcome = try_program(by_command ? *by_command : toolchain, sources, arguments);
        constexpr int found_fault = 3;
        if (outcome && outcome->ending.kind == Ending::Kind::exited &&
            outcome->ending.code == found_fault)
            throw JudgeError(std::string(trim(outcome->out.text)));
    }

private:
    fs::path folder_ = resources().runtime_folder / "python";
};

const Registered<BuilderKind> python_builder({"python", "Python", make_part<PythonBuilder>});
const Registered<RuntimeKind> python_runtime({"python", "Python", make_part<PythonRuntime>});

}  // namespace
}  // namespace grader
