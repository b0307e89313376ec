#include "launch/reply.hpp"

#include <doctest/doctest.h>

#include "tests/support/values.hpp"
#include "text/strings.hpp"
#include "value/wire.hpp"
#include "value/wire_format.hpp"

namespace grader::tests::replies {
namespace {

using namespace std::string_view_literals;

std::string frame(char kind, const std::string& encoded, uint8_t is_reusable = 1,
                  int64_t call_ns = 7) {
    std::string body(1, kind);
    wire::put(body, is_reusable);
    wire::put(body, call_ns);
    std::string bytes;
    wire::put(bytes, static_cast<uint32_t>(body.size() + encoded.size()));
    return bytes + body + encoded;
}

ParsedReply parsed(char kind, const std::string& json, uint8_t is_reusable = 1) {
    return parse_reply(frame(kind, encode(value_of(json)), is_reusable)).value();
}

TEST_CASE("an answer comes with its time, and says whether its process may go on") {
    const ParsedReply answer = parsed('A', R"([1, "a"])");
    CHECK(answer.reply.kind == ReplyKind::answer);
    CHECK(to_string(answer.reply.value) == R"([1, "a"])");
    CHECK(answer.reply.call_time.count() == 7);
    CHECK(answer.is_reusable);
    CHECK_FALSE(parsed('A', "1", 0).is_reusable);
    CHECK_FALSE(parsed('A', "1", 2).is_reusable);
}

TEST_CASE("only exactly one frame is a reply") {
    const std::string one = encode(value_of("1"));
    const std::string whole = frame('A', one);
    for (size_t length = 0; length < whole.size(); ++length) {
        CHECK_FALSE(holds_whole_frame(whole.substr(0, length)));
        CHECK_FALSE(parse_reply(whole.substr(0, length)));
    }
    CHECK(holds_whole_frame(whole));
    CHECK(holds_whole_frame(whole + "x"));
    for (const std::string& bytes :
         {whole + "x", whole + whole, frame('A', ""), frame('A', one + one), frame('A', one, 1, -1),
          frame('?', encode(value_of(R"("a")")))})
        CHECK_FALSE(parse_reply(bytes));
}

TEST_CASE("any reply but an answer must hold a message") {
    for (const char kind : "REMUP"sv) {
        CHECK(parsed(kind, R"("why")").reply.value.get<std::string>() == "why");
        for (const char* json : {"1", "[]", R"([1, "why"])"})
            CHECK_FALSE(parse_reply(frame(kind, encode(value_of(json)))));
    }
}

TEST_CASE("an error's places are split from its message, and are bounded") {
    const ParsedReply error = parsed('E', R"(["boom", 16, 0, -4, "x", 32])");
    CHECK(error.reply.value.get<std::string>() == "boom");
    CHECK(error.offsets == std::vector<int64_t>{16, 32});
    CHECK(parsed('M', R"(["full", )" + join(std::vector<std::string>(100, "8"), ",") + "]")
              .offsets.size() == 64);
}

TEST_CASE("notes name each refused file once, but none that was granted, and at most three") {
    const auto refused = [](std::string_view bytes) {
        return join(parse_notes(bytes, {"/lib"}).refused_files, " ");
    };
    CHECK(refused("F/a\0F/lib/x\0F/a\0F/library\0"sv) == "/a /library");
    CHECK(refused("F/a\0F/b\0F/c\0F/d\0"sv) == "/a /b /c");
    CHECK(refused("?unknown\0F/a\0F/unfinished"sv) == "/a");
}

TEST_CASE("a refusal stays noted, and a state goes by its last note") {
    const Notes begun = parse_notes("M\0D\0L\0"sv, {});
    CHECK((begun.was_refused_memory && begun.is_past_usual_depth && begun.is_reading_solution));
    CHECK_FALSE(begun.was_refused_process);
    const Notes ended = parse_notes("P\0D\0L\0d\0l\0"sv, {});
    CHECK(ended.was_refused_process);
    CHECK_FALSE(
        (ended.was_refused_memory || ended.is_past_usual_depth || ended.is_reading_solution));
}

}  // namespace
}  // namespace grader::tests::replies
