#include <algorithm>

#include "cli/names.hpp"
#include "cli/options/adjustment_options.hpp"
#include "cli/options/baseline_options.hpp"
#include "cli/options/best_option.hpp"
#include "cli/options/solution_options.hpp"
#include "cli/set_command.hpp"
#include "os/error.hpp"
#include "report/adjustment_text.hpp"
#include "report/console.hpp"
#include "report/disagreement_text.hpp"
#include "report/objective_text.hpp"
#include "report/ranking.hpp"
#include "report/set_text.hpp"
#include "result/baseline.hpp"
#include "submission/archive.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

class RunCommand final : public SetCommand {
public:
    explicit RunCommand(Arguments& arguments) {
        options_.declare(arguments);
        arguments.text("--filter GLOB", plan_.filter, "Run only the cases whose name matches");
        arguments.flag("--fail-fast", plan_.fail_fast,
                       "Stop each solution at its first failed case");
        arguments.number<int64_t>("--max-timeouts N", plan_.max_timeouts, 1, INT32_MAX,
                                  "Stop a group after N TLEs");
        arguments.number<int64_t>(
            "--timeout-budget SECONDS", timeout_budget_s_, 1, INT32_MAX,
            "Stop a solution once the wall limits of its TLEs add up to this");
        arguments.number<int64_t>(
            "--repeat N", repeat_, 1, 10'000,
            "Run everything N times; report medians, and fail verdicts that change");
        baseline_.declare(arguments);
        declare_resuming(arguments);
        arguments.text("--shard K/N", options_.shard,
                       "Judge only the Kth of N shares of the solutions");
        arguments.flag("--reveal", plan_.reveals,
                       "Keep the inputs, answers and output of hidden cases");
        arguments.flag("--exit-zero", exit_zero_, "Exit with 0 where a solution failed");
        best_.declare(arguments);
        judging_.declare(arguments);
        reports_.declare(arguments);
        reports_.declare_gradebook(arguments);
        adjusting_.declare(arguments);
        arguments.parse();
    }

    ExitCode run() {
        refuse_partial_gradebook();
        // --entry alone passes over archives, whose students would then get 0.
        if (options_.entry && !options_.layout && reports_.roster() != nullptr)
            options_.layout.emplace();
        plan_.repeat = static_cast<int>(repeat_.value_or(1));
        if (timeout_budget_s_) plan_.timeout_budget_ms = 1000 * *timeout_budget_s_;
        plan_.is_narrowed = options_.only || options_.problem;
        set_ = open_problem_set(options_.suite, judging_.languages(), options_.problem);
        plan_.turns = baseline_.turn_plan(plan_, options_, set_, reports_.roster());
        // An export names every problem.
        if (!set_.is_contest)
            plan_.drop_filtered(set_.problems,
                                [](const SetProblem& own) { return own.loaded.get(); });
        std::vector<fs::path> inputs = find_work();
        require_resumable(plan_, reports_.results_file());
        require_feedback_outside_class();
        open_best(inputs);
        reports_.open(std::move(inputs), set_.name, authors());

        const SetResults results = judge_and_report();
        for (size_t index = 0; index < work_.size() && !judging_.quiet && !contest_; ++index)
            explain(work_[index], results.problems[index].results);
        for (const ProblemResults& problem : results.problems)
            terminal_->print(disagreement_text(problem.results));
        if (plan_.turns) print_comparison(results.problems[0].results);
        if (const std::string news = best_.finish(); !judging_.quiet) terminal_->print(news);
        if (!judging_.quiet) terminal_->print(adjustments_text(results));
        if (results.is_set) terminal_->print(set_table(results, terminal_->style()));
        terminal_->print(set_summary(results, terminal_->style()).substr(judging_.quiet ? 1 : 0));
        // A shard may have nothing to judge while the others do.
        const auto is_idle = [](const ProblemResults& problem) {
            return std::ranges::all_of(problem.results.solutions,
                                       [](const SolutionResult& solution) {
                                           return solution.reason == SkipReason::language;
                                       });
        };
        if (options_.shard && results.broken.empty() &&
            std::ranges::all_of(results.problems, is_idle))
            return ExitCode::success;
        return exit_code_for(results);
    }

private:
    SolutionOptions options_;
    AdjustmentOptions adjusting_;
    BaselineOptions baseline_;
    BestOption best_;
    std::optional<int64_t> repeat_;
    std::optional<int64_t> timeout_budget_s_;

    std::vector<std::string> authors() const {
        if (!contest_) return work_.empty() ? std::vector<std::string>() : work_[0].names();
        std::vector<std::string> names;
        for (const Team& team : contest_->teams) {
            if (!team.is_hidden) names.push_back(team.name);
        }
        return names;
    }

    void refuse_partial_gradebook() const {
        if (reports_.has_gradebook() &&
            (options_.shard || options_.only || plan_.filter || options_.problem))
            throw InputError(
                "--gradebook needs the whole class on every case, and does not go with --shard, "
                "--only, --filter or --problem; after shards, grader report writes it");
    }

