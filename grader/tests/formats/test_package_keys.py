"""Each key of a package is obeyed, refused by name, or warned of."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import SUM, case_verdicts, grader, judge, only, write
from packages import LIMIT, NEW, acting, package, promises, verify

SCORING = LIMIT + "type: scoring\n"
FOUR = ["secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"]


def judged(*verdicts, words=()):
    return judge("p", write("a.py", acting(*verdicts)), *words)


@pytest.mark.parametrize("version, files, score", [
    ("2025-09", {}, 75),
    ("2023-07-draft", {}, 50),
    ("2025-09", {"data__secret__a__test_group_yaml": "", "data__secret__b__test_group_yaml": ""}, 50),
    ("2025-09", {"data__secret__test_group_yaml": "max_score: 8"}, 6),
])
def test_a_folder_is_a_group_only_with_settings_from_2025_09(version, files, score):
    package(f"problem_format_version: {version}\n" + SCORING, FOUR, **files)
    assert only(judged("WA"))["score"] == score


def test_a_checkers_scores_count_in_plain_folders_and_below_a_group():
    package(NEW + SCORING, ["secret/a/1", "secret/a/deep/1"], output_validator__v_py="import sys\n"
            "open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.1'); exit(42)")
    assert only(judged())["score"] == 10
    write("p/data/secret/a/test_group.yaml", "{max_score: 100, score_aggregation: sum}")
    write("p/data/secret/a/deep/test_group.yaml", "output_validator_args: [x]")
    assert only(judged())["score"] == 10


@pytest.mark.parametrize("grading, score, best", [
    ("{accept_score: 10}", 10, 40),
    ("{accept_score: 10, on_reject: grade}", 30, 40),
    ("{accept_score: 10, reject_score: -1, on_reject: grade, range: -4 50}", 29, 50),
    ("{on_reject: worst_error}", 3, 8),
    ("\naccept_score: 10\non_reject: grade", 30, 40),
])
def test_legacy_grading_outranks_the_groups(grading, score, best):
    package(SCORING + "grading: " + grading, FOUR, data__secret__a__testdata_yaml="accept_score: 3")
    solution = only(judged("AC", "WA"))
    assert (solution["score"], solution["max_score"]) == (score, best)


def test_first_error_breaks_where_a_group_would_continue():
    package(SCORING + "grading: {on_reject: first_error}", FOUR, data__testdata_yaml="on_reject: continue")
    assert only(judged("AC", "WA"))["score"] == 1


@pytest.mark.parametrize("settings", [LIMIT, SCORING])
def test_ignored_samples_count_for_nothing(settings):
    package(settings, data__testdata_yaml="grader_flags: ignore_sample\non_reject: continue",
            submissions__accepted__a_py=acting("WA"), submissions__wrong_answer__b_py=acting("WA"),
            submissions__wrong_answer__c_py=acting("RE", "WA"))
    results = judged("WA", words=["--fail-fast", "--junit=a.xml"])
    solution = only(results)
    assert (solution["verdict"], solution["score"], solution["max_score"]) == ("AC", 2, 2)
    assert case_verdicts(solution) == ["WA", "AC", "AC"] and results["run"].returncode == 0
    assert ElementTree.parse("a.xml").getroot().get("failures") == "0"
    assert grader("report", write("r.json", results["run"].stdout), "--json=-").stdout == results["run"].stdout
    assert only(judged("WA", words=["--filter=sample/*"]))["verdict"] == "WA"
    assert promises(verify()[0]) == {"accepted/a.py": True, "wrong_answer/b.py": False, "wrong_answer/c.py": True}


def test_unindented_keys_are_obeyed_with_a_warning():
    package(NEW + "type: scoring\nlimits:\ntime_limit: 7\nmemory: 99\n", FOUR,
            data__secret__a__test_group_yaml="scoring:\nscore: 40\naggregation: sum",
            data__secret__b__test_group_yaml="max_score: 60")
    results = judged("WA")
    limits = results["suite"]["limits"]
    assert (limits["time_ms"], limits["memory_mb"], only(results)["score"]) == (7000, 99, 80)
    assert 'warning: p/problem.yaml: time_limit, memory: read as if indented under "limits:"\n' in results["run"].stderr
    assert results["run"].stderr.count("warning") == 2


def test_unindented_margins_derive_the_time_limit():
    package(NEW + "limits:\n  time_multipliers:\nac_to_time_limit: 3", submissions__accepted__a_py=SUM)
    assert "derived: 3 times" in judged()["run"].stderr


def test_rules_for_submissions_keep_earlier_results_from_being_reused():
    package(LIMIT)
    words = "run", "p", write("a.py", SUM), "--json=r.json", "--resume"
    grader(*words)
    for settings, is_reused in [
        (LIMIT + "languages: all", True), (LIMIT + "languages: [python3, cpp]", False),
        (LIMIT + "languages: cppgmp, Python3", True), ("limits: {time_limit: 5, code: 9}", False),
    ]:
        write("p/problem.yaml", settings)
        assert ("Reused 3" in grader(*words).stdout) == is_reused, settings


def test_verify_fails_where_every_accepted_submission_was_skipped():
    package(LIMIT, submissions__accepted__a_cob="", submissions__wrong_answer__b_py=acting("WA"))
    run = grader("verify", "p", "--exit-zero", "--markdown=a.md")
    assert run.returncode == 2 and "no accepted submission" in run.stderr
    assert all("FAIL" in text and "PASS" not in text for text in (run.stdout, Path("a.md").read_text()))
    write("p/submissions/accepted/c.py", SUM)
    assert grader("verify", "p").returncode == 0


@pytest.mark.parametrize("limits, flags, lost", [
    ("", "", []), (", code: 1", "", ["limits.code"]), ("", "grader_flags: ignore_sample", ["ignore_sample"]),
    (", compilation_time: 99, compilation_memory: 999", "", ["compilation_time", "compilation_memory"]),
])
def test_one_json_file_names_the_settings_that_it_loses(limits, flags, lost):
    package(f"limits: {{time_limit: 5{limits}}}", data__testdata_yaml=flags)
    run = grader("answer", "p", write("a.py", acting()), "--out=s.json")
    assert run.returncode == 0 and run.stderr.count("cannot hold") == len(lost), run.stderr
    assert all(setting in run.stderr for setting in lost)
