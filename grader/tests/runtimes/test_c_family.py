"""What only C, C++ and plugins have: arrays with no length, uthash, and node classes without imports."""

import os
import subprocess

import pytest
from harness import build_plugin, case_verdicts, function_suite, grader, judge, only, verdicts, why, write

COUNT_UP = "int* solution(int n) { static int items[9]; for (int i = 0; i < n; ++i) items[i] = i; return items; }"


@pytest.mark.parametrize("returns, right, wrong, source", [
    ("int[]", [0, 1, 2], [0, 1, 3], COUNT_UP),
    ("string[]", ["a", "bc"], ["a", "b"], 'char** solution(int n) { static char* s[] = {"a", "bc"}; return s; }'),
    ("long[][]", [[1], [], [2, 3]], [[1], [], [2, 4]],
     "long** solution(int n) { static long a[] = {1, 2, 3}, *rows[] = {a, 0, a + 1}; return rows; }"),
])
def test_an_array_with_no_length_is_as_long_as_the_expected_one(returns, right, wrong, source):
    suite = function_suite({"n": "int"}, returns, [(3, right), (3, wrong), (3, [])])
    assert case_verdicts(only(judge(write("s.json", suite), write("s.c", source)))) == ["AC", "WA", "AC"]


def test_an_array_with_no_length_cannot_supply_an_answer():
    suite = function_suite({"n": "int"}, "int[]", [(3, None)])
    del suite["cases"][0]["expected"]
    run = grader("answer", write("s.json", suite), write("s.c", COUNT_UP), "--out", "answered.json")
    assert run.returncode != 0 and "without its length" in run.stderr + run.stdout


def test_missing_uthash_is_not_the_solutions_fault():
    # Its include guard makes the header as good as absent.
    suite = function_suite({"n": "int"}, "int", [(1, 1)], implicit_imports=True, compile_flags={"c": ["-DUTHASH_H"]})
    write("class/uses.c", "struct Entry { UT_hash_handle hh; };\nint solution(int n) { return n; }")
    write("class/plain.c", "int solution(int n) { return n; }")
    results = judge(write("s.json", suite), "class")
    assert verdicts(results) == {"uses.c": "JE", "plain.c": "AC"}
    assert any("uthash-dev" in why(solution) for solution in results["solutions"])


def test_nodes_need_no_imports_and_no_recent_standard():
    flags = {"c": ["-std=c89", "-pedantic", "-Wall", "-Werror"], "cpp": ["-std=c++98", "-Wshadow", "-Werror"]}
    suite = function_suite({"head": "ListNode"}, "ListNode", [([1, 2], [2])], compile_flags=flags)
    write("class/a.c", "struct ListNode* solution(struct ListNode* head) { return head->next; }\n")
    write("class/a.cpp", "ListNode* solution(ListNode* head) { return new ListNode(head->next->val); }\n")
    assert verdicts(judge(write("s.json", suite), "class")) == {"a.c": "AC", "a.cpp": "AC"}


def test_a_class_with_no_state_is_plain_functions_in_c():
    twice = {"name": "twice", "params": [{"name": "n", "type": "int"}], "returns": "int"}
    suite = {"class": {"name": "Codec", "constructor": [], "methods": [twice]},
             "cases": [{"input": {"calls": ["Codec", "twice"], "args": [[], [4]]}, "expected": [None, 8]}]}
    write("class/plain.c", "int twice(int n) { return 2 * n; }")
    write("class/object.c", "typedef struct {} Codec;\nCodec* codecCreate() { return 0; }\n"
                            "int codecTwice(Codec* obj, int n) { return 2 * n; }")
    assert verdicts(judge(write("s.json", suite), "class")) == {"plain.c": "AC", "object.c": "AC"}


def test_a_plugin_is_told_what_it_cannot_have():
    source = "#include <grader/plugin.hpp>\nint f(std::vector<int> x) { return x[1]; }\nGRADER_SOLUTION(f)"
    plugin = build_plugin(write("p.cpp", source), "p.so")
    suite = function_suite({"x": "int[]"}, "int", [([5, -1], -1)])
    assert only(judge(write("s.json", suite), plugin))["verdict"] == "AC"
    suite = function_suite({"x": "int[]"}, "int", [([5, 1], [5])])
    suite["function"]["result"] = "x"
    solution = only(judge(write("s.json", suite), plugin))
    assert solution["verdict"] == "CE" and "cannot have an answer in a parameter" in why(solution)


def test_a_file_may_specialise_a_template_that_the_precompiled_header_has_used():
    source = """#include <bits/stdc++.h>
        template <> struct std::is_unsigned<unsigned long long> : std::true_type { static const int mark = 7; };
        int solution() { return std::is_unsigned<unsigned long long>::mark; }"""
    solution = only(judge(write("s.json", function_suite({}, "int", [(7,)])), write("a.cpp", source)))
    assert solution["verdict"] == "AC", why(solution)


def test_an_explicit_object_parameter_compiles_or_names_the_compiler_that_it_needs():
    source = "int solution() { auto f = [](this auto&& f, int n) -> int { return n ? f(n - 1) : 7; }; return f(2); }"
    solution = only(judge(write("s.json", function_suite({}, "int", [(7,)])), write("a.cpp", source)))
    assert solution["verdict"] == "AC" or "needs GCC 14" in why(solution)


def test_a_crash_of_the_compiler_on_one_file_is_named_and_is_a_compile_error():
    write("crash.c", """#include <stdio.h>
        int plugin_is_GPL_compatible, *nowhere;
        int plugin_init() { FILE* file = fopen("solution.c", "r"); return file && getc(file) == ' ' ? *nowhere : 0; }
    """)
    subprocess.run(["gcc", "-shared", "-fPIC", "crash.c", "-o", "crash.so"], check=True)
    plugin = os.path.abspath("crash.so")
    definition = write("l.json", {"languages": {"c": {"readable": [plugin]}}})
    write("class/crashes.c", " int solution(void) { return 7; }")
    write("class/claims.c", "#error internal compiler error: Aborted")
    suite = function_suite({}, "int", [(7,)], compile_flags={"c": [f"-fplugin={plugin}"]})
    results = judge(write("s.json", suite), "class", "--languages", definition)
    assert verdicts(results) == {"crashes.c": "CE", "claims.c": "CE"}, list(map(why, results["solutions"]))
    assert ["crashed" in why(one) for one in results["solutions"]] == [False, True]


def test_a_right_function_is_compiled_once():
    source = write("a.cpp", "#include <string>\nint solution() { return std::to_string(1234567).size(); }")
    results = judge(write("s.json", function_suite({}, "int", [(7,)])), source, "--cache=empty",
                    env={**os.environ, "GRADER_DEBUG": "1"})
    assert only(results)["verdict"] == "AC" and results["run"].stderr.count(" -shared ") == 1
