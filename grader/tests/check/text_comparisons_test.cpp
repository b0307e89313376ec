// Each comparison of a whole program's output, as a suite names it.
#include <doctest/doctest.h>

#include "check/output.hpp"
#include "tests/support/suites.hpp"
#include "text/strings.hpp"

namespace grader::tests::text_comparisons {
namespace {

using namespace std::string_view_literals;

Opinion opinion_in(const Suite& suite, std::string_view answer, std::string_view output) {
    return compare_output(ByteSource(answer), ByteSource(output),
                          suite.cases.at(0).program().terms->check);
}

Opinion opinion_of(const std::string& comparison, std::string_view answer,
                   std::string_view output) {
    const Scratch scratch;
    return opinion_in(
        suite_of_json(R"({"io": "stdio", "cases": [{"input": "", "expected": ""}], "compare": ")" +
                      comparison + "\"}"),
        answer, output);
}

TEST_CASE("each comparison of text") {
    constexpr Opinion::Kind right = Opinion::Kind::right;
    constexpr Opinion::Kind wrong = Opinion::Kind::wrong;
    constexpr struct {
        const char* comparison;
        std::string_view answer, output;
        Opinion::Kind kind;
    } rows[] = {{"lines", " #\n##\n", " #  \r\n##\n\n\n", right},
                {"lines", " #\n##\n", "#\n##\n", wrong},
                {"lines", "a b\n", "a  b\n", wrong},
                {"lines", "a\n\nb\n", "a\nb\n", wrong},
                {"lines", "Yes\n", "yes\n", wrong},
                {"lines", "a\n", "a", right},
                {"lines", "", "\n", right},
                {"lines", "a\n", "\na\n", wrong},
                {"exact", "a\n", "a\n", right},
                {"exact", "a\n", "a", wrong},
                {"exact", "a\n", "a\r\n", wrong},
                {"exact", "a\0b"sv, "a\0c"sv, wrong},
                {"exact", "", "", right},
                {"contains", "3\n", "Enter two numbers: 3\n", right},
                {"contains", "3\n", "Sum: 13\n", wrong},
                {"contains", "3\n", "Sum: 3.5\n", wrong},
                {"contains", "3\n", "Sum: -3\n", wrong},
                {"contains", "3\n", "The sum is 3.\n", right},
                {"contains", "3\n", "31, so 3\n", right},
                {"contains", "valid\n", "invalid\n", wrong},
                {"contains", "a\nb\n", "b\na\n", wrong},
                {"contains", "a\nb\n", "> a\nnoise\n> b\n", right},
                {"contains", "a\na\n", "a\n", wrong},
                {"contains", "caf\n", "café\n", wrong},
                {"contains", "5\n", "0.5\n", wrong},
                {"contains", "1\n", "1,000\n", wrong},
                {"regex", R"(^Total: \d+$)", "hello\nTotal: 12\n", right},
                {"regex", R"(^Total: \d+$)", "Total: x\n", wrong},
                {"regex", "(?i)yes", "YES", right},
                {"regex", "^a$", "a\r\n", right}};
    for (const auto& row : rows) {
        INFO(std::string(row.comparison), " of ", std::string(row.output));
        CHECK(opinion_of(row.comparison, row.answer, row.output).kind == row.kind);
    }
    CHECK(opinion_of("regex", "(a+)+$", std::string(100'000, 'a') + "b").kind == wrong);
}

TEST_CASE("DMOJ's built-in checkers") {
    const Scratch scratch;
    constexpr struct {
        const char *checker, *answer, *right, *wrong;
    } rows[] = {{"standard", "a b\nc\n", "a  b \n\nc", "a b c"},
                {"standard", "yes\n", "yes", "YES"},
                {"identical", "a\n", "a\n", "a"},
                {"{name: floats, args: {precision: 2}}", "1.0 x\n", "1.005 x", "1.02 x"},
                {"floatsabs", "1000\n", "1000.0000005", "1000.0001"},
                {"floatsrel", "0.001\n", "0.0010000005", "0.0010005"},
                {"sorted", "a b\nc\n", "c\na b", "c\nb a"},
                {"unordered", "a b\nc\n", "c b\na", "c b"},
                {"easy", "ab c\n", "CBA", "cb"},
                {"rstripped", "a\n", "a  \n", " a\n"},
                {"linecount", "a\nb\n", "a\nb", "a\nc"}};
    for (const auto& row : rows) {
        const std::string settings = "test_cases: [{in: 1.in, out: 1.out, points: 10}]\nchecker: " +
                                     std::string(row.checker);
        CAPTURE(settings);
        const Suite suite = suite_at(
            saved_all("p", {{"init.yml", settings}, {"1.in", "1\r\n"}, {"1.out", row.answer}}));
        CHECK(opinion_in(suite, row.answer, row.right).kind == Opinion::Kind::right);
        CHECK(opinion_in(suite, row.answer, row.wrong).kind == Opinion::Kind::wrong);
    }
}

TEST_CASE("a diff is short, and shows what cannot be seen") {
    std::string same;
    for (int number = 0; number < 500; ++number) same += "line " + std::to_string(number) + "\n";
    const std::string message =
        opinion_of("exact", same + "a b\n" + same, same + "a\u00a0b\t\n" + same).message;
    check_holds(message, "501");
    check_holds(in_lowercase(message), "00a0");
    for (const char* part : {"line 100", "\u00a0", "\t"}) check_lacks(message, part);
    CHECK(split_lines(message).size() < 15);
}

}  // namespace
}  // namespace grader::tests::text_comparisons
