"""What other judges' formats say is obeyed, or refused by name."""

from pathlib import Path

import pytest
from courses import write_all, zipped
from harness import grader, judge, only, require_toolchain, why, write
from packages import LIMIT, NEW, acting, package, promises, verify

PAIR = {"1.in": "1\n", "1.out": "1\n"}
ECHO = "print(input())"


def test_hydros_export_is_no_icpc_package_and_is_not_dropped_from_a_contest():
    write_all("c/h", {"problem.yaml": "pid: P1\ntitle: A", "testdata/config.yaml": "time: 1s"})
    assert "Hydro problems" in grader("check", "c/h").stderr
    write_all("c", {"a/problem.yaml": LIMIT, "a/data/secret/1.in": "1\n", "a/data/secret/1.ans": "1\n",
                    "u/problem.conf": ""})
    assert [one["name"] for one in judge("c", write_all("teams", {"red/a.py": ECHO}))["broken"]] == ["h", "u"]


def polygon(solution, kind, checker='<source path="check.py"/>'):
    return {"problem.xml": f"""<problem><judging><testset name="tests"><test-count>1</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        </testset></judging><assets><checker>{checker}</checker><solutions><solution tag="main">
        <source path="{solution}" type="{kind}"/></solution></solutions></assets></problem>""",
            "tests/01": "1\r\n", "tests/01.a": "1\r\n", "check.py": "pass"}


def test_polygons_source_types_choose_the_standard_and_count_for_resuming():
    checker = '<source path="check.cpp" type="cpp.g++14"/>'
    write_all("p", {**polygon("a.cpp", "cpp.msys2-mingw64-9-g++17", checker),
                    "a.cpp": "static_assert(__cplusplus == 201703L); int main() {}",
                    "check.cpp": "int main() { return __cplusplus != 201402L; }"})
    assert grader("verify", "p", "--json=r.json").returncode == 0
    assert only(judge("p", "p/a.cpp"))["verdict"] == "AC"
    write_all("p", polygon("a.cpp", "cpp.g++11", checker))
    assert "does not compile" in grader("verify", "p", "--json=r.json", "--resume").stdout


def test_polygons_delphi_is_compiled_as_delphi():
    require_toolchain("pascal")
    write_all("p", {**polygon("a.pas", "pas.dpr"), "a.pas": "begin halt(4 - sizeof(integer)) end."})
    assert grader("verify", "p").returncode == 0


@pytest.mark.parametrize("files, answer", [
    ({"init.yml": "test_cases: [{in: 1.in, out: 1.out}]", "1.in": "1", "1.out": "4"}, "1.out"),
    ({"init.yml": "archive: d.zip", "d.zip": zipped({"x/1.in": "1\n", "x/1.out": "4\n"})}, "x/1.out"),
    ({**polygon("a.py", "python.3"), "tests/01.a": "4\r\n"}, "tests/01.a"),
    ({name: text for name, text in polygon("a.py", "python.3").items() if name != "tests/01.a"}, "tests/01.a"),
])
def test_an_answer_is_written_where_its_format_reads_it(files, answer):
    assert grader("answer", write_all("p", files), write("a.py", ECHO), "--out=p/").returncode == 0
    assert Path("p", answer).read_text() == "1\n" and only(judge("p", "a.py"))["verdict"] == "AC"


@pytest.mark.parametrize("cases, cause", [
    ("[{in: 1.in, out: 1.out}, {in: 2.in}]", "names no file"),
    ("[{in: 1.in, out: 1.out}, {in: 2.in, out: 1.out}]", "share the file")])
def test_an_answer_with_no_file_of_its_own_is_refused(cases, cause):
    write_all("p", {"init.yml": f"test_cases: {cases}", "1.in": "1\n", "2.in": "2\n", "1.out": "old\n"})
    run = grader("answer", "p", write("a.py", ECHO), "--out=p/")
    assert run.returncode == 2 and cause in run.stderr and Path("p/1.out").read_text() == "old\n"


