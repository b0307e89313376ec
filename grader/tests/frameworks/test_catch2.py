from cpp_classes import failures, judge_class, message, scores_of_example

HEADER = "#include <vector>\nint first(std::vector<int> all);\n"
TESTS = """#define CATCH_CONFIG_MAIN
#include "catch.hpp"
#include "list.h"
TEST_CASE("-first, [of] *") { REQUIRE(first({1, 2}) == 1); }
TEST_CASE("sections") {
    const int item = GENERATE(3, 4);
    SECTION("one") { CAPTURE(item); CHECK(first({item}) == item); }
}
TEST_CASE("empty") { REQUIRE_THROWS_AS(first({}), std::out_of_range); }
TEST_CASE("not by default", "[.]") { FAIL(); }
"""


def source(first=""):
    return f"#include <vector>\nint first(std::vector<int> all) {{ {first} return all.at(0); }}\n"


def test_a_class_and_the_example():
    """As one, so that Catch is compiled once."""
    assert scores_of_example("catch2") == [5, 4]
    results = judge_class("catch2", {"list.h": HEADER, "list_test.cpp": TESTS, "right/list.cpp": source()}, {
        "wrong": {"src/list.cpp": source("if (all.empty() || all[0] == 4) return 0;"), "catch.hpp": "#error a copy"},
        "fails": {"list.cpp": source("if (all.empty()) __builtin_trap(); if (all[0] == 1) all.clear();")},
    }, {"files": ["list_test.cpp"], "reference": "right/"}, provided=["list.h"])
    assert failures(results["wrong"]) == {"sections": "WA", "empty": "WA"}
    assert message(results["wrong"], "sections") == (
        "CHECK( first({item}) == item )\nwith expansion: 0 == 4\nitem := 4\nin the section: one\n  at list_test.cpp:7")
    assert failures(results["fails"]) == {"-first, [of] *": "RE", "empty": "RE"}
    assert "uncaught exception: vector::" in message(results["fails"], "-first, [of] *")
    assert "at list.cpp:2" in message(results["fails"], "empty")
