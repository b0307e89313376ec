"""The same files get the same verdict, however they are found."""

import json

import pytest
from harness import SUM, function_suite, grader, judge, only, require_toolchain, stdio_suite, verdicts, why, write

READ = '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }'
ADD = "int add(int a, int b) { return a + b; }"
PROGRAMS = {
    "linked": ("AC", {"main.cpp": "int add(int, int);\n" + READ, "lib/add.cpp": ADD}),
    "included": ("AC", {"main.cpp": '#include "util.cpp"\n' + READ, "util.cpp": ADD}),
    "include-in-comment": ("AC", {"main.cpp": '/*\n#include "util.cpp"\n*/ int add(int, int);\n' + READ,
                                  "util.cpp": ADD}),
    "beside-other-programs": ("AC", {"main.cpp": "int add(int, int);\n" + READ, "add.cpp": ADD,
                                     "old.cpp": "int main() {}", "draft.cpp": "int broken("}),
    "registers-itself": ("AC", {"main.cpp": '#include "hook.h"\n' + READ, "hook.h": "inline int (*add)(int, int);",
                                "plus.cpp": '#include "hook.h"\nstatic auto set = add = [](int a, int b) '
                                            "{ return a + b; };"}),
    "broken-helper": ("CE", {"main.cpp": "int add(int, int);\n" + READ, "add.cpp": "\nint add(int, int) { oops }"}),
    "c": ("AC", {"main.c": "int add(int, int);\n" + READ.replace("cstdio", "stdio.h"), "add.c": ADD}),
    "java": ("AC", {"main.java": "class Main { public static void main(String[] a) { System.out.print(Sum.N); } }",
                    "Tools.java": "class Sum { static int N = 3; }"}),
    "data-file": ("AC", {"main.py": "import table\nprint(table.read())", "table.txt": "3",
                         "table.py": "def read(): return open('table.txt').read()"}),
}


def test_a_folder_gets_one_verdict_from_a_package_and_from_a_class():
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}")
    write("p/data/secret/1.in", "1 2\n")
    write("p/data/secret/1.ans", "3\n")
    for name, (_, files) in PROGRAMS.items():
        for path, text in files.items():
            write(f"p/submissions/accepted/{name}/{path}", text)
    wanted = {name: verdict for name, (verdict, _) in PROGRAMS.items()}
    as_class = judge("p", "p/submissions/accepted", "--entry=main.*")
    assert verdicts(as_class) == wanted, list(map(why, as_class["solutions"]))
    assert "add.cpp:2" in next(why(solution) for solution in as_class["solutions"] if solution["verdict"] == "CE")
    grader("verify", "p", "--json=r.json")
    with open("r.json") as file:
        assert verdicts(json.load(file)) == {f"accepted/{name}": verdict for name, verdict in wanted.items()}


def test_a_function_may_be_linked_from_several_files():
    write("class/kim/main.cpp", "int add(int, int);\nint solution() { return add(1, 2); }")
    write("class/kim/add.cpp", ADD)
    assert only(judge(write("s.json", function_suite({}, "int", [(3,)])), "class", "--entry=main.*"))["verdict"] == "AC"


def test_neither_the_suite_nor_a_students_own_test_input_joins_the_submission():
    write("repo/tests.json", stdio_suite([("1 2", "3")]))
    write("repo/input.txt", "5 5")
    write("repo/main.py", "import os, sys\nassert not os.path.exists('tests.json')\n"
                          "if os.path.exists('input.txt'): sys.stdin = open('input.txt')\n" + SUM)
    write("repo/notes.txt", "")
    assert only(judge("repo/tests.json", "repo/main.py", "--student-folder=repo"))["verdict"] == "AC"


def test_no_list_of_extensions_decides_a_grade():
    write("class/listed/solution.swift", "print(3)")
    write("class/unlisted/solution.cr", "puts 3")
    write("class/picture/solution.png", b"\x89PNG\0")
    write("class/with-notes/solution.py", SUM)
    write("class/with-notes/solution.txt", "my notes")
    results = judge(write("s.json", stdio_suite([("1 2", "3")])), "class", "--entry=solution.*")
    assert {solution["name"]: (solution.get("reason"), solution["score"]) for solution in results["solutions"]} == {
        "listed": ("language", None), "unlisted": ("language", None), "picture": ("missing", 0),
        "with-notes": (None, 1),
    }


@pytest.mark.parametrize("name, said", [("class.zip", "archive"), ("class.tar.gz", "archive"), ("more.json", "JSON")])
def test_what_is_no_solution_is_called_by_its_name(name, said):
    run = grader("run", write("s.json", stdio_suite([("1 2", "3")])), write(name, "{}"))
    assert run.returncode == 2 and name in run.stderr and said in run.stderr


def test_a_go_file_that_only_sets_things_up_is_part_of_the_program():
    require_toolchain("go")
    write("class/kim/main.go", 'package main\nimport "fmt"\nvar n int\nfunc main() { fmt.Println(n) }')
    write("class/kim/set.go", "package main\nfunc init() { n = 3 }")
    assert only(judge(write("s.json", stdio_suite([("", "3")])), "class", "--entry=main.*"))["verdict"] == "AC"
