#include "engine/engine.hpp"

#include <malloc.h>
#include <algorithm>
#include <deque>
#include <utility>

#include "engine/generating.hpp"
#include "engine/group_grader.hpp"
#include "engine/helpers.hpp"
#include "engine/time_limit.hpp"
#include "os/error.hpp"
#include "os/machine.hpp"
#include "os/stop.hpp"
#include "problems/bundled.hpp"
#include "result/repeats.hpp"
#include "text/strings.hpp"
#include "toolchain/solution_factory.hpp"

namespace grader {
namespace {

/// As many as there are cores, unless their solutions could exhaust the memory together.
int default_jobs(const Suite& suite) {
    constexpr uint64_t runtime_mb = 256;
    int64_t memory_mb = 0;
    for (const Limits& limits : suite.limits) memory_mb = std::max(memory_mb, limits.memory_mb);
    const uint64_t fitting =
        usable_memory_bytes() / mebibyte / (static_cast<uint64_t>(memory_mb) + runtime_mb);
    return static_cast<int>(
        std::clamp<uint64_t>(fitting, 1, static_cast<uint64_t>(usable_cores())));
}

/// Those that a package states for this one of its own solutions.
std::vector<std::string> own_compile_flags(const Suite& suite, const Submission& submission) {
    if (!suite.package || suite.package->source_types.empty()) return {};
    std::error_code absent;
    const auto type = suite.package->source_types.find(fs::canonical(submission.path, absent));
    const bool applies =
        type != suite.package->source_types.end() && type->second.language == submission.language;
    return applies ? type->second.compile_flags : std::vector<std::string>();
}

std::unique_ptr<Solution> make_solution(SolutionFactory& factory, const Suite& suite,
                                        const Submission& submission) {
    const std::vector<std::string> flags = own_compile_flags(suite, submission);
    if (flags.empty()) return factory.make(submission, suite.task);
    Task task = suite.task;
    std::vector<std::string>& all = task.compile_flags[submission.language];
    all.insert(all.begin(), flags.begin(), flags.end());
    return factory.make(submission, task);
}

/// One workload under way.
struct SuiteRun {
    const Workload& workload;
    OpenSolutions opened;
    Results results;
    std::unique_ptr<GroupGraderRunner> grader = {};
    std::vector<Repeats> repeats{opened.solutions.size()};

    void grade(SolutionResult& solution) {
        if (!grader || solution.cases.empty() || solution.verdict == Verdict::JE) return;
        try {
            solution.grades = grader->grade(solution.cases, results.suite);
        } catch (const JudgeError& error) {
            solution.cases[0] = {.verdict = Verdict::JE, .message = error.what()};
        }
        total_up(solution, results.suite);
    }

    void deliver(SolutionResult solution) {
        solution.student_id = workload.submissions[results.solutions.size()].student_id;
        grade(solution);
        results.solutions.push_back(std::move(solution));
        record_failed_cases(results.suite, workload.suite, results.solutions.back());
        if (workload.progress.on_solution) workload.progress.on_solution(results.solutions.back());
    }

    Batch batch_for(size_t round, size_t rounds) {
        const bool is_last = round + 1 == rounds;
        JudgeEvents events{
            [this, rounds, is_last, next = size_t{0}](SolutionResult solution) mutable {
                Repeats& own = repeats[next++];
                if (rounds == 1) return deliver(std::move(solution));
                own.add(std::move(solution));
                if (is_last) deliver(std::move(own).merged(results.suite));
            }};
        if (is_last && workload.progress.on_start)
            events.on_start = [this] { workload.progress.on_start(results.suite); };
        events.on_ruling = workload.progress.on_ruling;
        opened.options.discards = is_last;
        return {workload.suite, results.suite, opened.solutions, opened.options, std::move(events)};
    }
};

/// Each round takes every solution once, so that a slow spell of the machine hits all alike.
void judge_rounds(std::deque<SuiteRun>& runs, size_t rounds, const Counter& on_cases) {
    for (size_t round = 0; round < rounds; ++round) {
        std::vector<Batch> batches;
        batches.reserve(runs.size());
        for (SuiteRun& run : runs) batches.push_back(run.batch_for(round, rounds));
        judge_all(batches, [&](size_t done, size_t total) {
            if (on_cases) on_cases(round * total + done, rounds * total);
        });
    }
}

}  // namespace

/// A sandbox's closed files are fixed when it is made, and the warm compilers run in it.
struct Engine::Toolchains {
    Toolchains(const LanguageTable& languages, const EngineOptions& options,
               const std::vector<fs::path>& secrets, ReadOptions reading)
        : sandbox(options.installation.runtime_folder() / "grader-warden", options.sandbox,
                  secrets),
          cache(options.cache),
          factory(languages,
                  {sandbox, cache, options.installation.runtime_folder(),
                   options.installation.include_folder()},
                  std::move(reading)) {
        if (!options.refusal_log.empty()) sandbox.log_refusals(options.refusal_log);
    }

