"""A class whose work is judged by tests in one of the frameworks of C++."""

import json
from pathlib import Path

from harness import grader, judge, write

# The oldest that the adapters take, and by far the quickest to compile.
OLD_STANDARD = {"cpp": ["-std=c++11"]}


def judge_class(framework, files, students, tests, **settings):
    """Each student's result, by name. `files` are the teacher's, with the reference in solution/."""
    for path, text in files.items():
        write(path, text)
    for name, own in students.items():
        for path, text in own.items():
            write(f"class/{name}/{path}", text)
    suite = write("s.json", {"tests": {"framework": framework, "reference": "solution/", **tests},
                             "compile_flags": OLD_STANDARD, **settings})
    return {solution["name"]: solution for solution in judge(suite, "class", "--students")["solutions"]}


def failures(solution):
    return {case["name"]: case["verdict"] for case in solution["cases"] if case["verdict"] != "AC"}


def message(solution, test):
    (case,) = [case for case in solution["cases"] if case["name"] == test]
    return case["message"]


def scores_of_example(framework):
    assert grader("init", "--tests", framework).returncode == 0
    write("suite.json", {**json.loads(Path("suite.json").read_text()), "compile_flags": OLD_STANDARD})
    return [solution["score"] for solution in judge("suite.json", "students", "--students")["solutions"]]
