#include <spdlog/spdlog.h>

#include <algorithm>

#include "check/compare.hpp"
#include "check/tokens.hpp"
#include "cli/interrupt.hpp"
#include "cli/names.hpp"
#include "cli/problem_run.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "engine/examples.hpp"
#include "engine/generating.hpp"
#include "engine/validation.hpp"
#include "model/token_rules.hpp"
#include "report/expectation_text.hpp"
#include "report/set_text.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "toolchain/compile_flags.hpp"

namespace grader {
namespace {

void warn_of_loose_integers(const Suite& suite) {
    if (!suite.task.compares_text()) return;
    for (const Case& test : suite.cases) {
        if (test.terms->comparison != TextComparison::tokens) continue;
        const auto integer =
            find_loose_integer(test.answer_bytes(), parse_token_rules(test.terms->flags));
        if (!integer) continue;
        spdlog::warn(
            "case \"{}\": the float tolerance also applies to the integer {}, and accepts a "
            "different one for it; use a checker if integers must be exact",
            printable(test.name), *integer);
        return;
    }
}

/// Gives a line for each.
std::vector<std::string> wrong_answers(const Suite& suite) {
    std::vector<std::string> lines;
    for (const Case& test : suite.cases) {
        if (test.answer()->is_null()) continue;
        const Value answer = suite.task.problem()->solve(test.arguments());
        if (!find_difference(answer, *test.answer(),
                             std::get<FunctionTask>(suite.task.kind).comparison))
            continue;
        lines.push_back(fmt::format("{}: case \"{}\": expected is {}, but the answer is {}\n",
                                    printable(suite.files[test.limits].string()),
                                    printable(test.name), to_string(*test.answer()),
                                    to_string(answer)));
    }
    return lines;
}

struct CheckRun : ProblemRun {
    using ProblemRun::ProblemRun;

    /// None where no program has a say in them.
    std::optional<DataChecks> checks;
};

std::optional<DataChecks> checks_to_run(const Suite& package) {
    DataChecks data = package.package.value().read_checks(package);
    const auto is_plain = [](const DataCheck& check) {
        return check.kind == DataCheck::Kind::judged && !check.output;
    };
    if (data.validators.empty() && package.task.checkers().empty() &&
        std::ranges::all_of(data.checks, is_plain))
        return std::nullopt;
    return data;
}

class CheckCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("SUITE", suite_name_, suite_help);
        arguments.text("--problem GLOB", problem_, problem_help);
        options_.declare_engine(arguments);
    }

    ExitCode run() override {
        ProblemSet set = open_problem_set(suite_name_, options_.languages.table(), problem_);
        Terminal terminal;
        const std::map<std::string, Validation> validations = validate(set, terminal);
        bool is_sound = true;
        for (const SetProblem& problem : set.problems) {
            if (!problem.suite) continue;
            if (set.is_set)
                terminal.print(problem_heading(problem.name, problem.points, terminal.style()));
            const auto validation = validations.find(problem.name);
            is_sound &=
                report(*problem.suite,
                       validation != validations.end() ? &validation->second : nullptr, terminal);
        }
        if (!begin_results(set, terminal).broken.empty()) return ExitCode::bad_input;
        return is_sound ? ExitCode::success : ExitCode::failure;
    }

private:
    std::string suite_name_;
    std::optional<std::string> problem_;
    JudgingOptions options_;

    /// By the problem, for those that are packages.
    std::map<std::string, Validation> validate(ProblemSet& set, Terminal& terminal) const {
        const InterruptScope interrupts;
        Engine engine(options_.languages.table(), options_.engine_options());
        std::vector<CheckRun> runs;
        for (SetProblem& problem : set.problems) {
            unless_broken(set, problem, [&](const Suite& suite) {
                for (const LanguageSpec& spec : options_.languages.table().supported())
                    check_compile_flags(spec, suite.task);
                engine.protect(suite, {});
                find_examples(suite, options_.languages.table());
                auto checks = suite.package ? checks_to_run(suite) : std::nullopt;
                // With nothing to run, it needs no sandbox.
                if (checks || suite.generation)
                    runs.emplace_back(set, problem).checks = std::move(checks);
            });
        }
        prepare_runs(engine, set, runs, [&](const CheckRun& run) {
            generate_data(engine, run.suite(), terminal.counter("files generated"),
                          interrupt_token());
            if (run.checks) engine.open(run.suite(), {});
        });
        std::erase_if(runs, [](const CheckRun& run) { return !run.checks; });
        std::vector<DataUnderTest> packages;
        packages.reserve(runs.size());
        for (const CheckRun& run : runs) packages.push_back({run.suite(), run.checks.value()});
        std::map<std::string, Validation> validations;
        for (Validation& validation : validate_data(
                 engine, packages, terminal.counter("checks of the data"), interrupt_token()))
            validations.emplace(runs[validations.size()].problem->name, std::move(validation));
        return validations;
    }

    /// Returns whether all is well.
    static bool report(const Suite& suite, const Validation* validation, Terminal& terminal) {
        warn_of_loose_integers(suite);
        const std::string start = "Suite " + printable(suite.name) + ": ";
        if (validation != nullptr) terminal.print(validation_text(*validation, terminal.style()));
        if (validation != nullptr && !validation->faults.empty()) {
            terminal.print(start + "the data is not valid\n");
            return false;
        }
        const std::string heading = start + count_of(suite.cases.size(), "valid case");
        if (suite.task.problem() == nullptr) {
            terminal.print(heading + "; only a known problem's answers can be recomputed\n");
            return true;
        }
        const std::vector<std::string> wrong = wrong_answers(suite);
        terminal.print(
            join(wrong, "") + heading + "; " +
            (wrong.empty() ? "every answer is right" : count_of(wrong.size(), "wrong answer")) +
            "\n");
        return wrong.empty();
    }
};

}  // namespace

std::unique_ptr<Subcommand> make_check_command() {
    return std::make_unique<CheckCommand>();
}

}  // namespace grader
