#include <spdlog/fmt/fmt.h>

#include <random>

#include "cli/found_input.hpp"
#include "cli/names.hpp"
#include "cli/options/judging_options.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "engine/stress.hpp"
#include "formats/json/layout_members.hpp"
#include "os/error.hpp"
#include "report/console.hpp"
#include "submission/archive.hpp"
#include "text/display.hpp"
#include "text/excerpt.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string describe_trial(const Suite& model, const Trial& trial, const Style& style) {
    SuiteRecord record = record_suite(suite_of_one(model, trial.test));
    record.task->keep_contents(record.cases[0], trial.test);
    return ConsoleReport(record, model.task.problem(), style, {})
        .case_details(record.cases[0], trial.ruling.result);
}

class StressCommand {
public:
    explicit StressCommand(Arguments& arguments) {
        arguments.positional(
            "SUITE", suite_name_,
            "Gives the types, their bounds and the limits. " + std::string(suite_help));
        arguments.positional("SOLUTION", solution_name_, solution_help);
        arguments.text("--against SOLUTION", against_,
                       "The solution to trust (default: reference)");
        arguments.text(
            "--generator COMMAND", generator_,
            "Given a seed as its last argument, prints one input: JSON, or a program's text "
            "(default: inputs made from the types)");
        arguments.text("--layout FILE", layout_file_,
                       "JSON with a whole program's \"params\" and \"layout\", for a suite or "
                       "package that has none");
        arguments.number<double>("--seconds S", seconds_, 0.001, 1e6,
                                 "How long to search (default: 10)");
        arguments.number<uint64_t>("--seed S", seed_, 0, UINT64_MAX,
                                   "Repeat an earlier search (default: a random one)");
        arguments.text("--out FILE", out_,
                       "Save the shrunk input as a suite; - is standard output. A folder gets .in "
                       "and .ans files");
        options_.declare(arguments);
        arguments.parse();
    }

