// Faults in notations, in rules on parameters, and in calls.
#include <doctest/doctest.h>

#include "tests/support/suites.hpp"

namespace grader::tests::callable_faults {
namespace {

/// `function` has all the members but the name.
std::string function_fault(const std::string& function, const std::string& input,
                           const std::string& expected, const std::string& nodes = "{}") {
    return refusal_of_json(R"({"function": {"name": "f", )" + function + R"(}, "nodes": )" + nodes +
                           R"(, "cases": [{"input": )" + input + R"(, "expected": )" + expected +
                           "}]}");
}

std::string argument_fault(const std::string& type, const std::string& value,
                           const std::string& nodes = "{}") {
    return function_fault(R"("returns": "int", "params": [{"name": "x", "type": ")" + type + "\"}]",
                          R"({"x": )" + value + "}", "0", nodes);
}

TEST_CASE("an argument that is not of its type is named") {
    const Scratch scratch;
    constexpr struct {
        const char *type, *value, *words;
    } rows[] = {{"char", R"("ab")", R"(x: is the string "ab", not a char)"},
                {"void", "null", "only a result can be void"},
                {"Node", "[]", R"("Node" is no type)"},
                {"ListNode", "5", "x: is 5, not a ListNode written as an array"},
                {"ListNode[]", "[[1], [2, null]]", "x: [1][1] is null, not an int"},
                {"TreeNode", "[1, null, null, 2]", "x: [3] has no parent"}};
    for (const auto& row : rows) check_holds(argument_fault(row.type, row.value), row.words);
}

TEST_CASE("a fault in a suite's own nodes is named") {
    const Scratch scratch;
    constexpr struct {
        const char *notation, *links, *value, *words;
    } rows[] = {{"adjacency", R"({"name": "near", "type": "Node[]"})", "[[2], [3]]",
                 "x: [1] links to 3, but"},
                {"list", R"({"name": "next", "type": "Node"}, {"name": "random", "type": "Node"})",
                 "[[1, 1]]", "x: [0] links to 1, but"},
                {"children", R"({"name": "next", "type": "Node"})", "[]",
                 "needs Node to have one array of links"}};
    for (const auto& row : rows) {
        const std::string nodes = std::string(R"({"Node": {"notation": ")") + row.notation +
                                  R"(", "fields": [{"name": "val", "type": "int"}, )" + row.links +
                                  "]}}";
        check_holds(argument_fault("Node", row.value, nodes), row.words);
    }
}

TEST_CASE("a rule of a function that cannot hold is named") {
    const Scratch scratch;
    constexpr const char* ancestor = R"("returns": "TreeNode", "notation": "value", "params": [
        {"name": "root", "type": "TreeNode"}, {"name": "p", "type": "TreeNode", "in": "root"}])";
    constexpr const char* cycle = R"("returns": "bool", "params": [
        {"name": "head", "type": "ListNode"}, {"name": "pos", "type": "int", "tail_of": "head"}])";
    constexpr struct {
        const char *function, *input, *expected, *words;
    } rows[] = {
        {R"("returns": "int", "params": [{"name": "x", "type": "int", "bounds": {"min": 2, "max": 1}}])",
         R"({"x": 1})", "0", "bounds.min: is greater than max"},
        {ancestor, R"({"root": [1, 2], "p": 3})", "1", "p: is 3, the value of no node of root"},
        {ancestor, R"({"root": [1, 1], "p": 1})", "1",
         "p: is 1, the value of more than one node of root"},
        {cycle, R"({"head": [1], "pos": 1})", "true",
         "pos: is 1, which is neither -1 nor an index into head"},
        {R"("returns": "void", "params": [{"name": "x", "type": "int[]"}])", R"({"x": []})", "null",
         R"("void" needs "result")"},
        {R"("returns": "void", "result": "x", "params": [{"name": "x", "type": "string"}])",
         R"({"x": ""})", R"("")", "must name an array or a node"},
        {R"("returns": "bool", "result": "x", "params": [{"name": "x", "type": "int[]"}])",
         R"({"x": []})", "[]", R"(needs "returns": "void", or "int")"},
        {R"("returns": "int", "copy": true, "params": [])", "{}", "1",
         "copy: needs nodes as the answer"}};
    for (const auto& row : rows)
        check_holds(function_fault(row.function, row.input, row.expected), row.words);
}

TEST_CASE("a fault in a class's calls is named") {
    const Scratch scratch;
    const std::string codec = R"({"class": {"name": "Codec", "methods": [
        {"name": "unpack", "params": [{"name": "s", "type": "string"}], "returns": "TreeNode"},
        {"name": "pair", "params": [], "returns": "int[]", "compare": "unordered"}]}, )";
    constexpr struct {
        const char *calls, *arguments, *expected, *words;
    } rows[] = {
        {R"(["pair"])", "[[]]", "[[1]]", "the first call makes the object"},
        {R"(["Codec", "pear"])", "[[], []]", "[null, [1]]",
         R"(calls: [1] is "pear", which is no method)"},
        {R"(["Codec", "unpack"])", "[[], []]", "[null, []]",
         "args: [1] is [], but unpack takes an array of 1 argument"},
        {R"(["Codec", "unpack"])", "[[], [3]]", "[null, []]", "args: [1][0] is 3, not a string"},
        {R"(["Codec", "unpack"])", R"([[], [{"result_of": 1}]])", "[null, []]",
         "a call that does not come before it"},
        {R"(["Codec", "pair", "unpack"])", R"([[], [], [{"result_of": 1}]])",
         R"([null, {"any": true}, []])", "cannot be passed as string"},
        {R"(["Codec", "pair"])", "[[], []]", "[null, null]",
         "expected: [1] is null, not an int[], for pair()"},
        {R"(["Codec"])", "[[]]", "[]", "has 0 items, for 1 call"}};
    for (const auto& row : rows)
        check_holds(refusal_of_json(codec + R"("cases": [{"input": {"calls": )" + row.calls +
                                    R"(, "args": )" + row.arguments + R"(}, "expected": )" +
                                    row.expected + "}]}"),
                    row.words);
}

}  // namespace
}  // namespace grader::tests::callable_faults
