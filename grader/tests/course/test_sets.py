import json
import os
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
from courses import WRONG, rows_of, sum_suite, week, write_all
from harness import ROOT, SUM, grader, judge, write

TOTALS = {"kim": 100, "lee": 20, "max": 60}


def totals(results):
    return {total["name"]: total["score"] for total in results["totals"]}


def saved(path):
    return json.loads(Path(path).read_text())


def test_one_run_gives_every_report():
    run = grader("run", *week(), "--json=r.json", "--csv=g.csv", "--junit=j.xml", "--markdown=m.md", "--html=p.html",
                 "--feedback=notes")
    assert run.returncode == 1, run.stderr
    results = saved("r.json")
    jsonschema.validate(results, saved(ROOT / "docs/schemas/results.schema.json"))
    jsonschema.validate(saved("week.json"), saved(ROOT / "docs/schemas/suite.schema.json"))
    assert totals(results) == TOTALS and [problem["name"] for problem in results["problems"]] == ["sum", "max"]
    header, *rows = rows_of("g.csv")
    assert [dict(zip(header, row))["sum"] for row in rows] == ["40", "20", "0"]
    assert len(ElementTree.parse("j.xml").findall(".//testsuite")) == 6
    assert sorted(os.listdir("notes")) == ["kim.txt", "lee.txt", "max.txt"]
    note = Path("notes/lee.txt").read_text()
    assert "sum" in note and "max" in note and "kim" not in note
    assert not any("8675309" in Path(name).read_text()
                   for name in ["r.json", "j.xml", "m.md", "p.html", "notes/lee.txt"])
    assert grader("report", "r.json", "--csv=later.csv", "--json=later.json").returncode == 0
    assert rows_of("later.csv") == rows_of("g.csv") and saved("later.json") == results


def test_one_problem_alone_does_not_warn_of_the_others_files():
    results = judge(*week(), "--problem=sum")
    assert totals(results) == {"kim": 40, "lee": 20, "max": 0} and "not judged" not in results["run"].stderr


def test_gradescope_gets_one_students_total():
    week()
    assert grader("run", "week.json", "class/max", "--gradescope=g.json").returncode == 1
    assert saved("g.json")["score"] == 60


def test_shards_merge_to_the_whole():
    words = week()
    for number in (1, 2):
        grader("run", *words, f"--shard={number}/2", f"--json={number}.json")
    assert totals(json.loads(grader("report", "2.json", "1.json", "--json=-").stdout)) == TOTALS
    assert grader("report", "1.json", "--json=-").returncode == 2


def test_resuming_judges_only_what_changed():
    words = [*week(), "--json=r.json", "--resume"]
    grader("run", *words)
    before = saved("r.json")
    write("class/lee/sum.py", SUM)
    grader("run", *words)
    after = saved("r.json")
    assert totals(after) == {**TOTALS, "lee": 40}
    for old, new in zip(before["problems"], after["problems"]):
        assert new["results"]["solutions"][::2] == old["results"]["solutions"][::2]


def test_compare_names_the_problem_that_regressed():
    words = week()
    grader("run", *words, "--json=old.json")
    assert grader("compare", "old.json", "old.json").returncode == 0
    write("class/kim/max.py", WRONG)
    grader("run", *words, "--json=new.json")
    run = grader("compare", "old.json", "new.json")
    assert run.returncode == 1 and "max" in run.stdout and "kim" in run.stdout


def test_one_problems_solution_cannot_read_anothers_suite():
    words = week()
    write("class/kim/sum.py", f"open({os.path.abspath('max.json')!r})\n{SUM}")
    assert totals(judge(*words))["kim"] == 60


def test_without_points_a_suites_own_score_stands():
    week()
    write("week.json", {"problems": [{"suite": "sum.json"}, {"suite": "max.json"}]})
    assert totals(judge("week.json", "class")) == {"kim": 4, "lee": 1, "max": 2}


def test_init_overwrites_nothing():
    write("week/total.json", "mine")
    run = grader("init", "week")
    assert run.returncode == 2 and "total.json" in run.stderr and os.listdir("week") == ["total.json"]


def test_a_canvas_file_keeps_its_problems_number_in_any_letter_case():
    write("week.json", {"problems": [{"suite": str(sum_suite(f"part-{number}.json"))} for number in (1, 2)]})
    write_all("class", {"kim_101_1_Part-1.py": SUM, "kim_101_2_Part-2.py": SUM})
    assert totals(judge("week.json", "class")) == {"kim": 4}


def test_report_makes_no_gradebook_of_one_problem():
    words = week()
    grader("run", *words, "--only=kim", "--json=whole.json")
    grader("run", *words, "--problem=sum", "--json=part.json")
    grader("report", "part.json", "--json=copy.json")
    jsonschema.validate(saved("part.json"), saved(ROOT / "docs/schemas/results.schema.json"))
    options = "--roster", write("roster.csv", "name\nkim\n"), "--gradebook=g.csv"
    for results in "part.json", "copy.json":
        run = grader("report", results, *options)
        assert run.returncode == 2 and "made with --problem" in run.stderr and not os.path.exists("g.csv")
    assert grader("report", "whole.json", *options).returncode == 0 and rows_of("g.csv")[1] == ["kim", "100"]


def test_a_student_keeps_their_own_files_and_gets_only_that_problems_provided_ones():
    def listing(*names, **settings):
        return {"io": "stdio", "cases": [{"input": "", "expected": " ".join(["own", *names])}], **settings}

    own = ["a.py", "b.py", "c.py", "helper.py"]
    write_all(".", {"a.json": listing(*own), "b.json": listing(*own, "z.txt", provided=["z.txt"]),
                    "c.json": listing(*own), "z.txt": "for b alone"})
    write("set.json", {"problems": [{"suite": f"{name}.json", "points": 1} for name in "abc"]})
    program = "import os, helper\nprint(helper.WORD, *sorted(os.listdir(os.path.dirname(helper.__file__))))"
    for student, word in {"kim": "own", "lee": "other"}.items():
        write_all(f"class/{student}", {**dict.fromkeys(own, program), "helper.py": f"WORD = '{word}'"})
    results = judge("set.json", "class", "--students")
    assert totals(results) == {"kim": 3, "lee": 0} and "not judged" not in results["run"].stderr
