// As under Cargo, the student's code is a library, and each file of tests is a program that uses
// it. shipped/tests/lib.rs runs in that program.
#include <spdlog/fmt/fmt.h>

#include "runtimes/rust/cargo_package.hpp"
#include "runtimes/rust/library_crates.hpp"
#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/commands/test_programs.hpp"
#include "toolchain/framework.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

/// The first words of the paths in the teacher's tests.
class RustTestNames {
public:
    void read(const std::string& text) {
        const std::vector<Token> tokens = tokens_of(text, syntax_of("any.rs"));
        bool is_in_use = false;
        for (size_t at = 1; at < tokens.size(); ++at) {
            const Token& before = tokens[at - 1];
            is_in_use = (is_in_use || before.is("use")) && !before.is(";");
            if (tokens[at].kind != Token::Kind::word) continue;
            const std::string word(tokens[at].text);
            const bool follows_colons = at > 2 && has_code_at(tokens, at - 2, {":", ":"});
            if (before.is("mod")) modules_.insert(word);
            if (before.is("mod") && is_one_of(tokens, at + 1, {";"})) module_files_.insert(word);
            if (before.is("use") || before.is("crate") ||
                (follows_colons && tokens[at - 3].is("use"))) {
                imported_.push_back(word);
            } else if (is_in_use || before.is("mod")) {
                local_.insert(word);
            } else if (!follows_colons && !before.is(".") && word[0] >= 'a' &&
                       has_code_at(tokens, at + 1, {":", ":"}) &&
                       !is_one_of(tokens, at + 3, {"<"})) {
                in_paths_.push_back(word);
            }
        }
    }

    bool is_module_file(const std::string& name) const { return module_files_.contains(name); }

    /// Those that may name a crate other than Rust's own, the likeliest first.
    Words crates() const {
        static const Words built_in = split_words(
            "std core alloc test proc_macro crate self super rustfmt clippy bool char str f32 f64 "
            "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize");
        Words names = imported_;
        std::stable_partition(names.begin(), names.end(),
                              [](const auto& name) { return name[0] >= 'a'; });
        std::ranges::copy_if(in_paths_, std::back_inserter(names),
                             [&](const auto& name) { return !local_.contains(name); });
        std::erase_if(names, [&](const std::string& name) {
            return modules_.contains(name) || std::ranges::count(built_in, name) > 0;
        });
        return names;
    }

private:
    Words imported_;
    Words in_paths_;
    std::set<std::string> local_;
    std::set<std::string> modules_;
    std::set<std::string> module_files_;
};

/// The teacher's files under src/ are a part of the student's crate.
bool is_rust_test_code(const fs::path& file) {
    return file.extension() == ".rs" && std::ranges::count(file, "src") == 0;
}

/// The folder above tests/, or else the file's own.
fs::path package_of_test(const fs::path& test) {
    fs::path folder;
    for (const fs::path& part : test.parent_path()) {
        if (part == "tests") break;
        folder /= part;
    }
    return folder;
}

/// Cargo takes tests/NAME.rs and tests/NAME/main.rs. A file that is named counts wherever it is.
bool is_test_crate(const fs::path& file, const Target& target, const RustTestNames& names) {
    const fs::path folder =
        (file.filename() == "main.rs" ? file.parent_path() : file).parent_path();
    const bool is_placed = folder.filename() == "tests" ||
                           std::ranges::any_of(target.tests, [&](const fs::path& path) {
                               return path == file || path == folder;
                           });
    return is_rust_test_code(file) && is_placed && file.filename() != "mod.rs" &&
           !names.is_module_file(file.stem());
}

/// Empty if it is not clear which file starts the crate.
std::string crate_root_among(const Files& files, const fs::path& package, const std::string& name,
                             const Target& target) {
    for (const fs::path& folder : {package, fs::path()}) {
        for (const std::string& file : Words{"lib.rs", name + ".rs", "main.rs"}) {
            for (const fs::path& path : {folder / "src" / file, folder / file}) {
                if (files.contains(path) &&
                    !(target.provided.contains(path) && is_rust_test_code(path)))
                    return path;
            }
        }
    }
    Words own;
    for (const auto& file : files) {
        if (file.first.ends_with(".rs") && !target.provided.contains(file.first))
            own.push_back(file.first);
    }
    return own.size() == 1 ? own[0] : "";
}

class RustTestBuilder final : public TestProgramsBuilder {
public:
    using TestProgramsBuilder::TestProgramsBuilder;

    Compiled build(const SourceSet& sources, const Target& target) override {
        Job job{sources.files, target};
        for (const std::string& file : target.provided) {
            if (is_rust_test_code(file)) job.names.read(job.files.at(file));
        }
        std::ranges::copy_if(
            offered_test_files(target), std::back_inserter(job.tests),
            [&](const auto& file) { return is_test_crate(file, target, job.names); });
        if (job.tests.empty()) return {};
        job.package = package_of_test(job.tests[0]);
        // The student's tests/common.rs would clash with the teacher's tests/common/mod.rs.
        std::erase_if(job.files, [&](const auto& file) {
            return is_within(file.first, job.package / "tests") &&
                   !target.provided.contains(file.first);
        });
        const std::string manifest =
            nearest_file(job.files, job.package, "Cargo.toml").value_or("");
        if (manifest.empty()) return build_with(job, std::nullopt);
        Compiled compiled = build_with(job, manifest);
        if (!compiled.errors || target.provided.contains(manifest)) return compiled;
        // A faulty manifest does no harm to code that builds without it.
        Compiled plain = build_with(job, std::nullopt);
        return plain.errors ? std::move(compiled) : std::move(plain);
    }

private:
    struct Job {
        Files files;
        const Target& target;
        RustTestNames names = {};
        std::vector<fs::path> tests = {};
        fs::path package = {};
    };

