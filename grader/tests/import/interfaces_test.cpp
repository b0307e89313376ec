// Nodes, answers in place, classes and bounds.
#include "tests/import/statements.hpp"

namespace grader::tests::importing {
namespace {

void check_function_has(const Imported& result, const char* settings) {
    const Json wanted = Json::parse(settings);
    for (auto item = wanted.begin(); item != wanted.end(); ++item)
        result.check("/function/" + item.key(), item->dump());
}

TEST_CASE("what a function takes and gives") {
    constexpr struct {
        const char *declaration, *input, *output, *settings, *expected;
    } rows[] = {
        {"void f(int k, int[] nums)", "k = 1, nums = [1,2]", "[2,1]",
         R"({"returns": "void", "result": "nums"})", "[2, 1]"},
        {"int f(int[] nums)", "nums = [1,1,2]", "2, nums = [1,2,_]",
         R"({"returns": "int", "result": "nums"})", "[1, 2]"},
        {"TreeNode f(TreeNode root)", "root = [1,null,2]", "[1,2]", R"({"returns": "TreeNode"})",
         "[1, 2]"},
        {"ListNode f(ListNode[] lists)", "lists = [[1],[]]", "[1]", R"({"returns": "ListNode"})",
         "[1]"},
        {"TreeNode f(TreeNode root, TreeNode p)", "root = [1,2], p = 2", "1",
         R"({"notation": "value", "params": [{"name": "root", "type": "TreeNode"},
                                             {"name": "p", "type": "TreeNode", "in": "root"}]})",
         "1"},
        {"ListNode f(ListNode head)", "head = [5,6], pos = 1", "tail connects to node index 1",
         R"({"notation": "index", "params": [{"name": "head", "type": "ListNode"},
                                             {"name": "pos", "type": "int", "tail_of": "head"}]})",
         "1"}};
    for (const auto& row : rows) {
        const Imported result =
            imported(leetcode_example(row.input, row.output), java({row.declaration}));
        check_function_has(result, row.settings);
        result.check("/cases/0/expected", row.expected);
    }
}

TEST_CASE("the statement says which class Node is") {
    constexpr struct {
        const char *text, *input, *output, *fields, *settings;
    } rows[] = {
        {"Make a deep copy of a linked list with a random pointer.", "node = [[1,null]]",
         "[[1,null]]", "val next random", R"({"copy": true})"},
        {"Each node of the graph knows its neighbors.", "node = [[2],[1]]", "[[2],[1]]",
         "val neighbors", "{}"},
        {"Aim each next pointer at the next right node.", "node = [1,2]", "[1,#,2,#]",
         "val left right next", R"({"notation": "levels"})"},
        {"Mirror an n-ary tree.", "node = [1,null,2,3]", "[1,null,3,2]", "val children", "{}"},
        {"Turn a Quad-Tree.", "node = [[1,0]]", "[[1,0]]",
         "val isLeaf topLeft topRight bottomLeft bottomRight", "{}"}};
    for (const auto& row : rows) {
        const Imported result = imported(leetcode_example(row.input, row.output, row.text),
                                         java({"Node f(Node node)"}));
        Cells names;
        for (const Json& field : result.at("/nodes/Node/fields"))
            names.push_back(field.at("name").get<std::string>());
        CHECK(join(names, " ") == row.fields);
        check_function_has(result, row.settings);
    }
}

TEST_CASE("a quad tree is written in the order of its constructor") {
    const Imported result =
        imported(leetcode_example("grid = [[1,0]]", "[[0,1],[1,0],null]", "Build a Quad-Tree."),
                 java({"Node f(int[][] grid)"}));
    result.check_cases(R"([[{"grid": [[1, 0]]}, [[1, 0], [0, 1], null]]])");
    check_holds(result.said, "[val, isLeaf]");
}

TEST_CASE("an unknown class of nodes is refused") {
    check_refused(
        leetcode_example("node = [1]", "[1]", "Each node of the binary tree knows its parent."),
        java({"Node f(Node node)"}), "by hand");
}

