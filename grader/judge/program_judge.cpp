#include "judge/program_judge.hpp"

#include "check/tokens.hpp"

namespace grader {

Opinion ProgramJudge::check_output(const Case& test, const ByteSource& output) {
    if (checkers_.empty()) {
        const auto difference = find_token_difference(test.answer_bytes(), output,
                                                      parse_token_rules(test.terms->flags));
        return difference ? Opinion{Opinion::Kind::wrong, *difference} : Opinion();
    }
    Opinion opinion;
    for (CheckerRunner& checker : runners_) {
        const Opinion earlier = std::exchange(opinion, checker.check(test, output));
        has_checker_hung_ = opinion.kind == Opinion::Kind::checker_hung;
        if (opinion.kind != Opinion::Kind::right) break;
        if (!opinion.score) opinion.score = earlier.score;
    }
    return opinion;
}

Ruling ProgramJudge::judge(Runner& runner, Invocation invocation, const Case& test,
                           const CaseLimits& limits) {
    if (has_checker_hung_) throw JudgeError("not run, because the checker hung on an earlier case");
    while (test.has_answer() && runners_.size() < checkers_.size())
        runners_.emplace_back(*checkers_[runners_.size()]);
    if (task_.is_interactive()) {
        const Dialogue dialogue = hold_dialogue(
            runner, invocation, runners_.front(), test,
            [&](const Outcome& outcome) { return has_program_failed(outcome, limits); });
        has_checker_hung_ =
            dialogue.opinion && dialogue.opinion->kind == Opinion::Kind::checker_hung;
        return rule_on_dialogue(dialogue, limits);
    }
    const ByteSource input = test.input_bytes();
    invocation.input = &input;
    const Outcome outcome = runner.start(invocation)->wait();
    const ByteSource output(outcome.output_file);
    if (test.has_answer())
        return rule_on_output(outcome, limits, [&] { return check_output(test, output); });

    Ruling ruling = rule_on_output(outcome, limits, [] { return Opinion(); });
    if (ruling.result.verdict == Verdict::AC) ruling.answer = {output.part(0, output.size())};
    return ruling;
}

}  // namespace grader