    ExitCode run() {
        LoadedProblem problem = open_problem(suite_name_, options_.languages(), false);
        options_.override_problem(problem);
        const Suite& suite = problem.suite;
        if (layout_file_) take_layout(problem);
        require_sources(problem);
        std::vector<Submission> submissions{
            find_one_submission(solution_name_, suite.task, options_.languages())};
        if (against_)
            submissions.push_back(find_one_submission(*against_, suite.task, options_.languages()));
        std::optional<FoundInput> out;
        if (out_) out.emplace(*out_, problem, submissions, is_archive(suite_name_));
        // Small enough for any language's generator to take as an int.
        const uint64_t seed = seed_.value_or(std::random_device()() % 1'000'000'000);
        Terminal terminal(OutputFile::text_stream_beside(out_));
        InterruptibleQueue judge = options_.start_queue();
        judge.queue.toolchains().protect(submissions);
        if (const auto derived = make_ready(judge.queue, problem, options_.counters_on(terminal))) {
            options_.time_limit_ms = derived->time_ms;
            terminal.print(time_limit_text(*derived));
        }
        // A package's cases may only now have been generated.
        std::optional<LaidOutInputs> laid_out;
        if (problem.input_layout) laid_out.emplace(*problem.input_layout, suite.cases);
        const bool is_typed = !generator_ && suite.task.problem() == nullptr;
        const TypedInputs source =
            generator_ ? TypedInputs{generator_inputs(*generator_, suite.task, seed), {}}
            : laid_out ? laid_out->made_up(seed)
            : is_typed ? typed_inputs(suite.task, suite.cases, seed)
                       : TypedInputs{problem_inputs(*suite.task.problem(), seed), {}};
        const auto time_budget =
            std::chrono::round<Duration>(std::chrono::duration<double>(seconds_.value_or(10)));
        StressPlan plan{submissions[0],
                        against_ ? std::optional(submissions[1]) : std::nullopt,
                        source.inputs,
                        time_budget,
                        source.simplify,
                        is_typed,
                        laid_out ? &*laid_out : nullptr};
        terminal.print(fmt::format("Stressing {} against {}, with --seed {}\n",
                                   printable(plan.solution.name), trusted_name(suite.task), seed));
        if (!source.bounds.empty()) terminal.print("Making inputs within these bounds:\n");
        for (const std::string& line : source.bounds) terminal.print("  " + printable(line) + "\n");
        print_progress(plan, terminal, suite);
        StressResult result = stress_solution(judge.queue, problem, plan);
        if (result.has_too_few) throw JudgeError(too_few_text(suite, result));
        if (result.trusted_failed) throw JudgeError(trusted_failure_text(suite, result));
        if (result.compile_errors) {
            terminal.print(pass_mark(false, terminal.style()) + ": CE (compile error)\n" +
                           printable_lines(*result.compile_errors, quote_margin));
            return ExitCode::failure;
        }
        if (result.rejected > 0)
            terminal.print(fmt::format("Passed over {} that a validator rejected\n",
                                       count_of(result.rejected, "input")));
        if (result.passed_over > result.rejected)
            terminal.print(fmt::format("Passed over {} that {} failed, as outside the problem\n",
                                       count_of(result.passed_over - result.rejected, "input"),
                                       trusted_name(suite.task)));
        if (!result.failure) {
            if (suite.task.objective())
                terminal.print("Objectives are not compared; grader run --baseline does that\n");
            terminal.print(fmt::format("{}: tried {}, and found no failure\n",
                                       pass_mark(true, terminal.style()),
                                       count_of(result.tried, "input")));
            return ExitCode::success;
        }
        Shrunk& shrunk = *result.failure;
        shrunk.trial.test.name = fmt::format("seed-{}", seed);
        if (out) out->save(shrunk.trial.test);
        terminal.print(
            shrunk.is_generated
                ? "The shortest failing input among further seeds:\n"
                : fmt::format("Shrunk in {}{}:\n", count_of(shrunk.steps, "step"),
                              shrunk.ran_out_of_time ? ", until the time for that ran out" : ""));
        terminal.print(describe_trial(suite, shrunk.trial, terminal.style()));
        const Case& found = shrunk.trial.test;
        if (suite.task.problem() != nullptr &&
            suite.task.problem()->solve(found.call().arguments) != *found.call().answer) {
            terminal.print("The expected answer comes from " + trusted_name(suite.task) +
                           ", and is itself wrong.\n");
        }
        if (out_ && *out_ != "-") terminal.print("Saved as " + printable(*out_) + "\n");
        return ExitCode::failure;
    }

private:
    std::string suite_name_;
    std::string solution_name_;
    std::optional<std::string> against_;
    std::optional<std::string> generator_;
    std::optional<std::string> layout_file_;
    std::optional<double> seconds_;
    std::optional<uint64_t> seed_;
    std::optional<std::string> out_;
    JudgingOptions options_;

    std::string trusted_name(const Task& task) const {
        return printable(against_.value_or(task.is_interactive() ? "the interactor" : "reference"));
    }

    void take_layout(LoadedProblem& problem) const {
        if (problem.suite.task.program() == nullptr)
            throw InputError("--layout is for whole programs, and this suite is not of those");
        problem.input_layout = read_layout_file(layout_file_.value());
        problem.origin.other_files.emplace_back(layout_file_.value());
    }

    void require_sources(const LoadedProblem& problem) const {
        const Task& task = problem.suite.task;
        if (task.tests() != nullptr) throw InputError("unit tests have no input to search for");
        if (task.program() != nullptr && !generator_ && !problem.input_layout)
            throw InputError(
                "this suite is of whole programs, so stress needs \"params\" and \"layout\", in "
                "the suite or in --layout FILE, or else a --generator");
        if (task.is_interactive() && against_)
            throw InputError("the interactor judges this suite, so stress takes no --against");
        if (task.problem() == nullptr && !task.is_interactive() && !against_)
            throw InputError("this suite is of no bundled problem, so stress needs --against");
    }

    void print_progress(StressPlan& plan, Terminal& terminal, const Suite& suite) const {
        plan.on_inputs = [&](Duration elapsed, uint64_t tried) {
            if (options_.quiet) return;
            terminal.show_progress(static_cast<double>(elapsed.count()) /
                                       static_cast<double>(plan.time_budget.count()),
                                   count_of(tried, "input"));
        };
        plan.on_failure = [&](const Trial& failure, uint64_t tried) {
            const Verdict verdict = failure.ruling.result.verdict;
            terminal.print(fmt::format("{}: tried {}, and the last gave {} ({})\n",
                                       pass_mark(false, terminal.style()), count_of(tried, "input"),
                                       code_of(verdict), meaning_of(verdict)));
            if (options_.verbose) terminal.print(describe_trial(suite, failure, terminal.style()));
        };
    }

    std::string trusted_failure_text(const Suite& suite, const StressResult& result) const {
        const std::string who = "the trusted solution " + trusted_name(suite.task);
        if (result.compile_errors)
            return who + " does not compile\n" +
                   printable_lines(*result.compile_errors, quote_margin);
        const Trial& trial = result.failure.value().trial;
        return fmt::format("{} failed with {} on input {}, so nothing can be said of the other\n{}",
                           who, code_of(trial.ruling.result.verdict), result.tried,
                           describe_trial(suite, trial, Style()));
    }

    std::string too_few_text(const Suite& suite, const StressResult& result) const {
        std::vector<std::string> causes;
        if (result.rejected > 0)
            causes.push_back(fmt::format("a validator rejected {}", result.rejected));
        if (result.passed_over > result.rejected)
            causes.push_back(fmt::format("the trusted solution {} failed on {}",
                                         trusted_name(suite.task),
                                         result.passed_over - result.rejected));
        const std::string start =
            fmt::format("{} of {}, so nothing can be said of the solution; {}",
                        join(causes, " and "), count_of(result.tried, "input"),
                        generator_ ? "mend the generator"
                                   : R"(state the parameters' "bounds", or give --generator)");
        const Trial& trial = result.failure.value().trial;
        if (!trial.objection)
            return fmt::format("{}. The first gave {}:\n{}", start,
                               code_of(trial.ruling.result.verdict),
                               describe_trial(suite, trial, Style()));
        const auto quoted = [](const std::string& text) {
            return printable_lines(excerpt_of(text, kibibyte, 20), quote_margin);
        };
        return fmt::format("{}. The first was:\n{}  and the objection to it:\n{}", start,
                           quoted(std::get<std::string>(trial.test.program().input)),
                           quoted(*trial.objection));
    }
};

}  // namespace

ExitCode stress_command(Arguments& arguments) {
    return StressCommand(arguments).run();
}

}  // namespace grader
