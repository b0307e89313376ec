// Right answers that differ from an example's own.
#include "tests/import/statements.hpp"

namespace grader::tests::importing {
namespace {

TEST_CASE("a free order becomes the comparison") {
    constexpr struct {
        const char *text, *output, *compare;
    } rows[] = {
        {"You may return the answer in any order.", "[1]", R"("unordered")"},
        {"You may return the answer in any order.", "[0.5]",
         R"({"unordered": "outer", "tolerance": 1e-05})"},
        {"return 하는 배열의 순서는 상관없습니다.", "[1]", R"("unordered")"},
        {"Return all paths. You may return the answer in any order.", "[[1,2]]", R"("unordered")"},
        {"Return all subsets. You may return the answer in any order.", "[[1,2]]",
         R"("unordered_all")"},
        {"Return all combinations. You may return the answer in any order.", "[[1,2],[2,1]]",
         R"("unordered")"},
        {"The numbers in the lists may be returned in any order.", "[[1],[2]]",
         R"({"unordered": "inner"})"},
        {"Return what is left after removing the stones in any order.", "[1]", "null"},
        {"You get the deck, whose order does not matter.", "[1]", "null"},
        {"Return them nearest first, in any order that satisfies this.", "[1]", "null"},
        {"Return all strings that you can make by deleting one letter, in any order.", "[1]",
         R"("unordered")"},
        {"Return each i below nums.length, i.e. each index, in any order.", "[1]",
         R"("unordered")"},
        {"You may return the\nresult in any\norder.", "[1]", R"("unordered")"},
        {"Return a list of all the rare words. The words may be given in any order.", "[1]",
         R"("unordered")"},
        {"The answer may be given in any order.", "[1]", R"("unordered")"},
        {"Return the squares of the numbers. The numbers may be given in any order.", "[1]",
         "null"},
        {"Return the array sorted, given that its values come in any order.", "[1]", "null"},
        {"Return them sorted; the input may be in any order.", "[1]", "null"},
        {"Return the array after applying the operations, in any order.", "[1]", "null"},
        {"Return how many you can pick, in any order.", "1", "null"},
    };
    for (const auto& row : rows) {
        INFO(std::string(row.text));
        imported(leetcode_example("n = 1", row.output, row.text)).check("/compare", row.compare);
    }
}

TEST_CASE("other answers are noted, and earn advice") {
    constexpr struct {
        const char *text, *output;
        bool has_others;
    } rows[] = {
        {"If several fit, return any of them.", "1", true},
        {"답이 여럿이면 아무거나 return 하세요.", "1", true},
        {"If two fit, you may return either one.", "[1]", true},
        {"Return either 0 or the sum.", "1", false},
        {"Return the letters in any order.", R"("ab")", true},
        {"You may return the answer in any order. [[2,1]] is also accepted.", "[[1,2]]", true},
        {"You may return the answer in any order. [2,1] is also accepted.", "[1,2]", false},
        {"Return it. Answers within 10<sup>-5</sup> are also accepted.", "0.5", false},
    };
    for (const auto& row : rows) {
        INFO(std::string(row.text));
        const Imported result = imported(leetcode_example("n = 1", row.output, row.text));
        CHECK(result.at("/function").contains("other_answers") == row.has_others);
        CHECK(contains(result.said, R"("protocol": "function")") == row.has_others);
    }
}

}  // namespace
}  // namespace grader::tests::importing
