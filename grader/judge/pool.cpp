#include "judge/pool.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <thread>

#include "formats/case_file_guard.hpp"
#include "judge/schedule.hpp"
#include "os/stop.hpp"
#include "text/excerpt.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string kept_message(std::string_view message) {
    return excerpt_of(trim(message), max_kept_bytes);
}

std::vector<size_t> originals_of(const Suite& suite, const SuiteRecord& record) {
    Secrecy most_secret = Secrecy::none;
    for (const Case& test : suite.cases)
        most_secret = std::max(most_secret, secrecy_of(suite, test));
    std::map<std::pair<std::string_view, size_t>, size_t> first_of;
    std::vector<size_t> originals;
    originals.reserve(record.cases.size());
    for (const CaseRecord& test : record.cases) {
        const size_t index = originals.size();
        // A copy runs late if its original is skipped, and no case may follow a more secret one.
        const bool shares = secrecy_of(suite, suite.cases[index]) == most_secret;
        originals.push_back(
            shares ? first_of.try_emplace({test.digest, test.limits}, index).first->second : index);
    }
    return originals;
}

/// A batch under way. The pool's mutex guards what changes.
struct BatchState : Batch {
    JudgeContext context;
    Schedule schedule;
    std::vector<size_t> originals =
        options.runs_equal_cases_once ? originals_of(suite, record) : std::vector<size_t>();
    std::vector<SolutionResult> results{solutions.size()};
    /// For each solution, the workers that may have a runner of it.
    std::vector<int> holders = std::vector<int>(solutions.size());
    CaseFileGuard case_files{suite};

    BatchState(const Batch& batch, RunLock& run_lock)
        : Batch(batch),
          context{suite.task, options.checkers, run_lock, options.static_validator.get(),
                  provided_text_of(suite, record)},
          schedule(suite, solutions.size(), options.isolation,
                   [this](size_t index) { return solutions[index]->would_wait(); }) {}

    CasePlan plan_for(size_t solution) const {
        CasePlan plan = options.plan_for ? options.plan_for(solution) : CasePlan();
        if (options.fail_fast && !options.plan_for) {
            plan.stops_after = [this](size_t test, const CaseResult& result) {
                return is_failure(result.verdict) && !suite.cases[test].is_ignored;
            };
        }
        if (!originals.empty()) plan.originals = &originals;
        return plan;
    }

    /// Gives the card on which its cases go, or else its verdict in `result`.
    std::optional<Scorecard> get_ready(CaseJudge& judge, size_t index,
                                       SolutionResult& result) const {
        Solution& solution = *solutions[index];
        result.digest = solution.digest();
        // A file that was not read has no digest to be known by.
        Journal* journal = result.digest.empty() ? nullptr : options.journal;
        Recalled recalled;
        if (journal != nullptr)
            recalled = journal->begin(
                index, {result.name, result.language, result.digest, solution.toolchain()});
        Scorecard card(suite, record, result.language, plan_for(index), std::move(recalled.cases),
                       [journal, index](size_t test, const CaseResult& settled) {
                           if (journal != nullptr) journal->note_case(index, test, settled);
                       });
        if (card.is_complete()) return card;
        // A stored error may be from before the suite hid anything.
        const Preparation preparation =
            recalled.compile_error && context.provided_text == ProvidedText::shown
                ? Preparation{Preparation::Kind::compile_error, *recalled.compile_error}
                : judge.prepare(suite.limits[suite.cases[0].limits]);
        if (preparation.kind == Preparation::Kind::ready) return card;
        result.message = kept_message(solution.remark() + "\n" + preparation.message);
        if (preparation.kind == Preparation::Kind::compile_error) {
            result.verdict = Verdict::CE;
            if (journal != nullptr) journal->note_compile_error(index, result.message);
        } else if (preparation.kind == Preparation::Kind::unreadable) {
            result.verdict = Verdict::JE;
        } else {
            result.verdict = Verdict::SKIP;
            result.reason = preparation.kind == Preparation::Kind::missing ? "missing" : "language";
        }
        return std::nullopt;
    }
};

struct Work {
    BatchState* batch;
    Assignment assignment;
};

/// What one worker has at hand.
struct Worker {
    std::optional<Work> last;
    std::optional<CaseJudge> judge;
};

class Pool {
public:
    Pool(const std::vector<Batch>& batches, const Counter& on_cases) : on_cases_(on_cases) {
        for (const Batch& batch : batches) {
            batches_.emplace_back(batch, run_lock_);
            total_cases_ += batch.solutions.size() * batch.suite.cases.size();
            jobs_ = std::min(jobs_, static_cast<size_t>(batch.options.jobs));
        }
    }

    void run() {
        {
            std::vector<std::jthread> workers;
            stop_all_on_failure([&] {
                while (workers.size() < std::min(jobs_, total_cases_)) {
                    workers.emplace_back([this, stop = current_stop_token()] {
                        const StopScope scope(stop);
                        stop_all_on_failure([this] { work(); });
                    });
                }
                for (BatchState& batch : batches_) {
                    if (!deliver_results(batch)) return;
                }
            });
        }
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    const Counter& on_cases_;
    RunLock run_lock_;
    std::deque<BatchState> batches_;
    size_t total_cases_ = 0;
    size_t jobs_ = SIZE_MAX;
    std::mutex mutex_;
    std::condition_variable work_changed_;
    std::condition_variable solution_finished_;
    std::exception_ptr failure_;

    void notify_everyone() {
        work_changed_.notify_all();
        solution_finished_.notify_all();
    }

    void stop_all_on_failure(const std::function<void()>& body) {
        try {
            body();
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!failure_) failure_ = std::current_exception();
            notify_everyone();
        }
    }

