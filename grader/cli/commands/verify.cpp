#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/interrupt.hpp"
#include "cli/names.hpp"
#include "cli/options/resume.hpp"
#include "cli/problem_run.hpp"
#include "cli/subcommand.hpp"
#include "engine/generating.hpp"
#include "engine/validation.hpp"
#include "engine/verification.hpp"
#include "os/append.hpp"
#include "os/error.hpp"
#include "problems/bundled.hpp"
#include "report/console.hpp"
#include "report/expectation_text.hpp"
#include "report/review_text.hpp"
#include "report/set_text.hpp"
#include "submission/archive.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

struct PackageRun : ProblemRun {
    using ProblemRun::ProblemRun;

    Examples all;
    Examples chosen;
    DataChecks checks;
    Validation validation;
    Journal* journal = nullptr;
};

class VerifyCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional(
            "PACKAGE", package_name_,
            "An ICPC or Polygon package, a folder of them, or an archive of either");
        arguments.text("--problem GLOB", problem_, problem_help);
        arguments.text("--only GLOB", only_, "Judge only the submissions whose name matches");
        arguments.flag("--fail-fast", fail_fast_,
                       "Stop each submission once its promise is decided");
        arguments.number<int64_t>("--max-timeouts N", max_timeouts_, 1, INT32_MAX,
                                  "Stop a group after N TLEs");
        resuming_.declare(arguments);
        arguments.flag("--exit-zero", exit_zero_,
                       "Exit with 0 where a promise is broken or data is not valid");
        options_.declare(arguments);
        reports_.declare(arguments);
    }

    ExitCode run() override {
        open_packages();
        Resumption resumption(resuming_, {.reveals = true, .is_narrowed = only_ || problem_},
                              reports_);
        std::vector<fs::path> inputs;
        for (const PackageRun& run : runs_)
            append(inputs, input_files(run.suite(), run.submissions));
        if (set_.is_set && reports_.feedback_folder())
            throw InputError("--feedback is for students, and a contest's examples have none");
        reports_.open(std::move(inputs), set_.name,
                      set_.is_set ? std::vector<std::string>() : runs_.at(0).names);
        Terminal terminal(reports_.text_stream());

        const SetResults results = verify(resumption, terminal);
        reports_.write(results);
        resumption.finish();
        for (const ProblemResults& problem : results.problems) explain(problem, terminal);
        if (results.is_set) terminal.print(set_table(results, terminal.style()));
        terminal.print(set_summary(results, terminal.style()));
        const ExitCode code = exit_code_for(results, exit_zero_);
        for (const ProblemResults& problem : results.problems) {
            if (code == ExitCode::success && skips_all_accepted(problem.results.solutions))
                throw InputError(
                    fmt::format("nothing shows that {} can be solved: no accepted submission is in "
                                "a supported language",
                                results.is_set ? printable(problem.name) : "the package"));
        }
        return code;
    }

