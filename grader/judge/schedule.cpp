#include "judge/schedule.hpp"

#include <algorithm>

namespace grader {

void Schedule::add(size_t cases, Isolation isolation, std::function<bool()> would_wait) {
    unprepared_.push_back(oldest_ + entries_.size());
    entries_.push_back({cases, isolation, std::move(would_wait)});
}

std::optional<Assignment> Schedule::take_case(size_t solution) {
    if (is_finished(solution)) return std::nullopt;
    Entry& entry = entry_of(solution);
    const auto test = entry.card ? entry.card->take_case() : std::nullopt;
    if (!test) return std::nullopt;
    return Assignment{solution, test, entry.isolation, *test < entry.first_confirmed_failure};
}

std::optional<Assignment> Schedule::next(std::optional<size_t> current_solution) {
    if (auto own = current_solution ? take_case(*current_solution) : std::nullopt) return own;
    if (!unprepared_.empty()) {
        auto chosen = std::ranges::find_if_not(
            unprepared_, [this](size_t solution) { return entry_of(solution).would_wait(); });
        if (chosen == unprepared_.end()) chosen = unprepared_.begin();
        const Assignment assignment{*chosen, std::nullopt, entry_of(*chosen).isolation};
        unprepared_.erase(chosen);
        return assignment;
    }
    for (const size_t solution : running_) {
        if (auto shared = take_case(solution)) return shared;
    }
    return std::nullopt;
}

void Schedule::prepared(size_t solution, std::optional<Scorecard> card) {
    settled_cases_ += card ? card->settled() : entry_of(solution).cases;
    running_.push_back(solution);
    if (!card || card->is_complete()) finish(solution);
    entry_of(solution).card = std::move(card);
}

bool Schedule::is_current(const Assignment& assignment) const {
    return !is_finished(assignment.solution) &&
           assignment.isolation == entry_of(assignment.solution).isolation;
}

void Schedule::judged(const Assignment& assignment, Judged judged) {
    Entry& entry = entry_of(assignment.solution);
    settled_cases_ -= entry.card->settled();
    if (judged.needs_isolation) {
        entry.isolation = Isolation::process;
        entry.card->start_over();
        return;
    }
    if (judged.is_confirmed && is_failure(judged.ruling.result.verdict)) {
        entry.first_confirmed_failure = std::min(entry.first_confirmed_failure, *assignment.test);
    }
    entry.card->record(*assignment.test, std::move(judged.ruling.result));
    settled_cases_ += entry.card->settled();
    if (entry.card->is_complete()) finish(assignment.solution);
}

void Schedule::finish(size_t solution) {
    entry_of(solution).is_finished = true;
    std::erase(running_, solution);
}

bool Schedule::has_late_case(size_t solution) const {
    return !is_finished(solution) && entry_of(solution).card &&
           entry_of(solution).card->has_late_case();
}

bool Schedule::is_finished(size_t solution) const {
    return solution < oldest_ || entry_of(solution).is_finished;
}

std::vector<CaseResult> Schedule::release() {
    std::optional<Scorecard> card = std::move(entries_.front().card);
    entries_.pop_front();
    ++oldest_;
    return card ? card->release() : std::vector<CaseResult>();
}

}  // namespace grader
