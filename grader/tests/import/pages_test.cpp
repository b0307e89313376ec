// Finding and reading the examples of a page.
#include "tests/import/statements.hpp"

namespace grader::tests::importing {
namespace {

std::string table_page() {
    return programmers_page({"words", "n", "result"},
                            {{R"(["a*b*c", "x  y"])", "2", "1"}, {"[]", "1,000", "0"}});
}

constexpr const char* markdown_page = R"(# Words
| letter | worth |
|---|---|
| a | 1 |

#### Example
| words | n | return |
|:--|--|--|
| ["a*b*c", "x  y"] | `2` | **1** |
| \[\] | 1000 | 0 |
)";

constexpr const char* example_block_page = R"(---
difficulty: Easy
---
# [7. Made Up](https://example.com)

<p><strong class="example">Example 1:</strong></p>

<div class="example-block">
<p><strong>Input:</strong>&nbsp;<span>s = &quot;a, b = &lt;c&gt;&quot;, grid = [[1,2],[3,4]]</span></p>

<p><strong>Output:</strong> <span class="example-io">true</span></p>
</div>
)";

TEST_CASE("every form of a Programmers page gives the same suite") {
    const std::string table = table_page();
    std::string long_tag = "<p";
    for (int number = 0; number < 200'000; ++number)
        long_tag += " a" + std::to_string(number) + "='>'";
    long_tag += "><!-- <script> -->";
    for (const NamedText& page :
         NamedTexts{{"hub.md", table},
                    {"markdown.md", markdown_page},
                    {"saved.HTML",
                     "<!DOCTYPE html><html><head><script>let a = '<table>';</script></head>"
                     "<body>" +
                         table + "</body></html>"},
                    {"crlf.md", "\ufeff" + replace_all(markdown_page, "\n", "\r\n")},
                    {"utf-16.md", encoded_as("UTF-16", table)},
                    {"euc-kr.html", encoded_as("CP949", "<meta charset=\"euc-kr\">" + table)},
                    {"attributes.html", long_tag + table}}) {
        CAPTURE(page.name);
        const Imported result = imported(page.text, {}, page.name);
        result.check_cases(
            R"([[{"words": ["a*b*c", "x  y"], "n": 2}, 1], [{"words": [], "n": 1000}, 0]])");
        result.check("/implicit_imports", "null");
        CHECK(result.signature() == "int solution(string[] words, int n)");
        check_holds(result.said, "inferred");
    }
}

TEST_CASE("old tables have remarks, and strings without quotes") {
    imported(programmers_page({"예제", "주문(order)", "answer", "설명"},
                              {{"1", "2A*3B", "12", "곱합니다"}}, "예제"),
             java({"String solution(String order)"}))
        .check_cases(R"([[{"order": "2A*3B"}, "12"]])");
}

TEST_CASE("a Programmers page may describe a whole program") {
    const Imported result = imported(
        "<p>입력 #1</p><pre><code>1 2\n</code></pre><p>출력 #1</p><pre><code>3\n</code></pre>");
    result.check("/io", R"("stdio")");
    result.check_cases(R"([["1 2\n", "3\n"]])");
}

TEST_CASE("both forms of a LeetCode page give the same suite") {
    for (const std::string& page : {leetcode_example("s = \"a, b = <c>\", grid = [[1,2],\n  [3,4]]",
                                                     "true\nExplanation: Output: false"),
                                    std::string(example_block_page)}) {
        const Imported result = imported(page);
        result.check_cases(R"([[{"s": "a, b = <c>", "grid": [[1, 2], [3, 4]]}, true]])");
        result.check("/implicit_imports", "true");
        CHECK(result.signature() == "bool madeUp(string s, int[][] grid)");
        check_holds(result.said, "does not name the function");
    }
}

TEST_CASE("solutions below the statement give the signature") {
    const Imported result =
        imported(std::string(example_block_page) +
                 "\n## Solutions\n\n```java\n"
                 "class Solution { public boolean holds(String s, long[][] grid) {} }\n```\n");
    CHECK(result.signature() == "bool holds(string s, long[][] grid)");
}

TEST_CASE("an unreadable example is named and left out") {
    const std::string deep = "nums = " + repeated("[", 50);
    const struct {
        const char *input, *output, *reason;
    } rows[] = {{"nums = [1, 2, ..., 9]", "1", "items are left out"},
                {"nums = [1, 2", "1", "a list does not end"},
                {"nums = [1]", "1 or 2", "is not one value"},
                {"nums = [1]", "1.5", "`1.5` is not of type int"},
                {"nums = [3000000000]", "1", "is not of type int"},
                {"nums = [0110]", "1", "is not of type int"},
                {R"(nums = ["1"])", "1", "is not of type int"},
                {"nums = [1], k = 2", "1", "its input is not nums"},
                {deep.c_str(), "1", "nest more than 20"}};
    for (const auto& row : rows) {
        const Imported result = imported(
            leetcode_page({{"nums = [4]", "4"}, {row.input, row.output}, {"nums = []", "0"}}),
            java({"int total(int[] nums)"}));
        result.check("/cases/0/name", R"("example-1")");
        result.check("/cases/1/name", R"("example-3")");
        result.check("/cases/2", "null");
        check_holds(result.said, "left out example 2");
        check_holds(result.said, row.reason);
    }
}

TEST_CASE("a page that gives no suite is refused") {
    const auto check = [](const std::string& page, const char* reason) {
        check_refused(page, {}, reason);
    };
    check("# Notes", "no table of examples");
    check(programmers_page({"n", "result"}, {Cells{"1", "아래 참조"}}),
          "example 1: `아래 참조` is a remark");
    check(programmers_page({"n", "result"}, {Cells{"1", "[]"}}),
          "no example shows the type of the answer");
    check(programmers_page({"n", "n", "result"}, {{"1", "2", "3"}}), "two parameters are named n");
    check(leetcode_example(repeated("1,", 33), "1"), "more than 32 arguments");
    check(encoded_as("CP949", table_page()), "save it as UTF-8");
    check(repeated("<div>", 300), "nest more than 200");
    check(repeated(">", 5000) + " a", "nest more than 200");
    check("<html>" + repeated("<div><table></div></table>", 300), "nest more than 200");
    check(repeated("- ", 300) + "a", "nest more than 200");
    check("<html>" + repeated("<p>", 60'000), "50,000 tags");
    check(repeated("a", 600'000), "512 KiB");
    check(repeated("|a", 99) + "\n" + repeated("|-", 99), "64 columns");
    check("a " + repeated("<?", 100'000), "for their length");
    check(repeated("![[]()", 50'000), "for their length");
    check("|a|b|\n|-|-|\n" + repeated("|a", 100'000), "for their length");
    check("[x]: " + repeated("a", 100'000) + "\n\n" + repeated("[x]", 50'000), "for their length");
}

}  // namespace
}  // namespace grader::tests::importing
