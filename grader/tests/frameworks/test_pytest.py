"""Unit tests as a kind of task, with pytest."""

import json
from pathlib import Path

import jsonschema
import pytest
from harness import ROOT, case_verdicts, grader, judge, only, why, write

RIGHT = "def square(n):\n    return n * n\n"
TESTS = """import unittest
import pytest
from area import square

@pytest.fixture
def three():
    return 3

def test_three(three, tmp_path, capsys):
    (tmp_path / "note").write_text("1")
    print(square(three))
    assert capsys.readouterr().out == "9\\n"

@pytest.mark.parametrize("side", [-2, 5])
def test_sides(side, tmp_path):
    assert square(side) == side ** 2

class TestArea(unittest.TestCase):
    def test_all(self):
        for side in 0, 7:
            with self.subTest(side):
                self.assertEqual(square(side), side ** 2)
"""
SECRET = "from area import square\ndef test_confidential():\n    assert square(3001) == 9006001\n"


def suite_with(tests=TESTS, **more):
    write("test_area.py", tests)
    write("test_secret.py", SECRET)
    write("solution/area.py", RIGHT)
    settings = {"framework": "pytest", "files": ["test_area.py"], "hidden": ["test_secret.py"], "reference": "solution"}
    return write("s.json", {"tests": {**settings, **more.pop("settings", {})}, **more})


def failing_at(side, statement):
    return f"import os, sys, unittest, pytest\ndef square(n):\n    if n == {side}: {statement}\n    return n * n\n"


@pytest.mark.parametrize("isolation", ["shared", "process"])
def test_only_a_test_that_ran_and_passed_earns_points(isolation):
    wrong = "def square(n): return -1"
    students = {
        "right": ({"area.py": RIGHT + "if __name__ == '__main__': input()"}, "AC AC AC AC AC"),
        "in-src": ({"hw/src/area.py": RIGHT, "hw/__init__.py": ""}, "AC AC AC AC AC"),
        "capital": ({"hw/Area.py": RIGHT, "hw/Unittest.py": "1 / 0"}, "AC AC AC AC AC"),
        "both-cases": ({"area.py": RIGHT, "Area.py": wrong}, "AC AC AC AC AC"),
        "capital-and-backup": ({"Area.py": RIGHT, "old/area.py": wrong, "tests/area.py": wrong}, "AC AC AC AC AC"),
        "capital-starts": ({"Area.py": "import area", "src/area/__init__.py": RIGHT}, "AC AC AC AC AC"),
        "counts": ({"area.py": "calls = []\ndef square(n): calls.append(n); return n * n * (len(calls) < 3)"},
                   "AC AC AC AC AC"),
        "sign": ({"area.py": "def square(n): return n * abs(n)"}, "AC WA AC AC AC"),
        "in-subtest": ({"area.py": failing_at(7, "return 0")}, "AC AC AC WA AC"),
        "loops": ({"area.py": failing_at(5, "any(iter(int, 1))")}, "AC AC TLE AC AC"),
        "raises": ({"area.py": failing_at(5, "1 / 0")}, "AC AC RE AC AC"),
        "exits": ({"area.py": failing_at(5, "sys.exit(0)")}, "AC AC RE AC AC"),
        "quits": ({"area.py": failing_at(5, "print('1 passed', flush=True); os._exit(0)")}, "AC AC RE AC AC"),
        "stops": ({"area.py": failing_at(5, "pytest.exit('', 0)")}, "AC AC RE AC AC"),
        "skips": ({"area.py": failing_at(7, "raise unittest.SkipTest()")}, "AC AC AC WA AC"),
        "cuts-short": ({"area.py": failing_at(7, "raise unittest.case._ShouldStop")}, "AC AC AC RE AC"),
        "xfails": ({"area.py": failing_at(5, "pytest.xfail()")}, "AC AC WA AC AC"),
        "skips-all": ({"area.py": "import pytest\npytest.skip(allow_module_level=True)"}, "WA WA WA WA WA"),
        "typo": ({"area.py": "def square(n)"}, "RE RE RE RE RE"),
        "meddles": ({"area.py": wrong, "pytest.ini": "[pytest]\naddopts = --collect-only", "pytest.py": "",
                     "conftest.py": "import area\narea.square = lambda n: n * n", "unittest.py": "",
                     "test_area.py": "def test_three(): pass",
                     "test_secret/__init__.py": "def test_confidential(): pass"},
                    "WA WA WA WA WA"),
        "reads": ({"area.py": "import glob\ndef square(n):\n"
                              "    files = glob.glob('../*/test_s*') + glob.glob('*s*')\n"
                              "    raise OSError([open(file).read() for file in files])"},
                  "RE RE RE RE RE"),
    }
    for name, (files, _) in students.items():
        for path, text in files.items():
            write(f"class/{name}/{path}", text)
    suite = suite_with(settings={"points": {"test_sides*": 2, "test_sides[5]": 0.5}}, limits={"time_ms": 500})
    results = judge(suite, "class", "--students", "--feedback", "told", "--isolation", isolation, "--html", "a.html")
    by_name = {solution["name"]: solution for solution in results["solutions"]}
    assert {name: " ".join(case_verdicts(by_name[name])) for name in students} == {
        name: wanted for name, (_, wanted) in students.items()}
    assert [by_name[name]["score"] for name in ("right", "sign", "loops", "typo")] == [5.5, 3.5, 5, 0]
    assert "assert -4 == (-2 ** 2)" in why(by_name["sign"]) and "at test_area.py:16" in why(by_name["sign"])
    assert "ZeroDivisionError: division by zero\n  at area.py:3" in why(by_name["raises"])
    assert "SyntaxError" in why(by_name["typo"]) and "at area.py:1" in why(by_name["typo"])
    for file in Path("told").iterdir():
        assert not any(word in file.read_text() for word in ("9006001", "confidential", "test_secret", "/tmp"))
    del results["run"]
    jsonschema.validate(results, json.loads((ROOT / "docs/schemas/results.schema.json").read_text()))