    Sandbox sandbox;
    CompileCache cache;
    SolutionFactory factory;
};

Engine::Engine(const LanguageTable& languages, EngineOptions options)
    : languages_(languages), options_(std::move(options)) {}

Engine::~Engine() = default;

void Engine::protect(const Suite& suite, const std::vector<Submission>& submissions) {
    bool has_new_files = false;
    for (const fs::path& path : input_files(suite, {}))
        has_new_files |= suite_files_.insert(path).second;
    for (const Submission& submission : submissions) {
        has_new_files |=
            !submission.path.empty() && submission_files_.insert(submission.path).second;
    }
    if (has_new_files) toolchains_.reset();
}

Engine::Toolchains& Engine::toolchains() {
    if (toolchains_) return *toolchains_;
    // None of these is ever granted. They are named in case one lies inside a runtime's folders.
    std::vector<fs::path> secrets(suite_files_.begin(), suite_files_.end());
    secrets.insert(secrets.end(), submission_files_.begin(), submission_files_.end());
    secrets.insert(secrets.end(), {options_.installation.data_folder(),
                                   options_.installation.runtime_folder() / "solvers"});
    if (!options_.cache.empty()) secrets.push_back(options_.cache);
    if (const auto home = environment_variable("HOME")) secrets.emplace_back(*home);
    ReadOptions reading{options_.source_encoding};
    std::error_code gone;
    for (const std::string& path : suite_files_) reading.closed.insert(fs::canonical(path, gone));
    toolchains_ = std::make_unique<Toolchains>(languages_, options_, secrets, std::move(reading));
    return *toolchains_;
}

OpenSolutions Engine::open(const Suite& suite, const std::vector<Submission>& submissions) {
    protect(suite, submissions);
    SolutionFactory& factory = toolchains().factory;
    OpenSolutions opened{{}, {jobs_for(suite), options_.isolation}};
    for (const Submission& submission : submissions)
        opened.solutions.push_back(make_solution(factory, suite, submission));
    const auto open_checker = [&](const Checker& checker, const std::string& role) {
        return std::make_shared<CheckerProgram>(
            checker,
            make_helper_solution(checker, role, checker.protocol == Checker::Protocol::function,
                                 factory, languages_),
            role);
    };
    for (const Checker& checker : suite.task.checkers())
        opened.options.checkers.push_back(open_checker(checker, "checker"));
    if (const ProgramTask* program = suite.task.program();
        program != nullptr && program->static_validator)
        opened.options.static_validator =
            open_checker(*program->static_validator, "static validator");
    return opened;
}

std::shared_ptr<const HelperProgram> Engine::open_helper(const Helper& helper,
                                                         const std::string& role) {
    return std::make_shared<HelperProgram>(
        helper, role, make_helper_solution(helper, role, false, toolchains().factory, languages_));
}

int Engine::jobs_for(const Suite& suite) const {
    return options_.jobs ? *options_.jobs : default_jobs(suite);
}

CompileCache& Engine::cache() {
    return toolchains().cache;
}

Results Engine::judge(const Suite& suite, const std::vector<Submission>& submissions,
                      const JudgePlan& plan, const Progress& progress,
                      const std::stop_token& stop) {
    if (!suite.lacks_time_limit() && !suite.generation)
        return std::move(judge({{suite, submissions, plan, progress}}, stop)[0]);
    Suite ready = suite;
    protect(suite, submissions);
    generate_data(*this, ready, progress.on_cases, stop);
    require_time_limit(*this, ready, progress.on_cases, stop);
    return judge(ready, submissions, plan, progress, stop);
}

std::vector<Results> Engine::judge(const std::vector<Workload>& workloads,
                                   const std::stop_token& stop) {
    if (workloads.empty()) return {};
    const StopScope scope(stop);
    for (const Workload& workload : workloads) protect(workload.suite, workload.submissions);
    const int rounds = workloads[0].plan.repeat;
    std::deque<SuiteRun> runs;
    for (const Workload& workload : workloads) {
        const Suite& suite = workload.suite;
        const JudgePlan& plan = workload.plan;
        SuiteRun& run = runs.emplace_back(
            SuiteRun{workload, open(suite, workload.submissions), {record_suite(suite), {}}});
        JudgeOptions& options = run.opened.options;
        run.results.environment = {
            .grader = grader_version(),
            .sandbox = toolchains().sandbox.layers(),
            .jobs = options.jobs,
            .isolation = options_.isolation == Isolation::shared ? "shared" : "process",
            .fail_fast = plan.fail_fast,
            .repeat = rounds};
        if (plan.journal != nullptr) run.results.environment.build = build_digest_.get();
        for (const Submission& submission : workload.submissions) {
            if (const auto flags = own_compile_flags(suite, submission); !flags.empty())
                run.results.environment.compile_flags[submission.name] = join(flags, " ");
        }
        if (plan.points_if_solved)
            score_as_solved_or_not(run.results.suite, *plan.points_if_solved);
        run.results.suite.skips_are_unknown = plan.fail_fast || plan.skips_are_unknown;
        run.results.suite.is_revealed = plan.reveals;
        options.fail_fast = plan.fail_fast;
        options.plan_for = plan.plan_for;
        options.journal = plan.journal;
        // The package format allows it. A case with no answer yet is run for its own output.
        options.runs_equal_cases_once =
            suite.package && std::ranges::all_of(suite.cases, &Case::has_answer);
        if (plan.journal != nullptr) plan.journal->start(run.results);
        if (std::ranges::none_of(suite.score_tree, [](const ScoreNode& node) {
                return node.grader_arguments.has_value();
            }))
            continue;
        run.grader = std::make_unique<GroupGraderRunner>(
            open_helper(suite.package.value().grader.value(), "grader"));
        SolutionResult perfect{
            .name = "", .language = "", .cases = {suite.cases.size(), {Verdict::AC}}};
        run.grade(perfect);
        run.results.suite.full_grades = std::move(perfect.grades);
    }
    // Results are made on other threads, which cannot reuse what reading the suites has freed.
    ::malloc_trim(0);
    judge_rounds(runs, static_cast<size_t>(rounds), workloads[0].progress.on_cases);

    std::vector<Results> all;
    for (SuiteRun& run : runs) {
        std::set<std::string> used;
        for (const Submission& submission : run.workload.submissions)
            used.insert(submission.language);
        for (const auto& checker : run.opened.options.checkers) used.insert(checker->language());
        std::map<std::string, std::string>& versions = run.results.environment.toolchains;
        for (const std::string& language : used) {
            if (auto version =
                    toolchains().factory.toolchain_of(language, run.workload.suite.task.project))
                versions[language] = std::move(*version);
        }
        share_unknown_max_score(run.results.solutions);
        all.push_back(std::move(run.results));
    }
    return all;
}

std::optional<std::string> Engine::toolchain_of(const std::string& language) {
    return toolchains().factory.toolchain_of(language);
}

void Engine::precompile() {
    toolchains().factory.precompile();
}

LoadOptions load_options(const LanguageTable& languages) {
    LoadOptions options{known_problems(), {}};
    for (const FileType& type : languages.file_types().types)
        options.languages.push_back(type.language);
    return options;
}

std::vector<fs::path> input_files(const Suite& suite, const std::vector<Submission>& submissions) {
    std::vector<fs::path> paths = suite.files;
    if (suite.folder) paths.push_back(*suite.folder);
    paths.insert(paths.end(), suite.data_files.begin(), suite.data_files.end());
    paths.insert(paths.end(), suite.named_files.begin(), suite.named_files.end());
    if (suite.storage) paths.push_back(suite.storage->path());
    for (const Checker& checker : suite.task.checkers()) {
        const ProgramFiles& program = checker.program;
        for (const auto& file : program.files)
            paths.push_back((program.is_folder ? program.path : program.path.parent_path()) /
                            file.first);
    }
    for (const Submission& submission : submissions) {
        if (!submission.path.empty()) paths.push_back(submission.path);
    }
    return paths;
}

}  // namespace grader