    /// Returns false if a worker has failed.
    bool deliver_results(BatchState& batch) {
        constexpr std::chrono::milliseconds progress_period(100);
        if (batch.events.on_start) batch.events.on_start();
        for (size_t next = 0; next < batch.solutions.size();) {
            std::unique_lock lock(mutex_);
            const bool is_due = solution_finished_.wait_for(lock, progress_period, [&] {
                return failure_ || batch.schedule.is_finished(next);
            });
            if (failure_) return false;
            size_t settled = 0;
            for (const BatchState& any : batches_) settled += any.schedule.settled_cases();
            if (is_due) batch.results[next].cases = batch.schedule.release(next);
            lock.unlock();
            throw_if_stopped();
            if (is_due) {
                SolutionResult& result = batch.results[next];
                total_up(result, batch.record);
                // A hidden case's own message is not kept.
                if (is_failure(result.verdict) && result.message.empty())
                    result.message = batch.solutions[next]->remark();
                batch.events.on_solution(std::move(result));
                ++next;
            } else if (on_cases_) {
                on_cases_(settled, total_cases_);
            }
        }
        return true;
    }

    std::optional<Work> take_work(const std::optional<Work>& last) {
        if (const auto own =
                last ? last->batch->schedule.next(last->assignment.solution) : std::nullopt)
            return Work{last->batch, *own};
        for (BatchState& batch : batches_) {
            if (const auto next = batch.schedule.next(std::nullopt)) return Work{&batch, *next};
        }
        return std::nullopt;
    }

    /// Call it without the mutex.
    void drop_judge(Worker& worker) {
        if (!worker.judge) return;
        worker.judge.reset();
        BatchState& batch = *worker.last->batch;
        const size_t index = worker.last->assignment.solution;
        std::unique_lock lock(mutex_);
        const bool is_spent = --batch.holders[index] == 0 && batch.schedule.is_finished(index);
        lock.unlock();
        if (is_spent && batch.options.discards) batch.solutions[index]->discard();
    }

    /// Drops the worker's judge rather than wait with it: an idle runner is watched by nobody.
    std::optional<Work> await_work(Worker& worker) {
        std::unique_lock lock(mutex_);
        const auto is_open = [](const BatchState& batch) { return !batch.schedule.is_finished(); };
        while (!failure_ && std::ranges::any_of(batches_, is_open)) {
            if (auto next = take_work(worker.last)) {
                if (!suits_judge(worker, *next)) ++next->batch->holders[next->assignment.solution];
                return next;
            }
            if (worker.judge) {
                lock.unlock();
                drop_judge(worker);
                lock.lock();
            } else {
                work_changed_.wait(lock);
            }
        }
        return std::nullopt;
    }

    static bool suits_judge(const Worker& worker, const Work& next) {
        return worker.judge && worker.last->batch == next.batch &&
               worker.last->assignment.solution == next.assignment.solution &&
               worker.last->assignment.isolation == next.assignment.isolation;
    }

    void work() {
        Worker worker;
        while (const auto next = await_work(worker)) {
            BatchState& batch = *next->batch;
            const Assignment& assignment = next->assignment;
            if (!suits_judge(worker, *next)) {
                drop_judge(worker);
                worker.judge.emplace(*batch.solutions[assignment.solution], batch.context,
                                     assignment.isolation);
            }
            worker.last = next;
            if (assignment.test) {
                judge_case(batch, *worker.judge, assignment);
            } else {
                prepare(batch, *worker.judge, assignment.solution);
            }
        }
    }

    void prepare(BatchState& batch, CaseJudge& judge, size_t index) {
        SolutionResult result{batch.solutions[index]->name(), batch.solutions[index]->language()};
        std::optional<Scorecard> card;
        try {
            card = batch.get_ready(judge, index, result);
        } catch (const std::runtime_error& error) {
            result.verdict = Verdict::JE;
            result.message = kept_message(error.what());
        }
        const std::lock_guard lock(mutex_);
        batch.schedule.prepared(index, std::move(card));
        batch.results[index] = std::move(result);
        notify_everyone();
    }

    void judge_case(BatchState& batch, CaseJudge& judge, const Assignment& assignment) {
        const Case& test = batch.suite.cases[*assignment.test];
        Judged judged;
        const auto changed = batch.case_files.run(
            *assignment.test, batch.record.cases[*assignment.test].digest, [&] {
                judged = judge.judge(test, batch.suite.limits[test.limits],
                                     assignment.confirm_any_failure);
            });
        if (changed) judged = {{{.verdict = Verdict::JE, .message = *changed}}};
        const bool restarts = judged.needs_isolation;
        const std::lock_guard lock(mutex_);
        Schedule& schedule = batch.schedule;
        if (batch.events.on_ruling && schedule.is_current(assignment))
            batch.events.on_ruling(assignment.solution, *assignment.test, judged.ruling);
        if (restarts && batch.options.journal != nullptr && schedule.is_current(assignment))
            batch.options.journal->note_restart(assignment.solution);
        schedule.judged(assignment, std::move(judged));
        if (restarts || schedule.is_finished(assignment.solution) ||
            schedule.has_late_case(assignment.solution))
            notify_everyone();
    }
};

}  // namespace

void judge_all(const std::vector<Batch>& batches, const Counter& on_cases) {
    Pool(batches, on_cases).run();
}

}  // namespace grader
