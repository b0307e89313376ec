"""The ways in which a function that sums an array may be written."""

import os

import pytest
from harness import LANGUAGES, check_forms, function_suite, judge, verdicts, write

CASES = [([1, 2, 3], 6), ([], 0), ([-4, 4, 7], 7), ([5], 5)]


def summing_suite(**settings):
    return function_suite({"numbers": "int[]"}, "int", CASES, limits={"time_ms": 5000}, **settings)


@pytest.mark.parametrize("language", LANGUAGES)
def test_forms(language):
    # With one worker, every case of a solution follows the others in the same runner.
    check_forms(f"{language}.txt", summing_suite(), "-j1")


def test_forms_with_implicit_imports():
    check_forms("implicit-imports.txt", summing_suite(name="count", implicit_imports=True))


SUMS = {
    "cpp": "#include <vector>\n// @\nint solution(std::vector<int> v) { int s = 0; for (int n : v) s += n; return s; }",
    "c": "// @\nint solution(int* v, int n) { int s = 0; while (n--) s += v[n]; return s; }",
    "java": "// @\nclass A { int solution(int[] v) { return java.util.Arrays.stream(v).sum(); } }",
    "py": "# @\ndef solution(v):\n    return sum(v)",
    "js": "// @\nconst solution = (v) => v.reduce((a, b) => a + b, 0);",
}


def test_every_language_takes_every_way_of_saving_a_file():
    for language, source in SUMS.items():
        for encoding, comment in ("utf-8-sig", "합계"), ("cp949", "합계"), ("latin-1", "café ü"), ("utf-16", "합계"):
            text = source.replace("@", comment).replace("\n", "\r\n")
            write(f"class/-[{encoding}] 합 \"$x\".{language}", text.encode(encoding))
    results = judge(write("s.json", function_suite({"v": "int[]"}, "int", CASES)), "class")
    assert list(verdicts(results).values()) == ["AC"] * 20


def test_prints_are_utf8_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    write("class/a.py", "def solution(): print('한글'); return 0")
    write("class/a.js", "function solution() { console.log('한글'); return 0; }")
    write("class/a.java", 'class A { int solution() { System.out.println("한글"); return 0; } }')
    write("class/a.cpp", '#include <iostream>\nint solution() { '
          'std::ios::sync_with_stdio(false); std::cout << "한글\\n"; return 0; }')
    solutions = judge(write("s.json", function_suite({}, "int", [(1,)] * 2)), "class", "-j1")["solutions"]
    assert [case["stdout"] for solution in solutions for case in solution["cases"]] == ["한글\n"] * 8


def test_a_failed_assertion_names_the_users_file():
    source = write("mine.c", "#include <assert.h>\nint solution(void) { assert(0); }")
    (solution,) = judge(write("s.json", function_suite({}, "int", [(1,)])), source)["solutions"]
    assert "mine.c:2" in solution["cases"][0]["stderr"]


def test_precompiled_headers_add_no_name():
    opening = "#include <string>\n#include <vector>\n"
    for index in range(5):
        write(f"class/{index}.cpp",
              opening + f"using namespace std; int queue = {index}, cout; int solution() {{ return cout; }}")
    write("class/own-vector.cpp",
          "#include <string>\nusing namespace std; int vector; int solution() { return vector; }")
    write("class/unasked.cpp", opening + "std::map<int, int> unasked; int solution() { return 0; }")
    results = judge(write("s.json", function_suite({}, "int", [(0,)])), "class", "-j1",
                    env={**os.environ, "GRADER_DEBUG": "1"})
    assert list(verdicts(results).values()) == ["AC"] * 6 + ["CE"]
    assert "-include grader-opening.h" in results["run"].stderr
