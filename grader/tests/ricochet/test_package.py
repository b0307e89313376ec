import json
import subprocess
import sys

from harness import ROOT, grader, write

PACKAGE = ROOT / "testcases/ricochet-package"


def test_every_submission_keeps_its_promise():
    run = grader("verify", PACKAGE, "--json=-")
    solutions = json.loads(run.stdout)["solutions"]
    assert run.returncode == 0 and all(one["as_promised"] for one in solutions)
    accepted = {one["language"] for one in solutions if one["verdict"] == "AC"}
    assert accepted == {"c", "cpp", "java", "python", "javascript"}
    assert {one["verdict"] for one in solutions} == {"AC", "WA", "TLE", "RE"}


def test_the_data_is_valid_and_agrees_with_the_reference():
    cases = []
    for path in PACKAGE.glob("data/**/*.in"):
        validator = subprocess.run([sys.executable, PACKAGE / "input_validators/validate.py"], input=path.read_bytes())
        assert validator.returncode == 42
        cases.append({"board": path.read_text().split()[2:], "expected": int(path.with_suffix(".ans").read_text())})
    assert grader("check", write("s.json", cases)).returncode == 0