def test_the_teachers_settings_and_libraries_count():
    write("lib/units/__init__.py", "METRE = 3")
    write("tests/conftest.py", "import pytest, area, units\n@pytest.fixture\ndef side(): return units.METRE")
    write("tests/check_area.py", "from area import square\ndef test_it(side): assert square(side) == 9")
    write("tests/check_more.py", "def test_unseen(side): assert side")
    write("pytest.ini", "[pytest]\npython_files = check_*.py")
    write("class/kim/area.py", "def square(n): return 0")
    suite = suite_with(settings={"files": ["tests", "pytest.ini"], "hidden": ["tests/check_more.py"]},
                       libraries=["lib/*"])
    results = judge(suite, "class/kim")
    assert [case["name"] for case in only(results)["cases"]] == ["tests/check_area.py::test_it", "hidden-1"]
    assert case_verdicts(only(results)) == ["WA", "AC"]


def test_only_the_teachers_files_lie_among_the_tests():
    write("tests/data/3.txt", "9")
    write("tests/solution/area.py", RIGHT)
    write("tests/test_secret.py", SECRET)
    write("tests/test_secret.py~", SECRET)
    write("lib/counter.py", "calls = []")
    write("tests/test_files.py", """import counter, glob, os, pytest
from area import square
@pytest.mark.parametrize("file", sorted(glob.glob(os.path.dirname(__file__) + "/data/*")) + [__file__])
def test_it(file):
    counter.calls.append(1)
    assert counter.calls == [1] and sorted(os.listdir("tests")) == ["data", "test_files.py"]
    assert os.listdir("tests/data") == ["3.txt"] and square(3) == 9
""")
    settings = {"files": ["tests"], "hidden": ["tests/test_secret.py"], "reference": "tests/solution"}
    for name, text in {"area.py": RIGHT, "tests/area.py": "", "tests/data/notes.txt": ""}.items():
        write(f"class/kim/{name}", text)
    solution = only(judge(suite_with(settings=settings, libraries=["lib"]), "class", "--students", "-j1"))
    assert case_verdicts(solution) == ["AC"] * 3, why(solution)


