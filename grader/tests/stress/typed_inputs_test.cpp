// Making inputs from the types, inferring their rules from the cases, and shrinking them.
#include "stress/typed_inputs.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "tests/support/suites.hpp"
#include "text/strings.hpp"
#include "value/json_value.hpp"

namespace grader::tests::stressing {
namespace {

/// Is given the array of a call's arguments.
using Property = bool (*)(const Json& given);
using Numbers = std::vector<int>;

/// `parameters` are as a suite lists them, and `calls` has an array of arguments for each case.
std::string function_suite(const std::string& parameters, const std::string& calls,
                           const std::string& nodes = "{}") {
    const Json listed = Json::parse("[" + parameters + "]");
    std::vector<std::string> cases;
    for (const Json& call : Json::parse(calls)) {
        Json input;
        for (size_t index = 0; index < listed.size(); ++index)
            input[listed[index].at("name").get<std::string>()] = call.at(index);
        cases.push_back(R"({"expected": false, "input": )" + input.dump() + "}");
    }
    return R"({"function": {"name": "f", "returns": "bool", "params": )" + listed.dump() +
           R"(}, "nodes": )" + nodes + R"(, "cases": [)" + join(cases, ", ") + "]}";
}

/// From such as "int n, int[] a".
std::string parameters_of(const std::string& declared) {
    const std::vector<std::string> words = split_words(replace_all(declared, ",", ""));
    std::vector<std::string> parameters;
    for (size_t at = 0; at < words.size(); at += 2)
        parameters.push_back(R"({"type": ")" + words[at] + R"(", "name": ")" + words[at + 1] +
                             "\"}");
    return join(parameters, ", ");
}

TypedInputs inputs_for(const std::string& json, uint64_t seed = 1) {
    const Scratch scratch;
    const Suite suite = suite_of_json(json);
    return typed_inputs(suite.task, suite.cases, seed);
}

Json json_of(const Array& arguments) {
    return Json::parse(to_string(Value{arguments}));
}

/// The simplest input with the `fault`. All that is made or offered must keep to the `rule`.
Json smallest_failure(
    const TypedInputs& typed, Property fault, Property rule = [](const Json&) { return true; }) {
    std::string broken;
    const auto fails = [&](const Array& arguments) {
        const Json given = json_of(arguments);
        if (rule(given)) return fault(given);
        broken = given.dump();
        return false;
    };
    uint64_t number = 0;
    while (!fails(typed.inputs(number))) REQUIRE(++number < 10'000);
    Array smallest = typed.inputs(number);
    std::set<std::string> tried;
    for (Array before; before != smallest;) {
        before = smallest;
        typed.simplify(before, [&](const Array& candidate) {
            if (!tried.insert(to_string(Value{candidate})).second || !fails(candidate))
                return false;
            smallest = candidate;
            return true;
        });
    }
    CHECK_MESSAGE(broken.empty(), broken, " is outside the problem");
    return json_of(smallest);
}

/// At any depth.
Numbers numbers_in(const Json& value) {
    if (!value.is_array()) return {value.get<int>()};
    Numbers numbers;
    for (const Json& item : value) {
        for (const int number : numbers_in(item)) numbers.push_back(number);
    }
    return numbers;
}

bool lie_within(const Json& value, int low, int high) {
    for (const int number : numbers_in(value)) {
        if (number < low || number > high) return false;
    }
    return true;
}

bool rise(const Numbers& numbers, int least_step) {
    for (size_t index = 1; index < numbers.size(); ++index) {
        if (numbers[index] - numbers[index - 1] < least_step) return false;
    }
    return true;
}

bool rows_have_length(const Json& grid, size_t length) {
    for (const Json& row : grid) {
        if (row.size() != length) return false;
    }
    return true;
}

/// Of a binary tree that is written level by level, from left to right.
Numbers values_in_order(const Json& tree, size_t index = 0) {
    if (index >= tree.size() || tree[index].is_null()) return {};
    size_t left = 1;
    for (size_t earlier = 0; earlier < index; ++earlier) left += tree[earlier].is_null() ? 0U : 2U;
    Numbers values = values_in_order(tree, left);
    values.push_back(tree[index].get<int>());
    for (const int value : values_in_order(tree, left + 1)) values.push_back(value);
    return values;
}

/// Of that, whether the root's left child has a right child.
bool has_left_right(const Json& tree) {
    return tree.size() > 4 && !tree[1].is_null() && !tree[4].is_null();
}

TEST_CASE("what every case has is kept") {
    const struct {
        const char *declared, *calls;
        Property rule, fault;
        const char* smallest;
    } rows[] = {
        {"int[] a", "[[[-4, 0, 7, 20]]]", [](const Json& in) { return rise(numbers_in(in), 1); },
         [](const Json& in) { return in[0].size() > 2 && numbers_in(in)[0] >= 0; }, "[[0, 1, 2]]"},
        {"char[][] g", R"([[[["0", "1", "0"], ["1", "1", "0"]]], [[["1"]]]])",
         [](const Json& in) { return rows_have_length(in[0], in[0].at(0).size()); },
         [](const Json& in) { return in[0].size() > 1 && in[0][0].size() > 2; },
         R"([[["0", "0", "0"], ["0", "0", "0"]]])"},
        {"int[][] g", "[[[[1, 0], [0, 0]]], [[[1]]]]",
         [](const Json& in) {
             return rows_have_length(in[0], in[0].size()) && lie_within(in, 0, 1);
         },
         [](const Json& in) { return in[0].size() > 2; }, "[[[0, 0, 0], [0, 0, 0], [0, 0, 0]]]"},
        {"int n, int[] a, string[] b", R"([[2, [70, 5], ["a", "bb"]], [1, [30], ["a"]]])",
         [](const Json& in) {
             return in[0].get<size_t>() == in[1].size() && in[1].size() == in[2].size();
         },
         [](const Json& in) { return in[0].get<int>() > 2; }, R"([3, [1, 1, 1], ["a", "a", "a"]])"},
        {"int[] a, int k", "[[[30, 20, 20], 2]]",
         [](const Json& in) { return lie_within(in[1], 1, static_cast<int>(in[0].size())); },
         [](const Json& in) { return in[1].get<int>() > 3; }, "[[1, 1, 1, 1], 4]"},
        {"int[][] a", "[[[[8, 10], [1, 3], [1, 3]]]]",
         [](const Json& in) {
             return std::all_of(in[0].begin(), in[0].end(), [](const Json& row) {
                 return row.size() == 2 && rise(numbers_in(row), 1);
             });
         },
         [](const Json& in) { return in[0].size() > 1; }, "[[[1, 2], [1, 2]]]"},
        {"int n, int[][] e", "[[3, [[0, 1], [2, 0], [2, 0], [1, 1]]], [5, [[4, 3]]]]",
         [](const Json& in) { return lie_within(in[1], 0, in[0].get<int>() - 1); },
         [](const Json& in) { return numbers_in(in[1]).at(0) > 2; }, "[4, [[3, 0]]]"},
        {"TreeNode t", "[[[4, 2, 7, 1, 3]]]",
         [](const Json& in) { return rise(values_in_order(in[0]), 1); },
         [](const Json& in) { return has_left_right(in[0]); }, "[[3, 1, null, null, 2]]"},
        {"ListNode h", "[[[1, 1, 2]], [[]]]",
         [](const Json& in) { return rise(numbers_in(in), 0); },
         [](const Json& in) { return in[0].size() > 2; }, "[[1, 1, 1]]"},
        {"double x, bool b", "[[20.5, true]]",
         [](const Json& in) { return in[0].get<double>() >= 1 && in[0].get<double>() <= 20.5; },
         [](const Json& in) { return in[0].get<double>() >= 7 && in[1].get<bool>(); },
         "[7, true]"}};
    for (const auto& row : rows) {
        INFO(std::string(row.calls));
        const std::string parameters = parameters_of(row.declared);
        const Json smallest = smallest_failure(inputs_for(function_suite(parameters, row.calls)),
                                               row.fault, row.rule);
        CHECK(smallest == Json::parse(row.smallest));
        // It is saved as a case.
        CHECK_NOTHROW(inputs_for(function_suite(parameters, "[" + smallest.dump() + "]")));
    }
}

TEST_CASE("a stated false lifts what the cases suggest") {
    const TypedInputs typed = inputs_for(function_suite(
        R"({"name": "a", "type": "int[]", "bounds": {"sorted": false}})", "[[[10, 20, 30]]]"));
    CHECK(smallest_failure(typed, [](const Json& in) { return !rise(numbers_in(in), 0); }).dump() ==
          "[[2,1]]");
}

TEST_CASE("a suite's own nodes are made") {
    const TypedInputs list =
        inputs_for(function_suite(parameters_of("Node n"), "[[[[7, null], [3, 0]]]]",
                                  R"({"Node": {"notation": "list", "fields": [)" +
                                      parameters_of("int val, Node next, Node random") + "]}}"));
    const Property second_links_to_first = [](const Json& in) {
        return in[0].size() > 1 && in[0][1][1] == 0;
    };
    CHECK(smallest_failure(list, second_links_to_first).dump() == "[[[1,null],[1,0]]]");

    const TypedInputs tree =
        inputs_for(function_suite(parameters_of("Node n"), "[[[1, null, 3, 3]]]",
                                  R"({"Node": {"notation": "children", "fields": [)" +
                                      parameters_of("int val, Node[] children") + "]}}"));
    const Property root_has_three_children = [](const Json& in) {
        return in[0].size() > 4 && !in[0][2].is_null() && !in[0][3].is_null() &&
               !in[0][4].is_null();
    };
    CHECK(smallest_failure(tree, root_has_three_children).dump() == "[[1,null,1,1,1]]");
}

TEST_CASE("an unknown notation asks for a generator") {
    const std::string suite =
        function_suite(parameters_of("Node n"), "[[[[2], [1]]]]",
                       R"({"Node": {"notation": "adjacency", "fields": [)" +
                           parameters_of("int val, Node[] neighbors") + "]}}");
    const std::string said = refusal_of([&] { inputs_for(suite); });
    check_holds(said, "\"adjacency\"");
    check_holds(said, "--generator");
}

TEST_CASE("an input depends on the seed and its number alone") {
    const std::string suite =
        function_suite(parameters_of("int[] a, string s"), R"([[[5, 900, 5], "abc"]])");
    const TypedInputs first = inputs_for(suite);
    const TypedInputs again = inputs_for(suite);
    const TypedInputs other = inputs_for(suite, 2);
    std::vector<Array> made(50);
    for (uint64_t number = 0; number < made.size(); ++number) made[number] = first.inputs(number);
    size_t alike = 0;
    for (uint64_t number = made.size(); number-- > 0;) {
        CHECK(again.inputs(number) == made[number]);
        if (other.inputs(number) == made[number]) ++alike;
    }
    CHECK(alike < made.size() / 2);
}

TEST_CASE("a class's calls start with its constructor, and shrink to those that matter") {
    const TypedInputs typed = inputs_for(R"({"class": {"name": "C", "constructor": [], "methods": [
        {"name": "add", "params": [{"name": "x", "type": "int"}], "returns": "void"},
        {"name": "size", "params": [], "returns": "int"}]},
        "cases": [{"input": {"calls": ["C", "add", "add", "size"], "args": [[], [40], [7], []]},
                   "expected": [null, null, null, 2]}]})");
    const Property is_whole = [](const Json& in) {
        return in[0].at(0) == "C" && in[0].size() == in[1].size() && lie_within(in[1], 1, 40);
    };
    const Property adds_much = [](const Json& in) { return !lie_within(in[1], 1, 19); };
    CHECK(smallest_failure(typed, adds_much, is_whole).dump() == R"([["C","add"],[[],[20]]])");
}

}  // namespace
}  // namespace grader::tests::stressing
