#include "check/tokens.hpp"

#include <doctest/doctest.h>

#include "problems/random.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string token_difference(std::string_view answer, std::string_view output,
                             const std::string& flags = "") {
    return find_token_difference(ByteSource(answer), ByteSource(output),
                                 parse_token_rules(split_words(flags)))
        .value_or("");
}

bool tokens_agree(std::string_view answer, std::string_view output, const std::string& flags = "") {
    return token_difference(answer, output, flags).empty();
}

TEST_CASE("by default, case, whitespace and a byte order mark make no difference") {
    CHECK(tokens_agree("\xEF\xBB\xBFYes\r\n1 2\r\n", " yES 1\t\v\f2"));
    CHECK(tokens_agree("", "\n"));
    CHECK_FALSE(tokens_agree("1",
                             "\xEF\xBB\xBF"
                             "1"));
    CHECK_FALSE(tokens_agree("É", "é"));
    CHECK_FALSE(tokens_agree("1", "1.0"));
    CHECK_FALSE(tokens_agree("1", std::string_view("1\0", 2)));
    CHECK_FALSE(tokens_agree("Yes", "yes", "case_sensitive"));
    CHECK_FALSE(tokens_agree("a\n", "a", "space_change_sensitive"));
    CHECK(tokens_agree("a  b\n", "A  B\n", "space_change_sensitive"));
}

TEST_CASE("a tolerance applies to decimal numbers only") {
    CHECK(tokens_agree("200 0.0314", "+201. 3.14E-2", "float_relative_tolerance 0.005"));
    CHECK(tokens_agree("0", "1e-999", "float_relative_tolerance 0"));
    CHECK(tokens_agree("1000 0", "1009 .01", "float_tolerance 0.01"));
    CHECK(tokens_agree("inf", "INF", "float_tolerance 1"));
    CHECK_FALSE(tokens_agree("1000", "1009", "float_absolute_tolerance 0.01"));
    CHECK_FALSE(tokens_agree("0", "0.001", "float_relative_tolerance 0.01"));
    for (const char* output : {"nan", "inf", "0x1", "1e999", "1,0", "1e", ".", ""})
        CHECK_FALSE(tokens_agree("1", output, "float_tolerance 1e9"));
}

TEST_CASE("a difference is shown with its place and its whitespace") {
    CHECK(token_difference("a\n1 5 9\n", "a\n1\t7 9\r\n") ==
          "line 2, token 2: expected \"5\", found \"7\"\nexpected: 1·5·9⏎\nfound:    1→7·9\\r⏎");
    CHECK(
        token_difference("1\n", "1\n\nx")
            .starts_with("line 3, token 1 (line 2 of the answer): expected the end of the output"));
    CHECK(token_difference("a b", "a  b", "space_change_sensitive")
              .starts_with("line 1, after token 1: the whitespace differs"));
}

TEST_CASE("tokens that cross or outgrow a piece compare as whole words do") {
    Random random(1, 0);
    const auto text = [&](const std::string& start) {
        std::string made = start;
        while (random.chance(75)) made += " \nab"[random.below(4)];
        return made;
    };
    for (int round = 0; round < 300; ++round) {
        const std::string start(ByteSource::piece_bytes - 2, round % 2 == 0 ? 'a' : ' ');
        const std::string answer = text(start);
        const std::string output = text(start);
        CHECK(tokens_agree(answer, output) == (split_words(answer) == split_words(output)));
    }
}

TEST_CASE("natural order goes by the value of each number") {
    const std::vector<std::string> names{"02", "2",  "2a",  "10",
                                         "a",  "a9", "a10", "a99999999999999999999999"};
    for (size_t left = 0; left < names.size(); ++left) {
        for (size_t right = 0; right < names.size(); ++right)
            CHECK(is_naturally_before(names[left], names[right]) == (left < right));
    }
}

}  // namespace
}  // namespace grader
