#include "launch/connection.hpp"

#include <algorithm>

#include "launch/reply.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// From the start of the first line that holds one of `marks`. Empty if none does.
std::string_view from_first_mark(std::string_view text, const std::vector<std::string>& marks) {
    size_t first = std::string_view::npos;
    for (const std::string& mark : marks) first = std::min(first, text.find(mark));
    return first == std::string_view::npos ? "" : text.substr(text.rfind('\n', first) + 1);
}

std::string with_shown_names(std::string text, const LaunchPlan& plan) {
    for (const auto& [compiled, shown] : plan.shown_names)
        text = replace_all(text, compiled, shown);
    return text;
}

Printed printed_in(const Capture& capture) {
    return {capture.kept, capture.total > capture.max_kept, capture.tail};
}

/// A heap that doubles an array is full when half of it is in use.
bool may_have_filled_heap(const Exchange& exchange, const LaunchPlan& plan) {
    const uint64_t runtime_bytes = plan.way == LaunchPlan::Way::warm_runtime
                                       ? exchange.bytes_when_ready
                                       : plan.max_resident_bytes - plan.memory_bytes;
    return exchange.ending.peak_bytes >= runtime_bytes + plan.memory_bytes / 2;
}

/// Of a whole program whose runtime lives on after it has asked to exit.
std::optional<int> exit_code_in_reply(const Outcome& outcome, const LaunchPlan& plan) {
    const bool has_answered = outcome.reply && outcome.reply->kind == ReplyKind::answer;
    if (!plan.runs_programs || !has_answered || outcome.ending.kind != Ending::Kind::alive)
        return std::nullopt;
    const auto* code = outcome.reply->value.get_if<int64_t>();
    return code == nullptr ? std::nullopt : std::optional<int>(static_cast<uint8_t>(*code));
}

}  // namespace

Outcome outcome_of(const Exchange& exchange, std::optional<Reply> reply, const LaunchPlan& plan,
                   int output_file) {
    Outcome outcome{.ending = exchange.ending,
                    .reply = std::move(reply),
                    .out = printed_in(exchange.out),
                    .err = printed_in(exchange.err),
                    .output_file = output_file,
                    .notes = parse_notes(exchange.notes, plan.command.profile.readable)};
    const bool was_refused_memory = outcome.notes.was_refused_memory || plan.memory_bytes == 0;
    if (outcome.reply && outcome.reply->kind == ReplyKind::out_of_memory && !was_refused_memory)
        outcome.reply->kind = ReplyKind::error;
    outcome.is_garbled = !outcome.reply && exchange.reply.total > 0;
    if (output_file >= 0) {
        const ByteSource output(output_file);
        outcome.out = {output.part(0, max_kept_bytes), output.size() > max_kept_bytes};
        const uint64_t tail_bytes = std::min<uint64_t>(output.size(), 16 * kibibyte);
        if (outcome.out.is_cut)
            outcome.out.tail = output.part(output.size() - tail_bytes, tail_bytes);
    }
    outcome.err.text = with_shown_names(std::move(outcome.err.text), plan);
    outcome.err.tail = with_shown_names(std::move(outcome.err.tail), plan);
    if (outcome.reply && outcome.reply->kind != ReplyKind::answer)
        outcome.reply->value = {with_shown_names(outcome.reply->value.get<std::string>(), plan)};

    if (const auto code = exit_code_in_reply(outcome, plan)) {
        outcome.ending.kind = Ending::Kind::exited;
        outcome.ending.code = *code;
    }

    const Ending& ending = exchange.ending;
    const bool has_aborted =
        ending.kind == Ending::Kind::signalled ||
        (ending.kind == Ending::Kind::exited && ending.code != 0 && plan.exits_when_out_of_memory);
    // A sanitizer may have ended a child, whatever its parent made of that.
    const bool may_hold_report =
        plan.command.profile.children == Children::tree && !plan.report_marks.empty();
    if (!has_aborted && !may_hold_report) return outcome;
    // A long list of threads may follow the cause, and a long log come before it.
    const std::string said = exchange.err.total > exchange.err.tail.size()
                                 ? exchange.err.kept + "\n" + exchange.err.tail
                                 : exchange.err.tail;
    if (!from_first_mark(said, plan.out_of_memory_marks).empty() &&
        (was_refused_memory || may_have_filled_heap(exchange, plan))) {
        outcome.reply = Reply{ReplyKind::out_of_memory, {}, {"the heap is full"}};
        outcome.err = {};
    } else if (const std::string_view report = from_first_mark(said, plan.report_marks);
               !report.empty()) {
        constexpr size_t max_report_bytes = 3000;
        const std::string places = outcome.reply && outcome.reply->kind == ReplyKind::error
                                       ? outcome.reply->value.get<std::string>()
                                       : "";
        const std::string_view lines =
            report.substr(0, std::min(report.find("\nShadow bytes"), max_report_bytes));
        outcome.reply = Reply{ReplyKind::error,
                              {},
                              {places + "\n" + with_shown_names(std::string(trim(lines)), plan)}};
        outcome.err.text.erase(std::min(outcome.err.text.size(), said.size() - report.size()));
        outcome.err.tail.clear();
    }
    return outcome;
}

}  // namespace grader