    /// Only unstable features let another function receive the tests that #[test] collects.
    Commands preparation() const override {
        const fs::path source = resources().runtime_folder / "languages/rust/tests/lib.rs";
        return {.compile = {{"{rustc}", "--edition=2021", "--crate-name=judge_tests",
                             "--crate-type=rlib", "-O", "--out-dir={prepared}",
                             without_placeholders(source)}},
                .environment = {{"RUSTC_BOOTSTRAP", "1"}}};
    }

    static TestedPackage plain_package(const ProjectContext& project) {
        const Files manifest{{"Cargo.toml", "[package]\nname = 'solution'\nedition = '2021'\n"}};
        return read_tested_package(manifest, "Cargo.toml", project);
    }

    Compiled build_with(const Job& job, const std::optional<std::string>& manifest) try {
        const Target& target = job.target;
        const ProjectContext project = project_context(job.tests[0], target);
        auto [recipe, name] =
            manifest ? read_tested_package(job.files, *manifest, project) : plain_package(project);
        std::ranges::for_each(recipe.libraries, require_passable_words);
        recipe.files = job.files;
        const bool is_teachers = manifest && target.provided.contains(*manifest);
        CompileUnit unit = is_teachers ? recipe.program : plain_package(project).recipe.program;
        name = name_in_tests(job, name, is_teachers, unit);

        CompileUnit& library = recipe.libraries.back();
        if (!manifest || !job.files.contains(library.main))
            library.main = crate_root_among(job.files, job.package, name, target);
        if (library.main.empty())
            return {.errors = "the tests use its crate, and it has no lib.rs or main.rs"};
        const Words checks{"-Cdebug-assertions=on", "-Coverflow-checks=on"};
        for (CompileUnit& each : recipe.libraries) append(each.settings, checks);
        const auto is_edition = [](const std::string& word) {
            return word.starts_with("--edition");
        };
        if (std::ranges::any_of(target.flags, is_edition))
            std::erase_if(library.settings, is_edition);
        append(library.settings, target.flags);

        append(unit.settings, checks);
        append(unit.settings,
               {"--test", "--cap-lints=allow", "-Zcrate-attr=feature(custom_test_frameworks)",
                "-Zcrate-attr=test_runner(judge_tests::serve)",
                fmt::format("--extern={}={}/{}", name, output_folder, library.output_name)});
        unit.environment["RUSTC_BOOTSTRAP"] = "1";
        std::vector<TestProgram> programs;
        for (const fs::path& test : job.tests) {
            unit.main = test;
            unit.source_lists = {{as_argument(test)}};
            // The folder of the build is gone when the test runs.
            const bool reads_as_it_compiles = contains(job.files.at(test), "!(concat!(");
            unit.environment["CARGO_MANIFEST_DIR"] =
                (reads_as_it_compiles ? "{folder}" : ".") / job.package;
            programs.push_back({unit, test});
        }
        return build_programs(std::move(recipe), std::move(programs), test_commands(), job.files,
                              target);
    } catch (const ManifestError& error) {
        return {.errors = error.what()};
    }

    /// The tests decide what the crate is called, since a student's manifest may be absent or say
    /// anything. A library of that name would be tested in its place, so that is a ManifestError.
    static std::string name_in_tests(const Job& job, const std::string& stated, bool is_teachers,
                                     const CompileUnit& unit) {
        const Words used = job.names.crates();
        const auto is_free = [&](const std::string& name) { return !has_extern_crate(unit, name); };
        const bool is_known = is_teachers || std::ranges::count(used, stated) > 0;
        if (!is_known && used.empty()) return "solution";
        if (is_known && is_free(stated)) return stated;
        const auto first_free = std::ranges::find_if(used, is_free);
        if (!is_known && first_free != used.end()) return *first_free;
        throw ManifestError(fmt::format(
            "the crate under test is {}, and one of the suite's libraries has that name",
            is_known ? stated : used[0]));
    }

    Commands test_commands() const {
        const Commands& own = tools().spec().program;
        Words step = split_steps(own.compile).compiler;
        const auto settings = std::ranges::find(step, "{settings}");
        if (settings == step.end() || tools().spec().compile_library.empty())
            throw UnfitCommand(step, "needs {settings} and compile_library to build unit tests");
        step.insert(settings, "--extern=judge_tests={prepared}/libjudge_tests.rlib");
        return {.compile = {step}, .environment = own.environment};
    }
};

class RustTestRuntime final : public TestProgramsRuntime {
public:
    using TestProgramsRuntime::TestProgramsRuntime;

    LaunchPlan plan(const Launch& launch) override {
        LaunchPlan plan = TestProgramsRuntime::plan(launch);
        Words files(launch.target.provided.begin(), launch.target.provided.end());
        std::erase_if(files, std::not_fn(is_rust_test_code));
        plan.command.environment.push_back("GRADER_TEST_FILES=" + join(files, "\n"));
        plan.report_marks = {"has overflowed its stack"};
        return plan;
    }
};

const Registered<FrameworkKind> rust_test_framework(
    {"rust", {"rust"}, make_part<RustTestBuilder>, make_part<RustTestRuntime>});

}  // namespace
}  // namespace grader