private:
    std::string package_name_;
    std::optional<std::string> problem_;
    std::optional<std::string> only_;
    std::optional<int64_t> max_timeouts_;
    bool fail_fast_ = false;
    bool exit_zero_ = false;
    ResumeOptions resuming_;
    JudgingOptions options_;
    Reports reports_;
    ProblemSet set_;
    std::vector<PackageRun> runs_;

    void open_packages() {
        // Always a path, even where it is named like a bundled suite.
        const std::string path =
            contains(package_name_, "/") || find_problem(known_problems(), package_name_) == nullptr
                ? package_name_
                : "./" + package_name_;
        std::error_code absent;
        if (fs::is_regular_file(path, absent) && !is_archive(path) &&
            lowercase_extension(path) != ".json")
            refuse_as_no_package(package_name_);
        set_ = open_problem_set(path, options_.languages.table(), problem_);
        for (SetProblem& problem : set_.problems) {
            PackageRun run(set_, problem);
            unless_broken(set_, problem, [&](Suite& suite) { read_package(run, suite); });
            if (problem.suite && (!run.names.empty() || !only_)) runs_.push_back(std::move(run));
        }
        if (only_ && runs_.empty())
            throw InputError("no submission's name matches --only " + *only_ +
                             "; a name is a path such as accepted/a.py");
    }

    [[noreturn]] static void refuse_as_no_package(const std::string& name) {
        throw InputError(
            printable(name) +
            ": not a problem package, which is a folder with a problem.yaml or a problem.xml; "
            "a suite of any other kind has no example submissions, so use grader run");
    }

    void read_package(PackageRun& run, Suite& suite) const {
        if (!suite.package) refuse_as_no_package(set_.is_set ? run.set_name : package_name_);
        run.all = find_examples(suite, options_.languages.table());
        run.submissions = run.all.submissions;
        run.checks = suite.package->read_checks(suite);
        if (run.all.submissions.empty())
            throw InputError(
                "nothing to judge: " + printable(set_.is_set ? run.set_name : package_name_) +
                " has no submissions; grader check validates its data");
        options_.override_suite(suite);
        if (max_timeouts_) suite.limits[0].max_timeouts = max_timeouts_;
        for (size_t index = 0; index < run.all.submissions.size(); ++index) {
            const std::string& name = run.all.submissions[index].name;
            if (only_ && !name_matches(*only_, name) &&
                !name_matches(*only_, run.set_name + "/" + name))
                continue;
            run.chosen.submissions.push_back(run.all.submissions[index]);
            run.chosen.expectations.push_back(run.all.expectations[index]);
            run.names.push_back(name);
        }
    }

    void validate(Engine& engine, const Resumption& resumption, Terminal& terminal) {
        std::vector<DataUnderTest> packages;
        packages.reserve(runs_.size());
        for (const PackageRun& run : runs_)
            packages.push_back(
                {run.suite(), run.checks, resumption.earlier_validation(run.set_name)});
        auto run = runs_.begin();
        for (Validation& validation :
             validate_data(engine, packages, options_.counter_on(terminal, "checks of the data"),
                           interrupt_token()))
            (run++)->validation = std::move(validation);
    }

    void derive_limits(Engine& engine, Terminal& terminal) {
        std::vector<UntimedPackage> packages;
        std::vector<PackageRun*> untimed;
        for (PackageRun& run : runs_) {
            if (!run.suite().lacks_time_limit()) continue;
            packages.push_back({run.suite(), run.all, run.journal});
            untimed.push_back(&run);
        }
        if (!packages.empty() && !options_.quiet)
            terminal.print(
                fmt::format("Timing the accepted submissions{}, to derive the time limit\n",
                            set_.is_set ? " of " + count_of(packages.size(), "problem") : ""));
        const auto limits = derive_time_limits(
            engine, packages, options_.counter_on(terminal, "cases timed for the time limit"),
            interrupt_token());
        for (size_t index = 0; index < limits.size(); ++index) {
            PackageRun& run = *untimed[index];
            run.derived = limits[index];
            if (run.derived) continue;
            run.suite().limits[0].time_ms = Limits().time_ms;
            spdlog::warn(
                "{}no accepted submission could be timed, so the time limit is the usual {} ms",
                set_.is_set ? printable(run.set_name) + ": " : "", Limits().time_ms);
        }
    }

    Progress progress_for(PackageRun& run, Terminal& terminal) const {
        const ExpectationTable table(terminal.style(), run.names,
                                     run.suite().package.value().is_scoring);
        Progress progress = options_.progress_on(terminal);
        progress.on_start = [&, table](const SuiteRecord& record) {
            run.begin_report(record, {}, options_.quiet, terminal);
            if (!options_.quiet || !run.validation.faults.empty() ||
                !run.validation.warnings.empty())
                terminal.print(validation_text(run.validation, terminal.style()));
            if (!options_.quiet) terminal.print(table.heading());
        };
        progress.on_solution = [&, table](const SolutionResult& solution) {
            warn_if_unsupported(solution);
            if (!options_.quiet || solution.expectation->is_kept != true)
                terminal.print(table.row(solution));
            if (options_.verbose) terminal.print(run.report->case_lines(solution));
        };
        return progress;
    }

    static JournalRules journal_rules(const PackageRun& run) {
        JournalRules rules{.problem = run.set_name, .crosses_time_limits = true};
        for (size_t index = 0; index < run.names.size(); ++index) {
            if (needs_checker_messages(run.chosen.expectations[index]))
                rules.never_recalled.insert(run.names[index]);
        }
        return rules;
    }

    SetResults verify(Resumption& resumption, Terminal& terminal) {
        const InterruptScope interrupts;
        Engine engine(options_.languages.table(), options_.engine_options());
        prepare_runs(engine, set_, runs_, [&](const PackageRun& run) {
            generate_data(engine, run.suite(), options_.counter_on(terminal, "files generated"),
                          interrupt_token());
            engine.open(run.suite(), {});
        });
        SetResults results = begin_results(set_, terminal);

        resumption.begin(names_by_problem(runs_));
        validate(engine, resumption, terminal);
        for (PackageRun& run : runs_) run.journal = resumption.journal_for(journal_rules(run));
        derive_limits(engine, terminal);

        std::vector<Verification> packages;
        packages.reserve(runs_.size());
        for (PackageRun& run : runs_)
            packages.push_back({run.suite(), run.chosen, run.journal, progress_for(run, terminal)});
        for (Results& own : verify_examples(engine, packages, fail_fast_, interrupt_token())) {
            PackageRun& run = runs_[results.problems.size()];
            own.validation = std::move(run.validation);
            results.problems.push_back({run.problem->name, {}, std::move(own)});
        }
        terminal.print(resumption.reuse_text());
        return results;
    }

    void explain(const ProblemResults& problem, Terminal& terminal) const {
        const Results& results = problem.results;
        std::string text;
        if (!options_.quiet) {
            const ConsoleReport report(results.suite, nullptr, terminal.style(), {});
            text = review_text(results, terminal.style());
            for (const SolutionResult& solution : results.solutions)
                text += solution.verdict == Verdict::JE
                            ? report.explanation(solution, "")
                            : explain_broken_expectation(solution, results.suite, terminal.style());
        }
        text += expectation_warnings(results.solutions, terminal.style());
        if (set_.is_set && !text.empty())
            terminal.print("\nMore on " + terminal.style()(Style::bold, printable(problem.name)) +
                           "\n");
        terminal.print(text);
    }
};

}  // namespace

std::unique_ptr<Subcommand> make_verify_command() {
    return std::make_unique<VerifyCommand>();
}

}  // namespace grader