TEST_CASE("nodes are inferred from the words") {
    const std::string page = leetcode_example("root = [1,null,2]", "[1,2]",
                                              "Mirror the binary tree, and return its root.");
    CHECK(imported(page).signature() == "TreeNode madeUp(TreeNode root)");
}

TEST_CASE("doubles get the sites' tolerance") {
    const Imported result = imported(leetcode_example("n = 1", "2.00000"));
    result.check("/function/returns", R"("double")");
    result.check("/compare", R"({"tolerance": 1e-5})");
}

constexpr const char* jar_page =
    R"(<h2>7. Jar</h2><ul><li><code>Jar(int size)</code> Makes a jar.</li>
<li><code>void dropIn(int n)</code> Adds it.</li><li><code>double mean()</code> Gives the mean.</li>
<li><code>int draw()</code> Gives a random item.</li></ul>
<pre><b>Input</b>
["Jar", "dropIn", "mean", "draw"]
[[3], [4], [], []]
<b>Output</b>
[null, null, 4.0, 4]
</pre>)";

TEST_CASE("a class and its calls") {
    for (const NamedText& source : NamedTexts{
             {},
             java({"Jar(int size)", "void dropIn(int n)", "double mean()", "int draw()",
                   "void grow()"},
                  "Jar"),
             {"a.go",
              "func Constructor(size int) Jar {}\nfunc (this *Jar) DropIn(n int) {}\n"
              "func (this *Jar) Mean() float64 {}"},
             {"a.c",
              "Jar* jarCreate(int size) {}\nvoid jarDropIn(Jar* obj, int n) {}\n"
              "void jarFree(Jar* obj) {}"},
             {"a.js", "var Jar = function(size) {};\nJar.prototype.dropIn = function(n) {};"}}) {
        CAPTURE(source.name);
        const Imported result = imported(jar_page, source);
        result.check("/class", R"({"name": "Jar", "constructor": [{"name": "size", "type": "int"}],
            "methods": [
            {"name": "dropIn", "params": [{"name": "n", "type": "int"}], "returns": "void"},
            {"name": "mean", "params": [], "returns": "double", "compare": {"tolerance": 1e-5}},
            {"name": "draw", "params": [], "returns": "int"}]})");
        result.check_cases(R"([[
            {"calls": ["Jar", "dropIn", "mean", "draw"], "args": [[3], [4], [], []]},
            [null, null, 4, {"any": true}]]])");
        check_holds(result.said, "draw answers at random");
    }
}

TEST_CASE("calls and results must be as many") {
    check_refused(replace_all(jar_page, "4.0, ", ""), {},
                  "4 calls, 4 argument lists and 3 results");
}

TEST_CASE("a class that encodes and decodes gets a round trip") {
    imported(
        leetcode_example("root = [1,2]", "[1,2]"),
        java({"String serialize(TreeNode root)", "TreeNode deserialize(String data)"}, "Codec"))
        .check_cases(R"([[
            {"calls": ["Codec", "serialize", "deserialize"],
             "args": [[], [[1, 2]], [{"result_of": 1}]]},
            [null, {"any": true}, [1, 2]]]])");
}

TEST_CASE("only plain constraints become bounds") {
    const Imported result = imported(leetcode_page(
        {InputAndOutput{R"(nums = [1,2], words = ["ab"], k = 1)", "1"}}, "",
        {"n == nums.length", "<code>1 &lt;= n &lt;= 5 * 10<sup>4</sup></code>",
         "-2<sup>31</sup> &lt;= nums[i] &lt; 2<sup>31</sup>",
         "nums is sorted in a strictly increasing order.",
         "1 &lt;= words.length, words[i].length &lt;= 9",
         "words[i] consists of lowercase English letters.", "1 &lt;= k &lt;= nums.length"}));
    result.check("/function/params/0/bounds", R"({"min": -2147483648, "max": 2147483647,
        "length": [1, 50000], "sorted": true, "distinct": true})");
    result.check("/function/params/1/bounds", R"({"length": [1, 9], "inner_length": [1, 9],
        "alphabet": "abcdefghijklmnopqrstuvwxyz"})");
    result.check("/function/params/2", R"({"name": "k", "type": "int"})");
}

}  // namespace
}  // namespace grader::tests::importing
