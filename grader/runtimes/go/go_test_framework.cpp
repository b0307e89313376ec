// `go test -c` makes a program of each package that has tests. shipped/src/judge/tests runs in it.
#include "runtimes/go/go_module.hpp"
#include "runtimes/go/tested_module.hpp"
#include "text/strings.hpp"
#include "toolchain/commands/test_programs.hpp"
#include "toolchain/framework.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

/// As Go does, it leaves out folders of data and of others' code.
bool is_in_tested_package(const fs::path& file) {
    return is_go_test(file) && std::ranges::none_of(file, [](const fs::path& part) {
               return part == "testdata" || part == "vendor" || part.native().starts_with('_') ||
                      part.native().starts_with('.');
           });
}

class GoTestBuilder final : public TestProgramsBuilder {
public:
    using TestProgramsBuilder::TestProgramsBuilder;

    Compiled build(const SourceSet& sources, const Target& target) override try {
        std::map<fs::path, Words> packages;
        for (const fs::path& file : offered_test_files(target)) {
            if (is_in_tested_package(file)) packages[file.parent_path()].push_back(file.filename());
        }
        if (packages.empty()) return {};
        const ProjectContext project = project_context("go.mod", target);
        const fs::path root = tools().fill_in({"{root}"}).at(0);
        TestedModule module = make_tested_module(sources.files, target, root, project.version);
        BuildRecipe recipe = recipes_for("go", {module.files, {.main = "go.mod"}}, project).front();
        const fs::path top = fs::path(go_modules_folder) / module.name;
        std::vector<TestProgram> programs;
        for (const auto& [folder, names] : packages) {
            CompileUnit unit{.main = top / folder, .settings = recipe.program.settings};
            unit.environment["GRADER_MODULE"] = module.name;
            unit.source_lists = {names};
            programs.push_back({std::move(unit), folder / ""});
        }
        Compiled compiled = build_programs(std::move(recipe), std::move(programs), test_commands(),
                                           std::move(module.files), target);
        if (compiled.errors) compiled.errors = without_headings(*compiled.errors);
        return compiled;
    } catch (const ManifestError& error) {
        return {.errors = error.what()};
    }

private:
    Commands preparation() const override {
        Commands commands = CommandBuilder::preparation();
        // Only where the definition keeps a compiled library of its own.
        if (contains(commands.environment["GOFLAGS"], "-pkgdir"))
            commands.compile.push_back({"sh", "-c", R"("$0" install -p=4 $("$0" list -deps "$@"))",
                                        "{go}", "testing", "testing/internal/testdeps",
                                        "testing/iotest", "testing/quick", "encoding/json"});
        return commands;
    }

    /// The definition's `go build`, with its flags.
    Commands test_commands() const {
        const Commands& own = tools().spec().program;
        Words step = split_steps(own.compile).compiler;
        const auto verb = std::ranges::find(step, "build");
        if (verb == step.end() || !names_source(step.back()))
            throw UnfitCommand(step, "is no `go build` of the sources, and so builds no tests");
        *verb = "test";
        step.insert(verb + 1, {"-c", "-vet=off"});
        step.back() = "{main}";
        return {.compile = {{"{prepared}/adapter", "tests", "{main}", "{sources}"}, step},
                .environment = own.environment};
    }

    static std::string without_headings(const std::string& errors) {
        Words lines;
        for (const std::string_view line : split_lines(errors)) {
            if (!line.starts_with("# ") && !line.starts_with("FAIL")) lines.emplace_back(line);
        }
        return join(lines, "\n");
    }
};

class GoTestRuntime final : public TestProgramsRuntime {
public:
    using TestProgramsRuntime::TestProgramsRuntime;

    LaunchPlan plan(const Launch& launch) override {
        LaunchPlan plan = TestProgramsRuntime::plan(launch);
        // Nothing can catch these on a goroutine of the student's.
        plan.report_marks = {"panic: ", "fatal error: "};
        return plan;
    }
};

const Registered<FrameworkKind> go_test_framework(
    {"go", {"go"}, make_part<GoTestBuilder>, make_part<GoTestRuntime>});

}  // namespace
}  // namespace grader
