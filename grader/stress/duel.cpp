#include "stress/duel.hpp"

#include "os/error.hpp"

namespace grader {

Duel::Duel(const Match& match) : match_(match) {}

Ruling Duel::judge(std::optional<CaseJudge>& judge, Solution& solution, const Case& test,
                   const Limits& limits) {
    if (!judge) judge.emplace(solution, match_.court, match_.isolation);
    Judged judged = judge->judge(test, limits, true);
    if (judged.needs_isolation) judge.emplace(solution, match_.court, Isolation::process);
    if (judged.ruling.result.verdict == Verdict::JE) throw JudgeError(judged.ruling.result.message);
    return std::move(judged.ruling);
}

Trial Duel::run(Array arguments, const Limits& limits) {
    Case test{"stress", std::move(arguments)};
    test.terms = match_.terms;
    if (match_.court.task.is_interactive()) {
        test.expected = Value{std::string()};
    } else if (match_.trusted == nullptr) {
        test.expected = match_.court.task.problem->solve(test.arguments());
    } else {
        Ruling ruling = judge(trusted_, *match_.trusted, test, match_.limits);
        if (!ruling.answer) return {std::move(test), std::move(ruling), true};
        test.expected = std::move(*ruling.answer);
    }
    Ruling ruling = judge(solution_, match_.solution, test, limits);
    return {std::move(test), std::move(ruling)};
}

}  // namespace grader
