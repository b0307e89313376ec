#include "report/node_pictures.hpp"

#include <doctest/doctest.h>

#include "result/results.hpp"
#include "tests/support/suites.hpp"
#include "tests/support/values.hpp"
#include "text/strings.hpp"

namespace grader::tests::pictures {
namespace {

Picture drawn(const std::string& type, const std::string& value, const std::string& nodes = "{}") {
    const Scratch scratch;
    const Suite suite = suite_of_json(
        R"({"function": {"name": "f", "returns": "int", "params": [{"name": "x", "type": ")" +
        type + R"("}]}, "cases": [{"input": {"x": []}, "expected": 0}], "nodes": )" + nodes + "}");
    return argument_picture(std::get<FunctionTask>(suite.task.kind), {KeptValue{value_of(value)}},
                            0);
}

TEST_CASE("lists and trees are drawn") {
    CHECK(join(drawn("ListNode", "[1, 2, 3]"), "\n") == "1 → 2 → 3");
    CHECK(join(drawn("ListNode[]", "[[1, 2], [], [3]]"), "\n") == "[0] 1 → 2\n[2] 3");
    CHECK(drawn("TreeNode", "[]").empty());
}

TEST_CASE("any text in a node stays text") {
    const Picture lines = drawn("Node", R"(["a\n", null, "\u001b[2J", "김", null, "\u202e"])",
                                R"({"Node": {"notation": "children", "fields": [
        {"name": "val", "type": "string"}, {"name": "children", "type": "Node[]"}]}})");
    CHECK(lines.at(0) == R"("a\n")");
    CHECK(lines.at(1) == R"(├─ "\u001b[2J")");
    CHECK(lines.at(2).starts_with("│  └─ "));
    check_lacks(lines.at(2), value_of(R"("\u202e")").get<std::string>());
    CHECK(lines.at(3) == R"(└─ "김")");
}

size_t characters_in(const std::string& line) {
    size_t count = 0;
    for (const char byte : line) count += (byte & 0xC0) == 0x80 ? 0U : 1U;
    return count;
}

TEST_CASE("large lists and trees are cut") {
    const Picture list = drawn("ListNode", "[7" + repeated(",7", 99'999) + "]");
    REQUIRE(list.size() == 1);
    CHECK(list[0].ends_with("and " + std::to_string(100'000 - occurrences(list[0], "7 →")) +
                            " more nodes"));
    CHECK(characters_in(list[0]) < 100);

    const Picture deep = drawn("TreeNode", "[7" + repeated(",null,7", 99'999) + "]");
    REQUIRE(deep.size() == 13);
    CHECK(deep[11].ends_with("7…"));
    CHECK(deep[12] == "and 99988 more nodes");

    std::string wide = "[10000";
    for (int value = 10'001; value < 20'000; ++value) wide += "," + std::to_string(value);
    for (const std::string& line : drawn("TreeNode", wide + "]")) CHECK(characters_in(line) <= 90);
}

}  // namespace
}  // namespace grader::tests::pictures
