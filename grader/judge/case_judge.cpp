#include "judge/case_judge.hpp"

#include "os/error.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

bool is_limit(Verdict verdict) {
    return verdict == Verdict::TLE || verdict == Verdict::MLE;
}

bool is_unusable(const Outcome& outcome) {
    return outcome.reply && outcome.reply->kind == ReplyKind::unusable;
}

Invocation invocation_of(std::string_view arguments, const CaseLimits& limits) {
    return {arguments, limits.cpu_time_to_stop, limits.wall_time, limits.output_bytes};
}

}  // namespace

CaseJudge::CaseJudge(Solution& solution, Court& court, Isolation isolation)
    : solution_(solution),
      court_(court),
      isolation_(isolation),
      programs_(court.task, court.checkers) {}

bool CaseJudge::shares_process() const {
    return isolation_ == Isolation::shared && solution_.can_share_process() &&
           !court_.task.is_interactive();
}

Runner& CaseJudge::runner_for(const CaseLimits& limits, Isolation isolation) {
    Slot& slot = isolation == Isolation::shared ? shared_ : isolated_;
    const RunnerSettings settings{limits.memory_bytes, limits.cpu_time_to_stop, isolation,
                                  limits.output_bytes};
    if (!slot.runner || slot.settings != settings) slot = {solution_.open(settings), settings};
    return *slot.runner;
}

Ruling CaseJudge::run(const Case& test, const CaseLimits& limits, Isolation isolation) {
    Runner& runner = runner_for(limits, isolation);
    const std::string arguments =
        court_.task.is_stdio ? encode(to_array(test.terms->arguments)) : encode(test.arguments());
    const Invocation invocation = invocation_of(arguments, limits);
    if (court_.task.is_stdio) return programs_.judge(runner, invocation, test, limits);
    return rule_on(runner.start(invocation)->wait(), limits, court_.task, test.answer());
}

Preparation CaseJudge::prepare(const Limits& limits) {
    const QuietGate::Pass pass(court_.gate, QuietGate::Pass::together);
    Preparation preparation = solution_.prepare();
    if (preparation.kind != Preparation::Kind::ready) return preparation;
    // Any other failure while loading will show in the cases, as their verdict.
    const CaseLimits in_force = limits_for(limits, solution_.language());
    for (const auto& checker : court_.checkers) checker->compiled();
    const auto load = [&](Isolation isolation) {
        return runner_for(in_force, isolation).start(invocation_of({}, in_force))->wait();
    };
    Outcome loading = load(isolation_);
    if (is_unusable(loading) && shares_process()) loading = load(Isolation::process);
    if (!is_unusable(loading)) return preparation;
    return {Preparation::Kind::compile_error, loading.reply->value.get<std::string>()};
}

Judged CaseJudge::judge(const Case& test, const Limits& limits, bool confirm_any_failure) {
    try {
        return judge_or_throw(test, limits_for(limits, solution_.language()), confirm_any_failure);
    } catch (const std::runtime_error& error) {
        shared_ = {};
        isolated_ = {};
        programs_.drop_runners();
        return {{{.verdict = Verdict::JE, .message = error.what()}}};
    }
}

Judged CaseJudge::judge_or_throw(const Case& test, const CaseLimits& limits,
                                 bool confirm_any_failure) {
    const auto attempt = [&](Isolation isolation, QuietGate::Pass::Kind company) {
        const QuietGate::Pass pass(court_.gate, company);
        return run(test, limits, isolation);
    };
    const Isolation fresh = shares_process() ? Isolation::process : isolation_;

    std::optional<Verdict> shared_verdict;
    if (shares_process() && !last_hit_limit_) {
        if (has_seen_hidden_ && !test.hidden) shared_ = {};
        has_seen_hidden_ = test.hidden;
        Ruling ruling = attempt(Isolation::shared, QuietGate::Pass::together);
        const Verdict verdict = ruling.result.verdict;
        const bool is_doubtful = is_limit(verdict) || !ruling.has_survived || confirm_any_failure;
        if (!is_failure(verdict) || !is_doubtful) return {std::move(ruling)};
        shared_verdict = verdict;
    }
    Ruling ruling = attempt(fresh, QuietGate::Pass::together);
    if (ruling.is_narrow) ruling = attempt(fresh, QuietGate::Pass::alone);
    const Verdict verdict = ruling.result.verdict;
    last_hit_limit_ = is_limit(verdict);
    return {std::move(ruling), true,
            shared_verdict && *shared_verdict != verdict && verdict != Verdict::JE};
}

}  // namespace grader
