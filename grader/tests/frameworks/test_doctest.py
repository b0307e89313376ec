from pathlib import Path

from cpp_classes import failures, judge_class, message, scores_of_example
from harness import why

TESTS = """#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
#include "../src/list.h"
TEST_SUITE("list") {
TEST_CASE("subcases") {
    SUBCASE("one") { CAPTURE(7); CHECK(item(0) == 7); }
}
}
TEST_CASE_TEMPLATE("typed", T, int, long) { REQUIRE(item(1) == T{8}); }
TEST_CASE("later" * doctest::skip()) { FAIL("never"); }
"""
HIDDEN = '#include "doctest.h"\n#include "list.h"\nTEST_CASE("secret") { CHECK(item_count() == 2); }\n'
ONCE = "#pragma once\nint item(int index);\nint item_count();\n"


def student(first="", more="", header="int item(int index);\nint item_count();\n"):
    return {"list.h": header, "list.cpp": f"{more}\nint item_count() {{ return 2; }}\n"
            f"int item(int index) {{ {first} int* volatile all = new int[2]{{7, 8}};"
            "int one = all[index]; delete[] all; return one; }"}


def test_a_class_with_a_copy_of_doctest_and_sanitizers():
    results = judge_class("doctest", {
        "test/doctest.h": Path("/usr/include/doctest/doctest.h").read_text(), "test/list_test.cpp": TESTS,
        "test/secret_test.cpp": HIDDEN, **{f"solution/src/{name}": text for name, text in student().items()},
    }, {
        "own-tests": student(more='#include "doctest.h"\nTEST_CASE("subcases") { FAIL("mine"); }'),
        "capitals": {name.capitalize(): text
                     for name, text in student(more='#include "List.h"', header=ONCE).items()},
        "equal-headers": {**student(more='#include "list.h"\n#include "lib/same.h"', header=ONCE), "lib/same.h": ONCE},
        "wrong": student("if (index == 0) return 1; throw 3;"),
        "overruns": student("index *= 2;", header="int item(int index);\n"),
    }, {"files": ["test"], "hidden": ["test/secret_test.cpp"]},
        compile_flags={"cpp": ["-std=c++11", "-fsanitize=address"]})
    assert [results[name]["score"] for name in ["own-tests", "capitals", "equal-headers"]] == [4, 4, 4]
    assert failures(results["wrong"]) == {"list/subcases": "WA", "typed<int>": "RE", "typed<long int>": "RE"}
    assert message(results["wrong"], "list/subcases") == (
        "CHECK( item(0) == 7 ) is NOT correct!\n  values: CHECK( 1 == 7 )\n7 := 7\nin the subcase: one\n"
        "  at test/list_test.cpp:6")
    assert results["overruns"]["score"] == 1
    assert "heap-buffer-overflow" in message(results["overruns"], "typed<int>")
    assert "secret" not in why(results["overruns"])


def test_the_example():
    assert scores_of_example("doctest") == [5, 4]