def test_a_test_that_fails_keeps_the_score_that_it_set():
    tests = """from area import square
def test_asserts():
    test_asserts.__score__ = 2
    assert square(2) == 4
def test_throws():
    test_throws.__score__ = 1
    1 / (square(2) - 1)
test_asserts.__weight__ = test_throws.__weight__ = 4
"""
    write("kim/area.py", "def square(n): return 1")
    solution = only(judge(suite_with(tests, settings={"hidden": []}), "kim"))
    assert (solution["score"], solution["max_score"], case_verdicts(solution)) == (3, 8, ["WA", "WA"])
    assert "ZeroDivisionError" in solution["cases"][1]["message"]


def test_gradescopes_marks_are_obeyed():
    tests = """from area import square
def test_weighty(): assert square(2) == 4
test_weighty.__weight__ = 4
def test_partly(): test_partly.__score__ = min(square(2), 4)
test_partly.__weight__ = 4
def test_later(): assert square(5) == 25
test_later.__visibility__, test_later.__hide_errors__ = "after_published", "no hints"
"""
    write("kim/area.py", "def square(n): return 1")
    solution = only(judge(suite_with(tests, settings={"hidden": []}), "kim", "--gradescope", "g.json",
                          "--adjust", write("a.csv", "name,points,reason\nkim,0,checked")))
    assert "Judged" not in json.loads(Path("g.json").read_text())["output"]
    assert (solution["score"], solution["max_score"], solution["cases"][2]["message"]) == (1, 9, "no hints")
    assert [test["visibility"] for test in json.loads(Path("g.json").read_text())["tests"]] == [
        "visible", "after_published"]


@pytest.mark.parametrize("tests, more, said", [
    ("def test_a(): assert 1 == 2", {}, "it fails 1 test\nWA test_area.py::test_a\n  assert 1 == 2"),
    ("import absent", {}, "No module named 'absent'"),
    ("", {"settings": {"hidden": []}}, "finds no test in test_area.py"),
    (TESTS, {"settings": {"points": {"test_tree": 2}}}, 'no test matches "test_tree"'),
    (TESTS, {"settings": {"framework": "nose"}}, "pytest"),
    (TESTS, {"groups": {"test_area.py": {"hidden": True}}}, "tests.hidden"),
    (TESTS, {"libraries": ["lib/*.jar"]}, "no file or folder matches"),
    (TESTS, {"provided": ["solution"]}, "also among the files that join"),
    ("import os\ndef test_a(): os.fork()", {}, 'give the suite "limits": {"processes": 8}'),
    ("def test_a(): any(iter(int, 1))", {"limits": {"time_ms": 100}}, 'give the suite "limits": {"time_ms": 500}'),
    (TESTS, {"compare": "exact"}, "cannot stand beside"),
])
def test_a_fault_of_the_suite_costs_no_student(tests, more, said):
    run = grader("run", suite_with(tests, **more), "solution")
    assert run.returncode == 2 and said in run.stderr, run.stderr


def test_resuming_and_groups():
    tests = TESTS + "@pytest.mark.skip\ndef test_later(): pass\n"
    groups = {"test_area.py": {"points": 10}, "test_secret.py": {"points": 2, "scoring": "all"}}
    suite = suite_with(tests, groups=groups)
    write("class/kim/area.py", "def square(n): return n * abs(n)")
    words = ["run", suite, "class", "--students", "--json", "r.json", "--resume"]
    assert "left out 1 test that the reference skips" in grader(*words).stderr
    assert "Reused 5 results" in grader(*words).stdout
    assert only(json.loads(Path("r.json").read_text()))["score"] == 9.5
    assert "assert -4" in grader("report", "r.json", "--markdown", "-").stdout
    write("test_secret.py", SECRET.replace("3001", "-3001"))
    assert "Reused 0 results" in grader(*words).stdout