def test_domjudges_tags_and_folders_are_promises():
    package(LIMIT.replace("5", "5, output: 1"))
    submissions = {
        "mixed/either.py": ("# @expected_results@: accepted , Wrong-Answer\r\n" + acting("WA", "RE"), True),
        "mixed/passes.py": ("# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT\n" + ECHO, False),
        "mixed/first.py": ("# @EXPECTED_RESULTS@: RUN-ERROR\n" + acting("WA", "RE"), False),
        "mixed/slip.py": ("# @EXPECTED_RESULTS@: CORECT\n" + ECHO, False),
        "mixed/manual.py": ("# @EXPECTED_RESULTS@: CHECK-MANUALLY\n" + ECHO, None),
        "mixed/score.py": ("# @EXPECTED_SCORE@: 3\n" + acting("WA"), None),
        "rejected/broken.py": ("# @EXPECTED_RESULTS@: COMPILER-ERROR,RUN-ERROR\n(", True),
        "accepted/ignored.py": ("# @EXPECTED_RESULTS@: WRONG-ANSWER\n" + ECHO, True),
        "compiler_error/a.py": ("(", True), "compiler_error/b.py": (ECHO, False),
        "no_output/a.py": ("pass", True), "no_output/b.py": (acting("WA"), False),
        "output_limit/a.py": ("print('x' * 2**21)", True), "output_limit/b.py": (acting("WA"), False),
        "correct/a.py": (acting("WA"), False), "run-error/a.py": (acting("RE"), True), "TIMELIMIT/a.py": (ECHO, False),
    }
    write_all("p/submissions", {name: source for name, (source, _) in submissions.items()})
    for words in [], ["--fail-fast"]:
        expected = {name: kept for name, (_, kept) in submissions.items()}
        assert promises(verify(*words)[0]) == expected


def test_a_dmoj_generator_gets_its_arguments_as_python_prints_them():
    write_all("p", {"init.yml": "generator: g.py\ntest_cases: [{generator_args: [1_000, '1_000', 010, yes, ~],"
                                " points: 0x10}]",
                    "g.py": "import sys\nprint(*sys.argv[1:], file=sys.stderr)"})
    assert only(judge("p", write("a.py", "print('1000 1_000 8 True None')")))["score"] == 16


@pytest.mark.parametrize("cases, scores", [
    ("[{batched: [{points: 7}, {points: 7}]}]", (7, 7)), ("[{points: 9, batched: [{points: 4}, {}]}]", (4, 9)),
    ("[{points: 0, batched: [{points: 2, out: 2.out}]}, {points: 3}]", (3, 5)),
    ("[{points: 2, batched: [{points: 0, out: 2.out}]}, {points: 3}]", (0, 3)),
])
def test_a_dmoj_batch_goes_by_the_points_of_its_cases(cases, scores):
    write_all("p", {"init.yml": f"in: 1.in\nout: 1.out\ntest_cases: {cases}", **PAIR, "2.out": "2\n"})
    solution = only(judge("p", write("a.py", ECHO)))
    assert (solution["score"], solution["max_score"]) == scores


def test_dmojs_testlib_takes_only_whole_points():
    write_all("p", {"init.yml": "checker: {name: bridged, args: {files: c.py, type: testlib}}\n"
                                "test_cases: [{in: 1.in, out: 1.out, points: 5}]",
                    "c.py": "import sys\nprint('points 2.5', file=sys.stderr)\nexit(7)", **PAIR})
    solution = only(judge("p", write("a.py", ECHO)))
    assert solution["verdict"] == "JE" and "whole number" in why(solution)


@pytest.mark.parametrize("act, verdict", [
    ("pass", "AC"), ("open('new', 'w').write('x' * 700_000)", "AC"), ("open('new', 'w').write('x' * 2**21)", "OLE"),
    ("open('new', 'w').write('x' * 700_000); print(' ' * 700_000)", "OLE"),
    ("import sys; open('new', 'w').write('x' * 700_000); sys.stderr.write(' ' * 700_000)", "OLE"),
    ("open('big', 'r+').write('y')", "OLE"),
    ("import os; os.remove('big'); open('new', 'w').write('x' * 1_500_000)", "OLE"),
])
def test_icpcs_limit_on_output_counts_files_that_were_made_or_changed(act, verdict):
    package(NEW + "allow_file_writing: true\nlimits: {time_limit: 5, output: 1}", ["sample/1"])
    write("p/data/sample/1.files/big", "x" * 2**21)
    assert only(judge("p", write("a.py", f"{act}\n{ECHO}")))["verdict"] == verdict


@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
def test_an_icpc_validator_starts_among_the_submitted_files_and_imports_none(kind):
    package(NEW + LIMIT + f"type: {kind}", ["sample/1"], include__default__given_txt="", output_validator__v_py="""
import fractions, os, sys
open(sys.argv[3] + "teammessage.txt", "w").write(repr(sorted(os.listdir())) + open(sys.argv[1]).read())
sys.exit(43)""")
    write_all("class/kim", {"main.py": "pass", "fractions.py": "raise SystemExit(42)"})
    assert "['fractions.py', 'given.txt', 'main.py']0" in why(only(judge("p", "class", "--students")))
