"""A class whose work is judged by tests in one of the frameworks of C++."""

from harness import grader, judge, write


def judge_class(framework, files, students, tests, **settings):
    """Each student's result, by name. `files` are the teacher's, with the reference in solution/."""
    for path, text in files.items():
        write(path, text)
    for name, own in students.items():
        for path, text in own.items():
            write(f"class/{name}/{path}", text)
    suite = write("s.json", {"tests": {"framework": framework, "reference": "solution/", **tests}, **settings})
    return {solution["name"]: solution for solution in judge(suite, "class", "--students")["solutions"]}


def failures(solution):
    return {case["name"]: case["verdict"] for case in solution["cases"] if case["verdict"] != "AC"}


def message(solution, test):
    (case,) = [case for case in solution["cases"] if case["name"] == test]
    return case["message"]


def scores_of_example(framework):
    assert grader("init", "--tests", framework).returncode == 0
    return [solution["score"] for solution in judge("suite.json", "students", "--students")["solutions"]]
