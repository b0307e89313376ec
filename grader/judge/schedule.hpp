#pragma once

#include <deque>
#include <list>

#include "judge/case_judge.hpp"
#include "judge/scorecard.hpp"

namespace grader {

/// One piece of work for one worker.
struct Assignment {
    /// Solutions are numbered as they are added.
    size_t solution = 0;
    /// None means that the solution is to be prepared.
    std::optional<size_t> test = {};
    Isolation isolation = Isolation::shared;
    bool confirm_any_failure = false;
};

/// Decides who does what next, and runs nothing itself. Not safe to share between threads.
class Schedule {
public:
    /// `would_wait` says whether it is better prepared later, and is asked only until it is.
    void add(size_t cases, Isolation isolation, std::function<bool()> would_wait);

    /// A worker stays with its solution, whose runner is warm; then it prepares a new one; and only
    /// when there is none does it help with another's. Gives nothing if there is no work just now.
    std::optional<Assignment> next(std::optional<size_t> current_solution);

    /// With no card, the solution cannot run.
    void prepared(size_t solution, std::optional<Scorecard> card);

    /// False once the solution is finished, or has started over in isolation.
    bool is_current(const Assignment& assignment) const;
    /// The assignment must be current.
    void judged(const Assignment& assignment, Judged judged);

    /// Whether an idle worker should look again.
    bool has_late_case(size_t solution) const;
    bool is_finished(size_t solution) const;

    /// The number of the oldest solution that has not been released.
    size_t oldest() const { return oldest_; }
    /// Forgets the oldest, which must be finished.
    std::vector<CaseResult> release();

    /// Over all solutions, counting those of one that cannot run.
    size_t settled_cases() const { return settled_cases_; }

private:
    struct Entry {
        size_t cases;
        Isolation isolation;
        std::function<bool()> would_wait;
        std::optional<Scorecard> card = {};
        bool is_finished = false;
        size_t first_confirmed_failure = SIZE_MAX;
    };

    std::deque<Entry> entries_;
    size_t oldest_ = 0;
    std::list<size_t> unprepared_;
    std::vector<size_t> running_;
    size_t settled_cases_ = 0;

    Entry& entry_of(size_t solution) { return entries_[solution - oldest_]; }
    const Entry& entry_of(size_t solution) const { return entries_[solution - oldest_]; }
    std::optional<Assignment> take_case(size_t solution);
    void finish(size_t solution);
};

}  // namespace grader
