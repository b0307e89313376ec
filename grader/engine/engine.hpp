#pragma once

#include <set>
#include <stop_token>

#include "engine/installation.hpp"
#include "formats/loader.hpp"
#include "judge/pool.hpp"
#include "os/lazy.hpp"
#include "sandbox/sandbox.hpp"
#include "toolchain/compile_cache.hpp"
#include "toolchain/spec.hpp"

namespace grader {

struct EngineOptions {
    Installation installation = own_installation();
    /// By default the usable cores, or as many as the memory allows.
    std::optional<int> jobs = {};
    SandboxMode sandbox = SandboxMode::required;
    Isolation isolation = Isolation::shared;
    /// Where compiled code is kept. Empty keeps none.
    fs::path cache = {};
    /// Of source files that are not UTF-8.
    std::optional<std::string> source_encoding = {};
    /// See Sandbox::log_refusals.
    fs::path refusal_log = {};
};

/// How one suite is judged.
struct JudgePlan {
    bool fail_fast = false;
    /// With more than one, times are medians and a verdict that changes fails.
    int repeat = 1;
    /// Whether results keep the contents of hidden cases.
    bool reveals = false;
    Journal* journal = nullptr;
    /// In place of `fail_fast`.
    std::function<CasePlan(size_t solution)> plan_for = {};
    /// As in a contest: a solution earns these points if it passes every case, and otherwise none.
    std::optional<double> points_if_solved = {};
    /// A case that `max_timeouts` skips is then left open, as one that `fail_fast` skips always is.
    bool skips_are_unknown = false;
};

/// Each may be empty. All are called on the caller's thread, except `on_ruling`.
struct Progress {
    /// The record lasts until the call that judges returns.
    std::function<void(const SuiteRecord&)> on_start = {};
    /// Several times a second.
    Counter on_cases = {};
    /// In the order given. The results keep what it adds.
    std::function<void(SolutionResult&)> on_solution = {};
    /// As in JudgeEvents.
    std::function<void(size_t solution, size_t test, Ruling& ruling)> on_ruling = {};
};

/// One suite's share of a run.
struct Workload {
    const Suite& suite;
    const std::vector<Submission>& submissions;
    JudgePlan plan = {};
    Progress progress = {};
};

/// Solutions to one suite, with its checkers. They last until the engine hears of more files.
struct OpenSolutions {
    Solutions solutions;
    JudgeOptions options;
};

/// Suites and submissions in, results out. It keeps its toolchains and warm compilers from one call
/// to the next. One thread at a time may use it, and the languages must outlive it.
class Engine {
public:
    explicit Engine(const LanguageTable& languages, EngineOptions options = {});
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    const LanguageTable& languages() const { return languages_; }

    /// Keeps these files from every solution and compiler from now on. `judge` does so for its own,
    /// but a run of several suites must name them all first: the first suite's solutions must not
    /// read the last one's answers, and hearing of new files restarts the warm compilers.
    void protect(const Suite& suite, const std::vector<Submission>& submissions);

    /// Generates the suite's data and derives its time limit, where those are still to do. Throws
    /// InputError, JudgeError, and Stopped once `stop` has asked and every process of a case has
    /// ended.
    Results judge(const Suite& suite, const std::vector<Submission>& submissions,
                  const JudgePlan& plan = {}, const Progress& progress = {},
                  const std::stop_token& stop = {});

    /// Several suites with one set of workers, each with its data and its time limit. The first's
    /// `repeat` and `on_cases` are for all. Gives their results in order.
    std::vector<Results> judge(const std::vector<Workload>& workloads,
                               const std::stop_token& stop = {});

    /// For work that makes its own cases. The suite must outlive them.
    OpenSolutions open(const Suite& suite, const std::vector<Submission>& submissions);

    /// It lasts until the engine hears of more files. Throws InputError if `helper` is no program.
    std::shared_ptr<const HelperProgram> open_helper(const Helper& helper, const std::string& role);

    /// How many workers may judge it at once.
    int jobs_for(const Suite& suite) const;
    CompileCache& cache();

    /// Its name and version, or nothing where it is not installed.
    std::optional<std::string> toolchain_of(const std::string& language);

    /// Builds the precompiled headers into the installation, which must be writable.
    void precompile();

private:
    struct Toolchains;

    const LanguageTable& languages_;
    EngineOptions options_;
    std::set<std::string> suite_files_;
    std::set<std::string> submission_files_;

    std::unique_ptr<Toolchains> toolchains_;
    Lazy<std::string> build_digest_{[this] { return options_.installation.build_digest(); }};

    Toolchains& toolchains();
};

/// What `load_suite` needs to know: the bundled problems and these languages.
LoadOptions load_options(const LanguageTable& languages);

/// The suite's files and the solutions'.
std::vector<fs::path> input_files(const Suite& suite, const std::vector<Submission>& submissions);

}  // namespace grader
