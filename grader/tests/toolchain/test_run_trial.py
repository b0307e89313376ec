"""A `run` command that the sandbox cannot start is the suite's fault, and a student's own attempt is not."""

import pytest
from harness import judge, only, stdio_suite, why, write

BUILD_APP = ["gcc", "main.c", "-o", "app"]


def judge_student(source, **settings):
    write("class/kim/main.c", f"#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {source}; }}")
    suite = write("s.json", stdio_suite([("", "ok")], build=BUILD_APP, **settings))
    return only(judge(suite, "class", "--students"))


@pytest.mark.parametrize("run", [["timeout", "5", "./app"], ["env", "A=1", "./app"], ["sh", "-c", "./app; ./app"]])
def test_a_wrapper_costs_no_student_a_score(run):
    solution = judge_student('puts("ok")', run=run)
    assert (solution["verdict"], solution["score"]) == ("JE", None)
    assert "starts another process or program" in why(solution)


def test_a_provided_script_that_starts_the_program_is_the_suites_fault_too():
    write("run.sh", "#!/bin/sh\n./app\n")
    assert judge_student('puts("ok")', run=["./run.sh"], provided=["run.sh"])["verdict"] == "JE"


def test_a_student_who_starts_a_process_fails_and_is_told_why():
    solution = judge_student('system("echo ok")', run=["./app"])
    assert solution["verdict"] == "WA" and "another process" in why(solution)


def test_a_driver_that_does_without_the_process_is_judged():
    write("driver.py", "import os\nos.system('true')\nimport answer")
    write("class/kim/answer.py", "print('no')")
    suite = write("s.json", stdio_suite([("", "ok")], provided=["driver.py"], run=["python3", "driver.py"]))
    assert only(judge(suite, "class", "--students"))["verdict"] == "WA"


def test_a_students_malformed_program_is_its_own_fault():
    write("class/kim/main.c", "")
    write("class/kim/build.sh", r"printf '\177ELFjunk' > app")
    suite = write("s.json", stdio_suite([("", "ok")], build=["sh", "build.sh"], run=["./app"]))
    assert only(judge(suite, "class", "--students"))["verdict"] == "RE"


def test_make_can_run_nothing():
    write("Makefile", "run:\n\t@./app\n")
    assert judge_student('puts("ok")', run=["make", "-s", "run"], provided=["Makefile"])["verdict"] == "JE"


def test_a_script_is_tried_past_its_check_for_the_program():
    write("run.sh", "#!/bin/sh\n[ -x ./app ] || exit 1\n./app\n")
    assert judge_student('puts("ok")', run=["./run.sh"], provided=["run.sh"])["verdict"] == "JE"


@pytest.mark.parametrize("ending", ["", "; sys.exit(1)"])
def test_a_driver_that_starts_the_solution_as_a_process_is_the_suites_fault(ending):
    write("driver.py", "import subprocess, sys; subprocess.run([sys.executable, 'answer.py'])" + ending)
    write("class/kim/answer.py", "print('ok')")
    suite = write("s.json", stdio_suite([("", "ok")], provided=["driver.py"], main="driver.py"))
    solution = only(judge(suite, "class", "--students"))
    assert solution["verdict"] == "JE" and "driver.py starts another process" in why(solution)


def test_a_driver_that_starts_a_process_only_after_a_failure_is_judged():
    write("main.py", "import subprocess\ntry:\n    import answer\nexcept ImportError:\n    subprocess.run(['ls'])")
    write("class/kim/answer.py", "print('ok')")
    suite = write("s.json", stdio_suite([("", "ok")], provided=["main.py"]))
    assert only(judge(suite, "class", "--students"))["verdict"] == "AC"
