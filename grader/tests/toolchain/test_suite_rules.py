"""What a suite or a package may demand of a solution's language and its compiler."""

import json
from pathlib import Path

import pytest
from harness import SUM, function_suite, grader, judge, only, stdio_suite, verdicts, why, write

C_SUM = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'


def test_another_language_is_a_compile_error_that_lists_the_allowed_ones():
    suite = write("s.json", stdio_suite([("1 2", "3")], languages=["C", "java"]))
    results = judge(suite, write("a.c", C_SUM), write("a.py", SUM), write("a.swift", ""))
    assert verdicts(results) == {"a.c": "AC", "a.py": "CE", "a.swift": "CE"}
    assert "only c, java" in results["solutions"][1]["message"]


@pytest.mark.parametrize("settings, said", [
    ({"languages": ["pyhton"]}, 'did you mean "python"'),
    ({"languages": []}, "languages"),
    ({"compile_flags": {"cp": ["-O0"]}}, "compile_flags.cp"),
    ({"compile_flags": {"cpp": "-O0 -g"}}, "compile_flags.cpp"),
    ({"compile_flags": {"python": ["-O"]}}, "not compiled"),
])
def test_a_rule_that_cannot_be_obeyed_is_refused(settings, said):
    run = grader("run", write("s.json", stdio_suite([("1 2", "3")], **settings)), write("a.py", SUM))
    assert run.returncode == 2 and said in run.stderr, run.stderr


def test_a_flag_that_no_code_passes_is_no_students_failure():
    suite = write("s.json", stdio_suite([("1 2", "3")], compile_flags={"c": ["-std=c2077"]}))
    solution = only(judge(suite, write("a.c", C_SUM)))
    assert solution["verdict"] == "JE" and "compile_flags" in solution["message"]


@pytest.mark.parametrize("language, standard, too_new", [
    ("cpp", "c++11", "auto twice(int n) { return 2 * n; }"),
    ("cpp", "c++17", "consteval int one() { return 1; }"),
    ("c", "c89", "int twice(int n) { for (int k = 0; k < 1; ++k) n *= 2; return n; }"),
])
def test_a_function_is_held_to_the_flags_and_the_shim_is_not(language, standard, too_new):
    flags = [f"-std={standard}", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    right = "int solution(int n) { return n; }\n"
    write(f"class/right.{language}", right)
    write(f"class/too-new.{language}", right + too_new)
    write(f"class/warns.{language}", "int solution(int n) { int unused; return n; }\n")
    results = judge(write("s.json", function_suite({"n": "int"}, "int", [(1, 1)], compile_flags={language: flags})),
                    "class")
    assert list(verdicts(results).values()) == ["AC", "CE", "CE"], list(map(why, results["solutions"]))


@pytest.mark.parametrize("is_program", [True, False], ids=["program", "function"])
def test_a_sanitizers_report_is_the_message(is_program):
    source = """#include <cstdio>
int solution(int n) {
    int* items = new int[2]();
    return n < 3 ? items[n] : n * n;
}
"""
    cases = [(1, 0), (2, 0), (1 << 20, 0)]
    suite = function_suite({"n": "int"}, "int", cases)
    if is_program:
        source += 'int main() { int n; scanf("%d", &n); printf("%d", solution(n)); }'
        suite = stdio_suite([(str(n), "0") for n, _ in cases])
    suite["compile_flags"] = {"cpp": ["-fsanitize=address,undefined"]}
    fine, past_the_end, overflow = only(judge(write("s.json", suite), write("mine.cpp", source)))["cases"]
    assert (fine["verdict"], past_the_end["verdict"], overflow["verdict"]) == ("AC", "RE", "RE"), fine
    assert "mine.cpp:4" in past_the_end["message"]
    assert "heap-buffer-overflow" in past_the_end["message"] or "insufficient space" in past_the_end["message"]
    assert "mine.cpp:4" in overflow["message"] and "signed integer overflow" in overflow["message"]


def test_changed_flags_are_not_resumed_from_and_answer_keeps_them():
    source = write("a.c", "int solution(void) { return N; }")
    for number, code in (1, 0), (2, 1):
        suite = write("s.json", function_suite({}, "int", [(1,)], compile_flags={"c": [f"-DN={number}"]}))
        assert grader("run", suite, source, "--json=r.json", "--resume").returncode == code
    grader("answer", suite, source, "--out=new.json")
    assert json.loads(Path("new.json").read_text())["compile_flags"] == {"c": ["-DN=2"]}


def test_a_packages_rules_on_languages_code_and_output_are_obeyed():
    write("p/problem.yaml", "problem_format_version: 2025-09\nlanguages: [python3]\n"
                            "limits: {time_limit: 5, code: 1, output: 1}")
    write("p/data/secret/1.in", "1 2\n")
    write("p/data/secret/1.ans", "3\n")
    write("class/fits.py", SUM)
    write("class/large.py", SUM + "\n#" * 600)
    write("class/loud.py", "import sys\nprint(3, ' ' * 600_000)\nprint(' ' * 600_000, file=sys.stderr)")
    write("class/other.c", C_SUM)
    assert verdicts(judge("p", "class")) == {"fits.py": "AC", "large.py": "CE", "loud.py": "OLE", "other.c": "CE"}