    void read_adjustments_for(const std::vector<Submission>& everyone) {
        const std::vector<Author> students = transformed(everyone, [](const Submission& work) {
            return Author{work.name, work.student_id};
        });
        adjusting_.apply_to(adjustments_, students,
                            std::ranges::any_of(everyone, &Submission::is_late), reports_.roster());
        plan_.adjusts = adjusting_.late_penalty || adjusting_.file;
        std::erase_if(adjustments_.listed, [&](const Adjustment& adjustment) {
            return options_.only && !name_matches(*options_.only, adjustment.name);
        });
    }

    /// Gives the files that no report may overwrite, which include those of other shards.
    std::vector<fs::path> find_work() {
        FoundWork found = options_.find_submissions(set_, reports_.roster(), judging_.languages());
        if (found.log) adjusting_.refuse_for_attempts();
        if (!found.log && !found.by_problem.empty()) read_adjustments_for(found.by_problem[0]);
        // Before any is left out, since the sandbox closes only those that are judged.
        if (found.log ||
            (!found.by_problem.empty() && found.by_problem[0].size() > options_.solutions.size())) {
            for (const fs::path path : options_.solutions)
                judging_.compiling.require_apart_from(path, judging_.languages());
        }
        std::optional<Submission> baseline;
        if (plan_.turns)
            baseline = baseline_.take_baseline(
                found.by_problem[0], set_.problems[0].loaded->suite.task, judging_.languages());
        options_.keep_named(found);
        if (baseline) found.by_problem[0].insert(found.by_problem[0].begin(), *baseline);
        contest_ = std::move(found.log);
        plan_.judges_attempts = contest_.has_value();
        plan_.ranks = !contest_ && !options_.has_students(set_, reports_.roster());
        plan_.writes_page = reports_.has_page();
        for (SetProblem& problem : set_.problems) {
            if (!problem.loaded) continue;
            judging_.override_problem(*problem.loaded);
            work_.emplace_back(set_, problem);
            work_.back().submissions = std::move(found.by_problem[work_.size() - 1]);
        }
        std::vector<fs::path> inputs = input_files();
        if (adjusting_.file) inputs.emplace_back(*adjusting_.file);
        std::ranges::copy_if(options_.solutions, std::back_inserter(inputs),
                             [](const fs::path& path) { return is_archive(path); });
        append(inputs, found.files);
        plan_.is_shard = options_.shard.has_value();
        for (ProblemWork& work : work_) work.shard = options_.keep_own_shard(work.submissions);
        return inputs;
    }

    void open_best(std::vector<fs::path>& inputs) {
        const auto has_objective = [](const ProblemWork& work) {
            return work.loaded().suite.task.objective().has_value();
        };
        plan_.best = best_.open(std::ranges::any_of(work_, has_objective), inputs);
        if (plan_.best == nullptr) return;
        // So that it is closed to solutions, as a suite's own files are.
        for (const ProblemWork& work : work_)
            work.loaded().origin.other_files.push_back(inputs.back());
    }

    void require_feedback_outside_class() {
        if (!options_.has_students(set_, reports_.roster()) || !reports_.feedback_folder()) return;
        const fs::path feedback =
            fs::weakly_canonical(fs::absolute(*reports_.feedback_folder()) / "file").parent_path();
        for (const std::string& folder : options_.solutions) {
            if (feedback.parent_path() == fs::canonical(folder))
                throw InputError(
                    "the feedback folder lies among the students' folders, and would pass for one "
                    "of them next time");
        }
    }

    void print_solution(const SolutionResult& solution) override {
        // Of a contest's many attempts, only those that changed are news.
        if (contest_ && !judging_.verbose && contest_->has_recorded_results()) return;
        if (!judging_.quiet || solution.verdict != Verdict::AC)
            terminal_->print(report_->solution_line(solution));
    }

    void print_comparison(const Results& results) {
        const SolutionResult& baseline = results.solutions[0];
        if (!earns_on_some_case(baseline) && baseline.verdict != Verdict::JE)
            throw InputError("nothing to compare: the baseline " + printable(baseline.name) +
                             (baseline.verdict == Verdict::CE ? " does not compile"
                              : baseline.cases.empty()        ? " cannot be judged"
                                                              : " passes no case"));
        terminal_->print(baseline_text(results, terminal_->style()));
    }

    void explain(const ProblemWork& work, const Results& results) {
        const ConsoleReport report(results.suite, work.loaded().suite.task.problem(),
                                   terminal_->style(), work.names());
        JudgingOptions repeating = judging_;
        if (work.derived) repeating.time_limit_ms = work.derived->time_ms;
        std::string heading =
            set_.is_set ? "\nFailures in " + printable(work.set_name) + ":\n" : "";
        for (size_t index = 0; index < work.submissions.size(); ++index) {
            const SolutionResult solution = held_to_baseline(results, results.solutions[index]);
            if (solution.verdict == Verdict::AC || solution.verdict == Verdict::SKIP) continue;
            const int rounds = solution.against_baseline ? solution.against_baseline->rounds : 0;
            const std::string rerun =
                options_.rerun_command(work.submissions[index], solution, results.suite,
                                       work.set_name, repeating, plan_.repeat + rounds);
            terminal_->print(std::exchange(heading, "") + report.explanation(solution, rerun));
        }
        terminal_->print(objectives_to_text(results, judging_.verbose));
        terminal_->print(ranking_to_text(results));
    }
};

}  // namespace

ExitCode run_command(Arguments& arguments) {
    return RunCommand(arguments).run();
}

}  // namespace grader
