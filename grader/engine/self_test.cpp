#include "engine/self_test.hpp"

#include "engine/workload.hpp"
#include "os/temp_dir.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

struct SelfTestSetup {
    LanguageTable languages;
    EngineOptions options;
};

SelfTest judge_known(const LanguageSpec& language, const LoadedProblem& problem,
                     const fs::path& file, const SelfTestSetup& setup) {
    JudgeQueue queue(setup.languages, setup.options);
    const Results results = judge_all(queue, {{std::make_shared<LoadedProblem>(problem),
                                               {{language.id(), file, language.id()}}}})
                                .at(0);
    const SolutionResult& result = results.solutions.at(0);
    if (result.verdict == Verdict::AC)
        return {SelfTest::Kind::passed, results.environment.toolchains.at(language.id())};
    if (result.verdict == Verdict::SKIP)
        return {SelfTest::Kind::not_installed,
                result.message.substr(result.message.find(": ") + 2)};
    const auto deciding = deciding_case(result);
    if (!deciding) return {SelfTest::Kind::failed, result.message};
    const CaseResult& failure = result.cases[*deciding];
    return {SelfTest::Kind::failed,
            std::string(meaning_of(result.verdict)) + ": " + failure.message + "\n" + failure.err};
}

/// With no known solution, an empty program must at least start and end.
SelfTest judge_empty(const LanguageSpec& language, LoadedProblem problem,
                     const SelfTestSetup& setup) {
    const TempDir folder;
    const fs::path file =
        folder.path() /
        ("empty" + (language.files.extensions.empty() ? "" : language.files.extensions[0]));
    write_file(file, "\n");
    problem.suite.cases[0].forget_answer();
    SelfTest test = judge_known(language, problem, file, setup);
    if (test.kind == SelfTest::Kind::passed)
        test.detail += "; only an empty program was tried, as it has no \"self_test\"";
    return test;
}

SelfTest judge_all_known(const LanguageSpec& language, const SelfTestSetup& setup) {
    const fs::path folder = setup.options.installation.runtime_folder() / "self-test";
    const auto suite = [&](const char* name) {
        return load_problem(folder / name, load_options(setup.languages));
    };
    if (language.id() == plugin_language)
        return judge_known(language, suite("function.json"), folder / "solution.so", setup);
    const ToolchainSpec& toolchain = language.toolchains[0];
    if (toolchain.program.self_test.empty())
        return judge_empty(language, suite("program.json"), setup);
    SelfTest test =
        judge_known(language, suite("program.json"), toolchain.program.self_test, setup);
    if (test.kind != SelfTest::Kind::passed || !toolchain.function ||
        toolchain.function->self_test.empty())
        return test;
    const SelfTest function =
        judge_known(language, suite("function.json"), toolchain.function->self_test, setup);
    return function.kind == SelfTest::Kind::failed ? function : test;
}

/// What to open for a refused file: its folder, unless that holds much else.
std::string opening_for(const fs::path& path) {
    const fs::path folder = fs::is_directory(path) ? path : path.parent_path();
    const bool is_crowded = std::distance(folder.begin(), folder.end()) <= 2 ||
                            folder.parent_path() == "/usr" || folder.parent_path() == "/home";
    return is_crowded && fs::is_directory(path) ? "" : is_crowded ? path : folder;
}

/// Opens what the self-test is refused until it passes, and then closes what it can do without.
Words folders_that_mend(const LanguageSpec& language, SelfTestSetup setup) {
    constexpr int max_rounds = 10;
    const TempDir scratch;
    const LanguageTable original = setup.languages;
    setup.options.refusal_log = scratch.path() / "refused";
    const auto passes_with = [&](const Words& folders) {
        write_file(setup.options.refusal_log, "");
        setup.languages = original;
        setup.languages.open_folders(language.id(), folders);
        return judge_all_known(*setup.languages.find(language.id()), setup).kind ==
               SelfTest::Kind::passed;
    };
    Words folders;
    for (int round = 0; !passes_with(folders); ++round) {
        const size_t known = folders.size();
        const std::string log = read_own_file(setup.options.refusal_log);
        for (const std::string_view path : split_lines(log)) {
            const std::string folder =
                path.starts_with('/') && !path.starts_with("/proc/") ? opening_for(path) : "";
            if (!folder.empty() && std::ranges::count(folders, folder) == 0)
                folders.push_back(folder);
        }
        if (folders.size() == known || round == max_rounds) return {};
    }
    for (const std::string& folder : Words(folders.rbegin(), folders.rend())) {
        Words fewer = folders;
        std::erase(fewer, folder);
        if (passes_with(fewer)) folders = fewer;
    }
    return folders;
}

}  // namespace

SelfTest run_self_test(const LanguageSpec& language, const LanguageTable& languages,
                       const EngineOptions& options) {
    const SelfTestSetup setup{languages, options};
    SelfTest test = judge_all_known(language, setup);
    if (test.kind != SelfTest::Kind::failed) return test;
    const Commands& commands = language.toolchains[0].program;
    if (const Words folders = folders_that_mend(language, setup); !folders.empty()) {
        test.detail = "the sandbox closes what it needs; add to its definition: \"readable\": [\"" +
                      join(folders, "\", \"") + "\"]\n" + test.detail;
    } else if (commands.self_test.empty() && !commands.compile.empty()) {
        return {SelfTest::Kind::passed,
                "installed, but not tried: give its definition a \"self_test\""};
    }
    return test;
}

}  // namespace grader