def test_a_test_gets_the_time_and_memory_that_the_reference_needs():
    suite = suite_with("""import time, area
def test_small(): area.square(1)
def test_large(): assert len(b"x" * (300 << 20)) > area.square(1)
def test_long():
    until = time.process_time() + 1.01
    while time.process_time() < until: pass""", settings={"hidden": []})
    write("class/kim/area.py", "def square(n): return len(b'x' * (300 << 20)) and 1")
    results = judge(suite, "class", "--students")
    assert [(own["time_ms"], own["memory_mb"]) for case in results["suite"]["cases"]
            for own in [case.get("limits", results["suite"]["limits"])]] == [(2000, 256), (2000, 1024), (10000, 256)]
    assert case_verdicts(only(results)) == ["MLE", "AC", "AC"]
    assert grader("handout", suite, "--out", "kit").returncode == 0
    assert "test_small\n     1  test_area.py::test_large (2000 ms, 1024 MiB)\n" in grader("check", "kit/s.json").stdout
    jsonschema.validate(json.loads(Path("kit/s.json").read_text()),
                        json.loads((ROOT / "docs/schemas/suite.schema.json").read_text()))
    run = grader("run", suite, "solution", "--memory-limit", "256")
    assert run.returncode == 2 and '"limits": {"memory_mb": 1024}' in run.stderr, run.stderr


def test_a_demanding_test_that_is_skipped_takes_no_other_with_it():
    suite = suite_with("""import pytest, area
def test_skipped(): pytest.skip(str(len(b"x" * (300 << 20))))
def test_large(): assert len(b"x" * (300 << 20)) > area.square(1)
def test_small(): pass""", settings={"hidden": []})
    assert case_verdicts(only(judge(suite, "solution", "-j1"))) == ["AC", "AC"]


def test_a_fixture_that_overrides_another_wraps_it_once():
    suite = suite_with("""import pytest, area
@pytest.fixture
def tmp_path(tmp_path): return tmp_path / "own"
def test_first(): assert area.square(2) == 4
def test_second(tmp_path): assert tmp_path.parent.name != "own"
def test_third(tmp_path): assert tmp_path.parent.name != 'own'""", settings={"hidden": []})
    wrong = write("kim/area.py", "def square(n): return 0")
    assert case_verdicts(only(judge(suite, wrong, "-j1"))) == ["WA", "AC", "AC"]


def test_a_handout_runs_alone_and_holds_nothing_hidden():
    suite_with(settings={"points": {"test_three": 3}})
    write("big.txt", "7070700")
    write("small.txt", "1")
    write("sums/a.json", {"io": "stdio", "groups": {"all": {"points": 6}}, "cases": [
        {"group": "all", "hidden": True, "files": {"n": {"path": "../big.txt"}}, "expected": "7070700"},
        {"group": "all", "files": {"n": {"path": "../small.txt"}}, "expected": "1"}]})
    write("sums/b.json", {"io": "stdio", "groups": {"b": {"visibility": "hidden"}}, "cases": [{"expected": "7070700"}]})
    write("set.json", {"problems": [{"name": "area", "suite": "s.json"}, {"name": "sums", "suite": "sums"}]})
    assert grader("handout", "set.json", "--out", "kit").returncode == 0
    files = {str(path)[4:]: path.read_text() for path in Path("kit").rglob("*") if path.is_file()}
    assert set(files) == {"set.json", "s.json", "test_area.py", "sums/a.json", "small.txt"}
    assert not any(word in text for text in files.values() for word in ("70707", "secret", "solution", "hidden"))
    write("class/kim/area.py", RIGHT)
    write("class/kim/sums.py", "print(open('n').read())")
    problems = judge("kit/set.json", "class", "--students")["problems"]
    assert [only(problem["results"])["score"] for problem in problems] == [6, 3]
    jsonschema.validate(json.loads(files["s.json"]), json.loads((ROOT / "docs/schemas/suite.schema.json").read_text()))
    assert "new or empty folder" in grader("handout", "set.json", "--out", "kit").stderr

    write("main.py", "print(7070700)")
    driven = {"io": "stdio", "provided": ["main.py"], "cases": [{"expected": "1"}, {"expected": "2", "hidden": True}]}
    run = grader("handout", write("d.json", driven), "--out", "other")
    assert run.returncode == 2 and "main.py" in run.stderr and not Path("other").exists()
    driven = {"io": "stdio", "provided": ["big.txt"], "cases": [
        {"expected": "1"}, {"hidden": True, "expected_files": {"n": {"path": "big.txt"}}}]}
    assert "belongs to a hidden case" in grader("handout", write("d.json", driven), "--out", "other").stderr
