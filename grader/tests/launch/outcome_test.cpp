#include "launch/connection.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>

#include <csignal>

#include "tests/support/scratch.hpp"

namespace grader::tests::outcomes {
namespace {

constexpr uint64_t memory_limit = 100 * mebibyte;

RunnerSettings usual_settings() {
    RunnerSettings settings;
    settings.bounds.memory_bytes = memory_limit;
    settings.bounds.cpu_time = std::chrono::milliseconds(1500);
    return settings;
}

LaunchPlan with_marks(LaunchPlan plan) {
    plan.out_of_memory_marks = {"heap exhausted"};
    plan.report_marks = {"ERROR: Sanitizer"};
    plan.shown_names = {{"/build/main.c", "mine.c"}};
    return plan;
}

LaunchPlan plain_plan() {
    return with_marks(plain_exec({}, usual_settings()));
}

Exchange aborting(const std::string& errors, uint64_t peak_bytes = mebibyte) {
    Exchange exchange;
    exchange.ending = {.kind = Ending::Kind::signalled, .code = SIGABRT, .peak_bytes = peak_bytes};
    exchange.err = {
        .max_kept = max_kept_bytes, .kept = errors, .total = errors.size(), .tail = errors};
    return exchange;
}

Exchange refused_memory(Exchange exchange) {
    exchange.notes = {static_cast<char>(NoteKind::refused_memory), '\0'};
    return exchange;
}

Reply saying(ReplyKind kind, const std::string& text) {
    return {kind, {}, {text}};
}

bool is_out_of_memory(const Exchange& exchange, const LaunchPlan& plan,
                      const std::optional<Reply>& reply = {}) {
    const Outcome outcome = outcome_of(exchange, reply, plan, -1);
    return outcome.reply && outcome.reply->kind == ReplyKind::out_of_memory;
}

TEST_CASE("a reply that speaks of memory counts only where memory was refused") {
    const Reply reply = saying(ReplyKind::out_of_memory, "MemoryError");
    CHECK(outcome_of({}, reply, plain_plan(), -1).reply.value().kind == ReplyKind::error);
    CHECK(is_out_of_memory(refused_memory({}), plain_plan(), reply));
}

TEST_CASE("a runtime's words on memory count only with evidence") {
    const LaunchPlan plan = plain_plan();
    CHECK_FALSE(is_out_of_memory(aborting("heap exhausted", memory_limit / 2 - 1), plan));
    CHECK(is_out_of_memory(aborting("heap exhausted", memory_limit / 2), plan));
    CHECK(is_out_of_memory(refused_memory(aborting("heap exhausted")), plan));
    CHECK_FALSE(is_out_of_memory(refused_memory(aborting("assertion failed", memory_limit)), plan));
}

TEST_CASE("what a warm runtime held before the case is no evidence of a full heap") {
    const LaunchPlan plan = with_marks(warm_runtime({}, usual_settings()));
    Exchange exchange = aborting("heap exhausted", memory_limit);
    exchange.bytes_when_ready = memory_limit / 2;
    CHECK(is_out_of_memory(exchange, plan));
    ++exchange.bytes_when_ready;
    CHECK_FALSE(is_out_of_memory(exchange, plan));
}

TEST_CASE("an exit is for lack of memory only in a runtime that ends so, and never with 0") {
    Exchange exchange = refused_memory(aborting("heap exhausted"));
    exchange.ending = {.kind = Ending::Kind::exited, .code = 2};
    LaunchPlan plan = plain_plan();
    CHECK_FALSE(is_out_of_memory(exchange, plan));
    plan.exits_when_out_of_memory = true;
    CHECK(is_out_of_memory(exchange, plan));
    exchange.ending.code = 0;
    CHECK_FALSE(is_out_of_memory(exchange, plan));
}

TEST_CASE("the cause is found at either end of long errors") {
    for (const bool is_at_start : {true, false}) {
        Exchange exchange = refused_memory(aborting("noise"));
        exchange.err.total = mebibyte;
        (is_at_start ? exchange.err.kept : exchange.err.tail) = "heap exhausted";
        CHECK(is_out_of_memory(exchange, plain_plan()));
    }
}

TEST_CASE("a sanitizer's report becomes the message, and leaves what was printed before it") {
    const Outcome outcome = outcome_of(
        aborting("my log\n==1==ERROR: Sanitizer: overflow\n at /build/main.c:3\nShadow bytes: 00"),
        saying(ReplyKind::error, "in f"), plain_plan(), -1);
    CHECK(outcome.reply.value().value.get<std::string>() ==
          "in f\n==1==ERROR: Sanitizer: overflow\n at mine.c:3");
    CHECK(outcome.err.text == "my log\n");
}

TEST_CASE("errors show the user's names for files, and an answer stays as it is") {
    const auto shown = [](ReplyKind kind) {
        return outcome_of({}, saying(kind, "/build/main.c:3"), plain_plan(), -1)
            .reply.value()
            .value.get<std::string>();
    };
    CHECK(shown(ReplyKind::error) == "mine.c:3");
    CHECK(shown(ReplyKind::answer) == "/build/main.c:3");
    const Printed errors = outcome_of(aborting("/build/main.c:3"), {}, plain_plan(), -1).err;
    CHECK(errors.text + " " + errors.tail == "mine.c:3 mine.c:3");
}

TEST_CASE("bytes that were no reply are garbled, and silence is not") {
    Exchange exchange;
    CHECK_FALSE(outcome_of(exchange, {}, plain_plan(), -1).is_garbled);
    exchange.reply.total = 3;
    CHECK(outcome_of(exchange, {}, plain_plan(), -1).is_garbled);
    CHECK_FALSE(outcome_of(exchange, saying(ReplyKind::answer, ""), plain_plan(), -1).is_garbled);
}

TEST_CASE("both ends of a whole program's long output are kept") {
    const Scratch scratch;
    const auto kept_of = [](const std::string& output) {
        const Fd file(open(saved("out", output).c_str(), O_RDONLY));
        return outcome_of({}, {}, plain_plan(), file.get()).out;
    };
    CHECK_FALSE(kept_of(std::string(max_kept_bytes, 'x')).is_cut);
    const Printed kept = kept_of("start" + std::string(mebibyte, 'x') + "end");
    CHECK((kept.is_cut && kept.text.starts_with("start") && kept.tail.ends_with("end")));
    CHECK(kept.text.size() == max_kept_bytes);
}

TEST_CASE("a plan's backstops lie beyond the limits, and only a warm runtime gets extra memory") {
    const RunnerSettings settings = usual_settings();
    for (const LaunchPlan& plan : {plain_exec({}, settings), fork_server({}, settings)}) {
        CHECK(plan.max_resident_bytes == memory_limit);
        CHECK(plan.cpu_backstop > settings.bounds.cpu_time);
    }
    CHECK(warm_runtime({}, settings).max_resident_bytes > memory_limit);
}

}  // namespace
}  // namespace grader::tests::outcomes
