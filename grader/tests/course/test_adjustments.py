"""Late marks, --late-penalty and --adjust."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from courses import WRONG, rows_of, sum_suite, week, write_all
from harness import ROOT, SUM, grader, judge, write

CANVAS = {"kimada_LATE_101_5001_main.py": SUM, "leebo_102_5002_main.py": WRONG}
ROSTER = 'Student,ID,SIS Login ID,sum (8)\n"Kim, Ada",101,ada,\n"Lee, Bo",102,bo,\n"Park, Cy",103,cy,\n'
HEADER = "name,points,reason\n"


def canvas_class():
    return sum_suite(), write_all("class", CANVAS), "--students"


def adjusting(rows, header=HEADER):
    return "--adjust", write("adjust.csv", header + rows)


def saved(path):
    results = json.loads(Path(path).read_text())
    jsonschema.validate(results, json.loads((ROOT / "docs/schemas/results.schema.json").read_text()))
    return results


def scores(results):
    return [one["score"] for one in results.get("totals") or results["solutions"]]


def reported(*words):
    run = grader("report", *words, "--json=-")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """Results in which kimada is late and has 2 points, and leebo has 1."""
    folder = tmp_path_factory.mktemp("plain")
    grader("run", sum_suite(folder / "sum.json"), write_all(folder / "class", CANVAS), "--students", "--json=r.json",
           cwd=folder, env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")})
    return folder / "r.json"


def test_every_report_has_the_adjusted_score():
    run = grader("run", *canvas_class(), "--late-penalty=25%", "--roster", write("roster.csv", ROSTER),
                 *adjusting('Ada Kim,-0.25,=style\nbo,+0.75,"unclear, sorry"\n"Park, Cy",1,on paper\n'),
                 "--json=r.json", "--csv=g.csv", "--gradebook=up.csv", "--feedback=fb", "--junit=j.xml",
                 "--markdown=m.md")
    assert scores(saved("r.json")) == [1, 1.25, 1.75]
    assert [row[2:3] + row[7:] for row in rows_of("g.csv")] == [
        ["score", "late", "judged_score", "late_penalty", "adjustment", "reason"],
        ["1", "false", "0", "0", "1", "on paper"], ["1.25", "true", "2", "0.5", "-0.25", "'=style"],
        ["1.75", "false", "1", "0", "0.75", "unclear, sorry"]]
    assert [row[-1] for row in rows_of("up.csv")[1:]] == ["1.25", "1.75", "1"]
    feedback = Path("fb/kimada.txt").read_text()
    assert ("Score:    1.25/2\nJudged:   2\nLate:     25% of the score is taken off, which is 0.5\n"
            "Adjusted: -0.25, =style\n") in feedback and "unclear" not in feedback
    properties = ElementTree.parse("j.xml").iterfind(".//property[@name='score']")
    assert [one.get("value") for one in properties] == ["1", "1.25", "1.75"]
    assert "| 1.75/2 |" in Path("m.md").read_text() and "leebo: 1.75/2" in run.stdout


def test_late_work_is_marked_without_a_penalty(plain):
    assert scores(reported(plain, "--csv=g.csv")) == [2, 1]
    assert [row[7:] for row in rows_of("g.csv")] == [["late"], ["true"], ["false"]]


def test_one_student_gets_only_their_own_reasons():
    results = judge(*canvas_class(), "--only=kimada", *adjusting("kimada,1,bonus\nleebo,-1,copied\n"),
                    "--gradescope=g.json")
    gradescope = json.loads(Path("g.json").read_text())
    assert gradescope["score"] == 3 and "+1, bonus" in gradescope["output"]
    assert results["adjustments"] == [{"name": "kimada", "points": 1, "reason": "bonus"}]


def test_nothing_counts_twice_and_an_option_replaces_what_is_stored(plain):
    words = "--late-penalty=50%", *adjusting("leebo,0.5,\n")
    write("r.json", reported(plain, *words))
    assert scores(reported("r.json")) == scores(reported("r.json", *words)) == [1, 1.5]
    assert scores(reported("r.json", "--late-penalty=0%")) == [2, 1.5]
    assert scores(reported("r.json", *adjusting(""))) == [1, 1]


def test_resuming_starts_from_the_scores_as_judged():
    words = "run", *canvas_class(), "--json=r.json", "--resume"
    for _ in range(2):
        run = grader(*words, "--late-penalty=50%", *adjusting("leebo,0.5,\n"))
        assert scores(saved("r.json")) == [1, 1.5]
    assert "Reused 4 results" in run.stdout
    assert "were adjusted" in grader(*words).stderr and scores(saved("r.json")) == [2, 1]


def test_shards_agree_on_their_adjustments_or_get_new_ones():
    words = "run", *canvas_class(), "--late-penalty=50%"
    for shard in "12":
        grader(*words, *adjusting("leebo,0.5,\n"), f"--shard={shard}/2", f"--json={shard}.json")
    assert scores(reported("2.json", "1.json")) == [1, 1.5]
    grader(*words, "--shard=2/2", "--json=2.json")
    run = grader("report", "1.json", "2.json")
    assert run.returncode == 2 and "a different --adjust" in run.stderr
    assert scores(reported("1.json", "2.json", "--adjust=adjust.csv")) == [1, 1.5]


def test_a_set_adjusts_the_total_once_and_never_below_nothing():
    grader("run", *week(), *adjusting("kim,5,bonus\nkim,-1,style\nlee,-30,copied\n"), "--json=r.json", "--feedback=fb")
    results = saved("r.json")
    assert scores(results) == scores(reported("r.json")) == [104, 0, 60]
    assert results["totals"][0]["scores"] == {"sum": 40, "max": 60}
    assert "Total:    104/100\nJudged:   100\nAdjusted: +5, bonus\n" in Path("fb/kim.txt").read_text()


def test_moodles_worksheet_marks_late_work_in_run_and_in_report():
    write("roster.csv", "Identifier,Full name,Status,Grade,Maximum grade\n"
          "Participant 5,Ada,Submitted for grading - 2 hours 5 mins late - Graded,,2\n"
          "Participant 6,Bo Late,Submitted for grading,,2\n")
    write_all("class", {"Ada_5_assignsubmission_file/a.py": SUM, "Bo Late_6_assignsubmission_file/a.py": SUM})
    words = sum_suite(), "class", "--students", "--late-penalty=10%"
    assert scores(judge(*words, "--roster=roster.csv")) == [1.8, 2]
    assert "no work is marked as late" in grader("run", *words, "--json=r.json").stderr
    assert scores(reported("r.json", "--roster=roster.csv")) == [1.8, 2]


def test_an_unknown_student_stops_the_run_before_any_judging():
    run = grader("run", *canvas_class(), *adjusting("leeb0,1,\n"), "--csv=g.csv")
    assert (run.returncode, run.stdout, os.path.exists("g.csv")) == (2, "", False)
    assert 'no student is named "leeb0"; did you mean "leebo"?' in run.stderr


@pytest.mark.parametrize("text", [
    "\ufeffWeek 1\r\n\r\nPoints;Student;Comment\r\n−0,5;LeeBo;a, b\r\n;kimada;\r\n",
    'name\tpoints\n"Lee, Bo"\t\'-.5\n', "name,points,reason\n102,-1,a\nleebo,+0.5,b"])
def test_the_file_may_be_as_people_save_it(plain, text):
    assert scores(reported(plain, *adjusting(text, header=""))) == [2, 0.5]


@pytest.mark.parametrize("text, cause", [
    (HEADER + "leebo,10%,a", "is no number"), (HEADER + 'leebo,"1,000",a', "thousands or decimals"),
    ("name;points\nleebo;0,5\nleebo;1.200", "thousands or decimals"),
    (HEADER + "leebo,,a", "is no number"), (HEADER + "leebo,0,5", "a number for its reason"),
    (HEADER + ",1,a", "has no name"), (HEADER + "leebo,1,a, b", "more cells"), ("leebo,1,a", "no row is a header")])
def test_a_doubtful_file_is_refused(plain, text, cause):
    run = grader("report", plain, *adjusting(text, header=""))
    assert run.returncode == 2 and cause in run.stderr


@pytest.mark.parametrize("words, cause", [
    (["--late-penalty=0.25"], "such as 25%"), (["--late-penalty=101%"], "such as 25%"),
    (["--adjust=adjust.csv", "--csv=adjust.csv"], "adjust.csv")])
def test_a_slip_in_the_options_is_refused(plain, words, cause):
    adjusting("")
    run = grader("report", plain, *words)
    assert run.returncode == 2 and cause in run.stderr
