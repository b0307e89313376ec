// Names and types from a template or a solution.
#include "tests/import/statements.hpp"

namespace grader::tests::importing {
namespace {

constexpr struct {
    const char *name, *text;
} find_all_sources[] = {
    {"a.java", R"code(class Pair { Pair(int a, int b, int c) {} }
        class Solution {
            // int old(char[][] board, String[] words, long maxCost) {
            private static final Map<String, Integer> SEEN = new HashMap<>();
            int walk(char[][] board, String[] words, long maxCost) { return "}".length(); }
            public List<List<Integer>> findAll(char board[][], List<String> w, long c) { walk(board, null, c); }
        })code"},
    {"a.cpp", R"code(#include <vector>
        using namespace std;
        class Solution {
        public:
            std::vector<vector<int>> findAll(vector<vector<char>>& board, const vector<string> &words,
                                             long long maxCost) {}
        };)code"},
    {"a.c",
     R"code(int** findAll(char** board, int boardSize, int* boardColSize, char** words, int wordsSize,
        long long maxCost, int* returnSize, int** returnColumnSizes) {})code"},
    {"a.py", R"code(class Solution:
    def findAll(self, board: List[List[str]], words: list[str], maxCost: int, memo={}) -> List[List[int]]:
        def inner(board, words, maxCost): pass)code"},
    {"old.py", R"code(class Solution(object):
    def findAll(self, board, words, maxCost):
        """
        :type board: List[List[str]]
        :type words: List[str]
        :type maxCost: int
        :rtype: List[List[int]]
        """)code"},
    {"a.kt", R"code(class Solution {
        fun findAll(board: Array<CharArray>, words: Array<String>, maxCost: Long): List<IntArray> = listOf() })code"},
    {"a.go",
     R"code(func findAll(board [][]byte, words []string, maxCost int64) (found [][]int) {})code"},
    {"a.rs", R"code(impl Solution {
        pub fn find_all(mut board: Vec<Vec<char>>, words: Vec<String>, max_cost: i64) -> Vec<Vec<i32>> {} })code"},
    {"a.cs",
     R"code(public class Solution { public IList<IList<int>> FindAll(char[][] board, string[] words, long c) {} })code"},
    {"a.ts",
     R"code(function findAll(board: string[][], words: Array<string>, maxCost: number): number[][] {};)code"},
    {"a.js", R"code(/**
         * @param {character[][]} board
         * @param {string[]} words
         * @param {number} maxCost
         * @return {number[][]}
         */
        var findAll = function(board, words, maxCost) {};)code"},
};

TEST_CASE("every language gives the same signature") {
    const std::string page =
        leetcode_example(R"(board = [["a"]], words = ["ab"], maxCost = 3000000000)", "[[1]]");
    for (const auto& source : find_all_sources) {
        INFO(std::string(source.name));
        const Imported result = imported(page, {source.name, source.text});
        CHECK(result.signature() ==
              "int[][] findAll(char[][] board, string[] words, long maxCost)");
        check_lacks(result.said, "inferred");
    }
}

TEST_CASE("the conventions of Programmers") {
    const std::string page =
        programmers_page({"grid", "tags", "result"}, {{"[[1]]", R"(["a"])", R"("b")"}});
    for (const NamedText& source : NamedTexts{
             {"a.c",
              "char* solution(int** grid, size_t grid_rows, size_t grid_cols, "
              "const char* tags[], size_t tags_len) {}"},
             {"a.cs",
              "public class Solution { public string solution(int[,] grid, string[] tags) {} }"},
             {"a.py", "def other(grid, tags): pass\ndef solution(g, t): pass"}})
        CHECK(imported(page, source).signature() == "string solution(int[][] grid, string[] tags)");
}

TEST_CASE("columns go to parameters by name") {
    const std::string page = programmers_page({"b", "a", "result"}, {{"1", "2", "3"}});
    const Imported result = imported(page, java({"long solution(int a, int b)"}));
    CHECK(result.signature() == "long solution(int a, int b)");
    result.check_cases(R"([[{"a": 2, "b": 1}, 3]])");
    check_refused(page, java({"long solution(int a, int x)"}), "unclear which");
}

TEST_CASE("a source that does not fit is refused") {
    const std::string page = leetcode_example("n = 1, hidden = 2", "3");
    check_refused(page, java({"int f(int n)"}),
                  "no function takes the examples' input (n, hidden)");
    check_refused(page, {"a.py", "def f(n):\n    return g(1, n)\ndef g(low, high): pass"},
                  "no function takes");
    check_refused(page, java({"int f(int n, Oracle hidden)"}),
                  "cannot describe the type Oracle of hidden");
    check_refused(page, {"a.txt", "int f(int n, int hidden) {}"}, "must end in one of .java");
    check_refused(page, {"a.java"}, "declares no function");
}

}  // namespace
}  // namespace grader::tests::importing
