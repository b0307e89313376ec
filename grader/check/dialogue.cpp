// Who ended first must not depend on the scheduler: a solution that guesses wrong and crashes at
// once is usually gone before its guess is read. So "first" goes by cause. When a solution fails,
// the interactor is not told. It hears all that was said, and then either reaches a verdict, which
// stands, or waits for more, and then the failure stands.

#include "check/dialogue.hpp"

#include <future>

#include <sys/syscall.h>

#include "check/core_trials.hpp"
#include "check/relay.hpp"
#include "os/stop.hpp"

namespace grader {
namespace {

/// Waits for one of the two programs on a thread of its own, since waiting enforces its limits.
class Participant {
public:
    WatchControl control;

    void end() {
        dismiss();
        if (waiting_.valid()) waiting_.wait();
    }

    void follow(std::unique_ptr<Execution> execution) {
        waiting_ = std::async(std::launch::async,
                              [running = std::move(execution), stop = current_stop_token(),
                               notice = std::move(end_notice_.write)]() mutable {
                                  const StopScope scope(stop);
                                  const Fd closed_at_the_end = std::move(notice);
                                  return running->wait();
                              });
    }

    pollfd awaited() const { return {outcome_ ? -1 : end_notice_.read.get(), POLLIN, 0}; }
    void collect() { outcome_ = waiting_.get(); }
    std::optional<Outcome>& outcome() { return outcome_; }
    void dismiss() { control.is_dismissed = true; }

    bool is_waiting() const {
        const pid_t pid = control.pid;
        return pid != 0 && is_waiting_to_read(pid);
    }

    /// How long it has run or been ready to, as far as that can still be seen.
    Duration time_active() {
        if (const pid_t pid = control.pid; pid != 0)
            time_active_ = std::max(time_active_.load(), cpu_time_of(pid) + time_queued_of(pid));
        return time_active_;
    }

private:
    Pipe end_notice_ = make_pipe();
    std::future<Outcome> waiting_;
    std::optional<Outcome> outcome_;
    std::atomic<Duration> time_active_{};
};

class DialogueRun {
public:
    DialogueRun(CheckerRunner& checker, const std::function<bool(const Outcome&)>& has_failed)
        : checker_(checker), has_failed_(has_failed) {}
    DialogueRun(const DialogueRun&) = delete;
    DialogueRun& operator=(const DialogueRun&) = delete;
    ~DialogueRun() {
        // Each one's thread looks at the other.
        for (Participant* participant : {&solution_, &interactor_}) participant->end();
    }

    Dialogue run(Runner& runner, Invocation invocation) {
        start(runner, invocation);
        for (CoreTrials trials; !solution_.outcome() || !interactor_.outcome(); step())
            trials.step({solution_.control.pid, interactor_.control.pid});
        for (Relay* relay : {&questions_, &replies_}) relay->carry(false);
        dialogue_.solution = std::move(*solution_.outcome());
        dialogue_.solution.out = {transcript_.text()};
        return std::move(dialogue_);
    }

private:
    CheckerRunner& checker_;

    const std::function<bool(const Outcome&)>& has_failed_;
    Transcript transcript_;
    Relay questions_{'>', transcript_};
    Relay replies_{'<', transcript_};
    Participant solution_;
    Participant interactor_;
    Dialogue dialogue_;

    bool has_solution_failed_ = false;
    /// And not by waiting for the interactor, or on finding that it had fallen silent.
    bool has_solution_failed_alone_ = false;

    void start(Runner& runner, Invocation invocation) {
        const auto relay = static_cast<pid_t>(::syscall(SYS_gettid));
        const auto excuse_for = [relay, before = time_active_of_thread(relay)](Participant& other) {
            return [relay, before, &other] {
                return other.time_active() + time_active_of_thread(relay) - before;
            };
        };
        solution_.control.excused_time = excuse_for(interactor_);
        interactor_.control.excused_time = excuse_for(solution_);
        auto interacting = checker_.start({.arguments = {},
                                           .bounds = invocation.bounds,
                                           .input_pipe = questions_.listener_end(),
                                           .output_pipe = replies_.speaker_end(),
                                           .control = &interactor_.control});
        invocation.input_pipe = replies_.listener_end();
        invocation.output_pipe = questions_.speaker_end();
        invocation.control = &solution_.control;
        solution_.follow(runner.start(invocation));
        interactor_.follow(std::move(interacting));

        questions_.close_lent_ends();
        replies_.close_lent_ends();
    }

    void step() {
        std::array events{questions_.awaited(), replies_.awaited(), solution_.awaited(),
                          interactor_.awaited()};
        // Nothing announces that a program has started to wait.
        constexpr int look_again_ms = 1;
        if (::poll(events.data(), events.size(), questions_.is_exhausted() ? look_again_ms : -1) <
                0 &&
            errno != EINTR)
            throw_errno("cannot wait for a dialogue");
        if (events[0].revents != 0 && questions_.carry(!interactor_.outcome()))
            dialogue_.cpu_time_at_last_word = solution_.control.cpu_time;
        if (events[1].revents != 0) replies_.carry(!solution_.outcome());
        if (replies_.is_exhausted()) replies_.hang_up();
        if (events[3].revents != 0) collect_interactor();
        if (events[2].revents != 0) {
            solution_.collect();
            dialogue_.is_solutions_input_full = replies_.is_full();
            has_solution_failed_ = has_failed_(*solution_.outcome());
            has_solution_failed_alone_ = has_solution_failed_ && !replies_.is_exhausted() &&
                                         solution_.outcome()->ending.breach != Breach::wall_time;
            replies_.carry(false);
        }
        if (!interactor_.outcome() && questions_.is_exhausted()) end_interactors_input();
    }

    void collect_interactor() {
        interactor_.collect();
        questions_.carry(false);
        if (interactor_.outcome()->ending.breach == Breach::dismissed) return;
        dialogue_.opinion = checker_.opinion_from(*interactor_.outcome());
        // One that polls is never seen to wait, and was not told that the solution is gone.
        if (dialogue_.opinion->kind == Opinion::Kind::checker_hung && has_solution_failed_alone_) {
            dialogue_.opinion.reset();
            return;
        }
        if (dialogue_.opinion->kind != Opinion::Kind::right) solution_.dismiss();
    }

    void end_interactors_input() {
        if (has_solution_failed_) {
            if (!questions_.has_unheard_bytes() && interactor_.is_waiting()) interactor_.dismiss();
        } else if (solution_.outcome() || solution_.is_waiting()) {
            // Its output also closes as it dies, so only these two show that it was meant.
            questions_.hang_up();
        }
    }
};

}  // namespace

Dialogue hold_dialogue(Runner& solution, Invocation invocation, CheckerRunner& interactor,
                       const std::function<bool(const Outcome&)>& has_failed) {
    return DialogueRun(interactor, has_failed).run(solution, invocation);
}

}  // namespace grader
