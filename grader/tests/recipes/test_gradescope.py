import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, ROOT, function_suite, write

RECIPE = ROOT / "scripts/recipes/gradescope"
HOME = Path("auto grader")


@pytest.fixture(autouse=True)
def image(own_surroundings):
    write(HOME / "source/suite.json", function_suite({"n": "int"}, "int", [(1, 1), (2, 2)]))
    (HOME / "submission").mkdir()
    (HOME / "results").mkdir()


def call(script, before=(), **variables):
    environment = {**os.environ, "AUTOGRADER_ROOT": HOME.absolute(), **variables}
    return subprocess.run([*before, RECIPE / script], cwd=HOME, env=environment, capture_output=True, text=True)


def hand_in(name="solution.py", answer="n"):
    write(HOME / "submission" / name, f"def solution(n): return {answer}")


def results():
    return json.loads((HOME / "results/results.json").read_text())


@pytest.mark.parametrize("name, answer, score", [
    ("my work/solution.py", "n", 2), ("solution.py", "1", 1), ("solution.py", "(", 0), ("other.py", "n", 0),
])
def test_every_submission_gets_a_score(installed, name, answer, score):
    hand_in(name, answer)
    run = call("run_autograder")
    assert run.returncode == 0, run.stderr
    assert results()["score"] == score


def test_setup_builds_from_the_archive_or_says_that_it_is_missing(source_tree):
    run = call("setup.sh")
    assert run.returncode == 1 and "grader.tar.gz" in run.stderr
    shutil.make_archive(HOME / "source/grader", "gztar", source_tree)
    run = call("setup.sh")
    assert run.returncode == 0, run.stderr
    hand_in()
    assert call("run_autograder").returncode == 0 and results()["score"] == 2


def test_setup_keeps_an_installed_grader(installed):
    assert call("setup.sh").returncode == 0 and not (HOME / "grader").exists()


def test_a_host_without_landlock_needs_no_setting(installed):
    hand_in()
    assert call("run_autograder", [BUILD / "bin/on_host", "landlock_create_ruleset"]).returncode == 0
    assert results()["score"] == 2


def test_an_endless_loop_uses_only_the_budget_and_keeps_the_earlier_points(installed):
    # Each timeout counts as its wall limit of 1.04 s, so the 174th uses up the 180 s.
    cases = [(0, 0)] * 173 + [(1, 1), (0, 0)] * 500
    write(HOME / "source/suite.json", function_suite({"n": "int"}, "int", cases, limits={"time_ms": 20}))
    write(HOME / "submission/solution.c", "int solution(int n) { for (volatile int done = n; !done;); return n; }")
    run = call("run_autograder")
    assert run.returncode == 0, run.stderr
    assert results()["score"] == 1


def test_with_no_guard_of_files_there_is_advice_and_no_score(installed, without_landlock_or_ptrace):
    hand_in()
    assert call("run_autograder", without_landlock_or_ptrace, GRADER_SANDBOX="best-effort").returncode == 0
    assert results()["score"] == 2
    run = call("run_autograder", without_landlock_or_ptrace)
    assert run.returncode == 3 and "best-effort in run_autograder" in run.stdout
    assert list(results()) == ["output"]


def test_shellcheck_accepts_the_scripts():
    subprocess.run(["shellcheck", *RECIPE.iterdir()], check=True)
