import pytest
from courses import sum_suite, tarred
from harness import SUM, grader, judge, only, verdicts, write

CASES = {"1.in": "1 2\n", "1.ans": "3\n"}


@pytest.mark.parametrize("links", [
    {"out": "@OUTSIDE@"},
    {"out": "../" * 20 + "@OUTSIDE@"},
    {"out": "../missing"},
    {"out": "missing/../../missing"},
    {"here": ".", "out": "here/../missing"},
    {"first": "out", "out": "../missing"},
])
def test_a_link_that_leads_out_is_refused_whether_or_not_its_target_exists(links):
    outside = str(write("outside.txt", "3\n").resolve())
    links = {name: target.replace("@OUTSIDE@", outside) for name, target in links.items()}
    run = grader("run", write("tests.tar", tarred(CASES, links)), write("a.py", SUM))
    assert run.returncode == 2 and "tests.tar: out: it is a link that leads out of the archive" in run.stderr


def test_links_that_stay_inside_are_kept():
    links = {"more/2.in": "../1.in", "more/2.ans": "../answer", "answer": "1.ans", "notes": "more/missing"}
    solution = only(judge(write("tests.tar", tarred(CASES, links)), write("a.py", SUM)))
    assert solution["verdict"] == "AC" and len(solution["cases"]) == 2


def test_a_refused_link_costs_a_student_nothing_else():
    write("class/kim/work.tar", tarred({"main.py": SUM}, {"notes.txt": "../../missing"}))
    write("class/lee/work.tar", tarred({}, {"main.py": "../../kim/work.tar/main.py"}))
    results = judge(sum_suite(), "class", "--students")
    assert verdicts(results) == {"kim": "AC", "lee": "CE"}
    assert "main.py: it is a link that leads out of the archive" in results["solutions"][1]["message"]


def test_no_archive_is_unpacked_through_a_link():
    work = tarred({"main.py": SUM}, {})
    classmates = str(write("class/lee/work.tar", work).resolve()).lstrip("/")
    # The link stays inside where it lies, and reaches the classmate's file from any folder nearer to the top.
    write("class/kim/work.tar", tarred({classmates: tarred({}, {})}, {"a/" * 20 + "l.tar": "../" * 20 + classmates}))
    write("class/max/work.tar", tarred({"inner.tar": work}, {"again.tar": "inner.tar"}))
    assert verdicts(judge(sum_suite(), "class", "--students")) == {"kim": "SKIP", "lee": "AC", "max": "AC"}
