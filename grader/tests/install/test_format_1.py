"""What users stored with format 1 must open in every later version. Never change these fixtures."""

import json
import shutil

import pytest
from harness import FIXTURES, build_plugin, grader, judge, only

KEPT = FIXTURES / "format-1"


def is_within(old, new):
    """Later versions may add members."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.mark.parametrize("name", ["results.json", "program-results.json", "verify-results.json"])
def test_results_open_whole(name):
    run = grader("report", KEPT / name, "--json=-", "--html=a.html", "--csv=a.csv", "--junit=a.xml")
    assert is_within(json.loads((KEPT / name).read_text()), json.loads(run.stdout))


@pytest.mark.parametrize("suite, solution, stored", [
    ("suite.json", "plugin.cpp", "results.json"), ("programs.json", "program.py", "program-results.json"),
])
def test_a_suite_and_a_solution_give_the_stored_verdicts_and_digests(suite, solution, stored):
    file = build_plugin(KEPT / solution, "plugin.so") if solution == "plugin.cpp" else KEPT / solution
    old, new = json.loads((KEPT / stored).read_text()), judge(KEPT / suite, file)
    # Only shards of one run are matched by the digest of the whole suite.
    del old["suite"]["digest"]
    assert is_within(old["suite"], new["suite"])
    for key in "verdict", "score", "group_scores":
        assert only(new)[key] == only(old)[key]


@pytest.mark.parametrize("suite", ["programs.json", "dmoj", "icpc"])
def test_cases_keep_the_digests_by_which_compare_pairs_them(suite):
    stored = json.loads((KEPT / "cases" / "digests.json").read_text())[suite]
    cases = judge(KEPT / "cases" / suite, KEPT / "program.py")["suite"]["cases"]
    assert [case["digest"] for case in cases] == stored


def test_a_plugin_built_with_the_first_header_loads():
    plugin = build_plugin(KEPT / "plugin.cpp", "plugin.so", include=KEPT / "include")
    assert only(judge(KEPT / "suite.json", plugin))["passed"] == 2


def test_a_journal_opens_and_its_builds_verdicts_are_not_reused():
    shutil.copy(KEPT / "journal", "r.json.journal")
    plugin = build_plugin(KEPT / "plugin.cpp", "stand-in.so")
    run = grader("run", KEPT / "suite.json", plugin, "--json=r.json", "--resume")
    assert "Reused 0 results" in run.stdout and "this build" in run.stderr
    assert [case["verdict"] for case in only(json.load(open("r.json")))["cases"]] == ["AC", "WA", "AC"]
