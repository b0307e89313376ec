"""Submissions of several files, with the teacher's files and commands."""

import json
import os
from pathlib import Path

from courses import sum_suite, write_all
from harness import SUM, grader, judge, verdicts, why, write

MAIN = '#include <iostream>\n#include "add.h"\nint main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }'
ADD = "int add(int a, int b) { return a + b; }"
MAKEFILE = "app: main.o add.o\n\t$(CXX) -o app main.o add.o\n"


def judge_class(files, **settings):
    results = judge(sum_suite(**settings), write_all("class", files), "--students")
    return verdicts(results), {one["name"]: why(one) for one in results["solutions"]}


def test_the_files_of_a_project_are_built_together():
    found, messages = judge_class({
        "cpp/main.cpp": MAIN, "cpp/add.h": "int add(int, int);", "cpp/add.cpp": ADD,
        "nested/src/main.cpp": MAIN, "nested/include/add.h": "int add(int, int);", "nested/src/math/add.cpp": ADD,
        "c/prog.c": '#include <stdio.h>\nint add(int, int);\n'
                    'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }', "c/util.c": ADD,
        "java/src/app/Main.java": """package app;
            public class Main { public static void main(String[] w) {
                var in = new java.util.Scanner(System.in);
                System.out.println(math.Add.of(in.nextInt(), in.nextInt())); } }""",
        "java/src/math/Add.java": """package math;
            public class Add { public static int of(int a, int b) { return a + b; } }""",
        "python/main.py": "from tools import add\nadd.run()", "python/tools/add.py": f"def run(): {SUM}",
        "unlinked/main.cpp": MAIN, "unlinked/add.h": "int add(int, int);",
    })
    assert found == {"cpp": "AC", "nested": "AC", "c": "AC", "java": "AC", "python": "AC", "unlinked": "CE"}, messages


def test_provided_files_join_a_submission_and_replace_its_own():
    write_all(".", {"main.cpp": MAIN, "add.h": "int add(int, int);"})
    found, messages = judge_class({
        "kim/add.cpp": ADD, "lee/add.cpp": "int add(int, int) { return 1; }",
        "lee/main.cpp": '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }',
    }, provided=["main.cpp", "add.h"])
    assert found == {"kim": "AC", "lee": "WA"}, messages


def test_a_header_may_stand_in_brackets_and_hides_none_of_the_systems():
    write("add.h", "#pragma once\n" + ADD)
    main = MAIN.replace('"add.h"', '<add.h>\n#include "add.h"\n#include <time.h>\ntime_t now = time(0);')
    found, messages = judge_class({"kim/main.cpp": main, "kim/time.h": "#error"}, provided=["add.h"])
    assert found == {"kim": "AC"}, messages


def test_a_makefile_builds_and_is_confined():
    secret = write("secret.txt", "8675309").resolve()
    project = {"main.cpp": MAIN, "add.h": "int add(int, int);", "add.cpp": ADD}
    makefiles = {"kim": MAKEFILE, "none": "all:\n\ttrue\n", "reads": f"all:\n\tcat {secret}\n",
                 "writes": f"all:\n\ttouch {secret}2\n"}
    files = {f"{student}/{name}": text for student, makefile in makefiles.items()
             for name, text in {**project, "Makefile": makefile}.items()}
    found, messages = judge_class(files, build=["make"], run=["./app"])
    assert found == {"kim": "AC", "none": "CE", "reads": "CE", "writes": "CE"}, messages
    assert "no ./app" in messages["none"] and "8675309" not in messages["reads"]
    assert not os.path.exists(f"{secret}2")


def test_a_changed_provided_file_is_judged_again():
    write("class/kim/add.py", "def add(a, b): return a + b")
    sum_suite(provided=["driver.py"], main="driver.py")
    for driver, verdict in [("print(add(*map(int, input().split())))", "AC"), ("print(7)", "WA")]:
        write("driver.py", "from add import add\n" + driver)
        assert resumed_verdict() == verdict


def resumed_verdict():
    grader("run", "sum.json", "class", "--students", "--json=r.json", "--resume")
    return json.loads(Path("r.json").read_text())["solutions"][0]["verdict"]
