"""What the command writes, for one page and for a repository."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import ROOT, grader, judge, verdicts, write
from statements import leetcode_page, programmers_page

DOUBLING = programmers_page(["n", "result"], ["2", "4"], ["3", "6"])


def test_an_imported_suite_tells_right_from_wrong():
    write("right.py", "def solution(n): return 2 * n")
    write("wrong.py", "def solution(n): return n * n")
    run = grader("import", write("README.md", DOUBLING), "--signature=right.py", "--out=s.json")
    assert run.stdout.startswith("Wrote 2 cases to s.json: int solution(int n); names are from right.py")
    assert verdicts(judge("s.json", "right.py", "wrong.py")) == {"right.py": "AC", "wrong.py": "WA"}


@pytest.mark.parametrize("out", ["README.md", "./a.py"])
def test_inputs_are_not_overwritten(out):
    source = "def solution(n): pass"
    run = grader("import", write("README.md", DOUBLING), "--signature", write("a.py", source), "--out", out)
    assert run.returncode == 2 and "will not overwrite" in run.stderr
    assert Path("README.md").read_text() == DOUBLING and Path("a.py").read_text() == source


def test_warnings_and_refusals_go_to_standard_error():
    page = programmers_page(["n", "result"], ["2", "4"], ["[3", "6"])
    run = grader("import", write("README.md", page), "--out=-")
    assert run.returncode == 0 and len(json.loads(run.stdout)["cases"]) == 1
    assert "left out example 2" in run.stderr and "inferred" in run.stderr
    run = grader("import", write("README.md", "# Notes"), "--out=-")
    assert run.returncode == 2 and "no table of examples" in run.stderr and not run.stdout


def write_repository():
    for name, content in {
        "README.md": "# My solutions",
        "프로그래머스/1/1.\u2005두\u2005배/README.md": DOUBLING,
        "프로그래머스/1/1.\u2005두\u2005배/두 배.py": "def solution(n): pass",
        "프로그래머스/1/1.\u2005두\u2005배/두 배.java": "class Solution { long solution(int n) {} }",
        "프로그래머스/lv1/1. 두 배/README.md": DOUBLING,
        "프로그래머스/1/2. 조회/README.md": DOUBLING, "프로그래머스/1/2. 조회/조회.sql": "SELECT 1",
        "0007-made-up/README.md": leetcode_page(("n = 1", "[1]"), text="Return them in any order."),
        "0007-made-up/0007-made-up.py": "class Solution:\n  def upTo(self, n: int) -> List[int]: pass",
        "0008-vague/README.md": leetcode_page(("n = 1", "1 or 2")),
    }.items():
        write(f"hub/{name}", content)


def test_a_repository_gives_a_suite_for_each_problem():
    write_repository()
    run = grader("import", "hub", "--out=suites")
    assert run.returncode == 0 and "0008-vague/README.md: no example can be read" in run.stderr
    assert sorted(os.listdir("suites")) == ["0007-made-up.json", "1-두-배-2.json", "1-두-배.json"]
    assert "suites/1-두-배.json: long solution(int n); from 두 배.java" in run.stdout
    assert run.stdout.splitlines()[-1] == (
        "Wrote 3 suites to suites, 1 with warnings; 1 could not be imported; "
        "passed over 1 SQL or shell problem; passed over 1 page with no examples")


def test_importing_again_keeps_what_was_edited():
    write_repository()
    edited = write("suites/0007-made-up.json", "// mine")
    assert "kept 1 changed suite" in grader("import", "hub", "--out=suites").stdout
    assert Path(edited).read_text() == "// mine"


@pytest.mark.parametrize("words, reason", [
    (["hub", "--out=s.json"], "must name a folder"), (["hub", "--out=o", "--signature=a.py"], "for one page"),
    (["hub/0008-vague", "--out=o"], "none of its pages"), (["absent.md", "--out=s.json"], "absent.md"),
])
def test_bad_usage(words, reason):
    write_repository()
    run = grader("import", *words)
    assert run.returncode == 2 and reason in run.stderr


def test_the_commands_of_the_manual():
    def blocks(kind):
        return re.findall(rf"^```{kind}\n(.*?)^```", (ROOT / "docs/importing.md").read_text(), flags=re.M | re.S)

    for folder in ".", "solved/longest":
        write(f"{folder}/README.md", blocks("markdown")[0])
        write(f"{folder}/mine.py", blocks("python")[0])
    write("trusted.py", blocks("python")[1])
    runs = [grader(*line.split()[1:]) for line in "".join(blocks("shell")).splitlines()]
    assert [run.returncode for run in runs] == [0, 0, 1, 0]
    assert "Shrunk" in runs[2].stdout
    assert "int longest(string[] words)" in runs[0].stdout and os.listdir("suites") == ["longest.json"]
