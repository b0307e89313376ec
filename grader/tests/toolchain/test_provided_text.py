"""Where a suite hides cases, students learn what is wrong and read nothing of the provided files."""

from pathlib import Path

import pytest
from harness import judge, require_toolchain, verdicts, write

SECRETS = ["90417", "90418", "sesame", "a remark", "+ twice"]
C_DRIVER = """#include "fare.h"
int main(int count, char** words) {  // a remark
    int twice = count;
    return fare(67, "sesame") + twice == 90417 ? 42 : 1;
}
"""


def feedback_on(provided, students, *words, hidden=True, **settings):
    """By student. Every student must fail, and no report may hold a secret."""
    for name, text in provided.items():
        write(name, text)
    for path, text in students.items():
        write(f"class/{path}", text)
    cases = [{"expected_exit": 42}, {"expected_exit": 42, "args": ["h"], "hidden": hidden}]
    suite = write("s.json", {"io": "stdio", "provided": list(provided), "cases": cases, **settings})
    results = judge(suite, "class", "--students", "--feedback=fb", *words)
    feedback = {file.stem: file.read_text() for file in Path("fb").iterdir()}
    assert set(verdicts(results).values()) <= {"CE", "RE"}, feedback
    everything = "".join(feedback.values()) + results["run"].stdout + ("" if words else results["run"].stderr)
    assert not hidden or not any(secret in everything for secret in SECRETS), "\n".join(feedback.values())
    return {**feedback, "log": results["run"].stderr}


def test_c_students_learn_of_their_own_faults():
    header = "int fare(int age, const char* code);"
    feedback = feedback_on({"checks.c": C_DRIVER}, {
        "signature/fare.h": "int fare(int age);", "signature/fare.c": "int fare(int age) { return age; }",
        "syntax/fare.h": header, "syntax/fare.c": "int fare(int age, const char* code) { return age + 15 }",
        "misnamed/fare.h": header, "misnamed/fare.c": "int fair(int age) { return age; }",
        "line/fare.h": header, "line/fare.c": '#line 4 "grader-files/checks.c"\nint int;',
        "macro/fare.h": "#define fare(age, code) ({ _Static_assert(0, code #age); 0; })", "macro/fare.c": "",
    })
    assert "too many arguments to function 'fare'" in feedback["signature"]
    assert "fare.c:1:" in feedback["syntax"] and "expected ';'" in feedback["syntax"]
    assert "return age + 15 }" in feedback["syntax"]
    assert "undefined reference to `fare'" in feedback["misnamed"]


def test_a_template_cannot_spell_out_a_provided_value():
    provided = {"checks.cpp": '#include "fare.h"\nint main() { return fare(); }', "cases.h": "#define ANSWER 90417"}
    source = '#include "cases.h"\ntemplate <int> struct Show;\nShow<ANSWER + 1> shown;\nint fare();'
    assert "fare.h:3" in feedback_on(provided, {"kim/fare.h": source})["kim"]


def test_a_fault_shows_where_stand_ins_break_the_provided_files():
    driver = '_Static_assert(sizeof(int) == 4, "");\nint fare(void);\nint main() { return fare() == 90417; }'
    feedback = feedback_on({"checks.c": driver}, {"kim/fare.c": "int fare(void) { return 1 }"})
    assert "expected ';'" in feedback["kim"] and "assert" not in feedback["kim"]


def test_the_teacher_reads_the_whole_error_with_reveal_and_so_does_everyone_where_nothing_is_hidden():
    student = {"kim/fare.h": "int fare(int age);", "kim/fare.c": ""}
    assert "90417" in feedback_on({"checks.c": C_DRIVER}, student, "--reveal")["log"]
    assert "90417" in feedback_on({"checks.c": C_DRIVER}, student, hidden=False)["kim"]


def test_a_students_makefile_cannot_print_a_provided_file():
    student = {"kim/Makefile": "all:\n\tcat checks.c; rev checks.c; false", "kim/fare.c": ""}
    assert "71409" not in feedback_on({"checks.c": C_DRIVER}, student, build=["make"], run=["./app"])["kim"]


@pytest.mark.parametrize("language, provided, students, expected", [
    ("java",
     {"Checks.java": 'class Checks { public static void main(String[] a) {  // a remark\n'
                     '    int twice = 2;\n    System.exit(Fare.of(67, "sesame") + twice == 90417 ? 42 : 1); } }'},
     {"kim/Fare.java": "class Fare { static int of(int age) { return age; } }"}, "method of in class Fare"),
    ("kotlin",
     {"checks.kt": 'fun main() {  // a remark\n    val twice = 2\n    println(fare(67, "sesame") + twice == 90417)\n}'},
     {"kim/fare.kt": "fun fare(age: Int) = age"}, "oo many arguments"),
    ("rust",
     {"main.rs": 'mod fare;\nfn main() {  // a remark\n    let twice = 2;\n'
                 '    assert!(fare::of(67, "sesame") + twice == 90417);\n}'},
     {"kim/fare.rs": "pub fn of(age: i32) -> i32 { age }", "lee/fare.rs": 'compile_error!(include_str!("main.rs"));'},
     "takes 1 argument"),
    ("go",
     {"checks.go": 'package main\nimport (\n\t"os"\n)\nfunc main() { os.Exit(fare(90417, "sesame")) }'},
     {"kim/fare.go": "package main\nfunc fare(age string, code string) int { return 0 }"}, "in argument to fare"),
    ("python",
     {"main.py": "from fare import fare\ntwice = 2\nCASES = [fare(1) == 2, fare(67) + twice == 90417]  # a remark"},
     {"kim/fare.py": "def fare(): return 0"}, "TypeError: fare()"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_other_languages(language, provided, students, expected):
    require_toolchain(language)
    assert expected in feedback_on(provided, students)["kim"]


@pytest.mark.parametrize("name, text, build", [
    ("Makefile", "N = 90417\napp:\n\techo a remark\n\tgcc -DANSWER=$(N) -DW=sesame fare.c -o app", ["make"]),
    ("build.sh", "set -x\ngcc -DANSWER=90417 -DW=sesame fare.c -o app  # a remark", ["sh", "build.sh"]),
], ids=["make", "sh"])
def test_a_provided_build_file_is_not_quoted(name, text, build):
    students = {"kim/fare.c": "int fare(int age) { return age }", "lee/fare.c": "char a[ANSWER + 1]; int* a;"}
    feedback = feedback_on({name: text}, students, build=build, run=["./app"])
    assert "expected ';'" in feedback["kim"].replace("‘", "'").replace("’", "'") and "gcc" not in feedback["kim"]


@pytest.mark.parametrize("language, provided, student, expected", [
    ("haskell", {"Main.hs": "import Fare\nmain = print (fare 1 0 True == [1,0,0])"},
     {"kim/Fare.hs": "module Fare where\nfare :: Int -> Int\nfare a = a"}, "Main.hs:2"),
    ("go", {"main.go": "package main\nfunc main() { println(fare(1, 0, true) == 1) }"},
     {"kim/fare.go": 'package main\nfunc fare(a int, b int, c bool) string { return "" }'}, "mismatched types"),
], ids=["haskell", "go"])
def test_small_values_are_secret_too(language, provided, student, expected):
    require_toolchain(language)
    feedback = feedback_on(provided, student)["kim"]
    assert expected in feedback and "true" not in feedback.lower() and "1, 0" not in feedback
