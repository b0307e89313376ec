"""Folders of .in files, and the JSON form of whole programs."""

import os

import pytest
from harness import SUM, grader, judge, only, stdio_suite, write


def test_a_folder_as_oj_downloads_it():
    for name in "sample-10", "sample-2", "more/1":
        write(f"test/{name}.in", "1 2\r\n")
        write(f"test/{name}.out", "\ufeff3\r\n")
    write("test/sample-2.ans", "3")
    write("test/sample-2.out", "stale")
    write("test/metadata.json", {})
    write("test/lost.ans", "")
    results = judge("test", write("sum.py", SUM))
    assert [(case["name"], case["group"]) for case in results["suite"]["cases"]] == [
        ("more/1", "more"), ("sample-2", "default"), ("sample-10", "default"),
    ]
    assert only(results)["verdict"] == "AC"
    assert "lost.ans: it has no .in file" in results["run"].stderr


def test_every_unusable_file_is_named():
    for name in "alone", "wide", "pipe", "dangling":
        write(f"test/{name}.in", "1")
    write("test/wide.ans", "1".encode("utf-16"))
    os.mkfifo("test/pipe.ans")
    os.symlink("nowhere", "test/dangling.ans")
    run = grader("check", "test")
    assert run.returncode == 2
    for fault in "alone.in: it has no answer", "wide.ans: it is UTF-16", "pipe.ans: not a regular", "leads nowhere":
        assert fault in run.stderr


def test_a_report_does_not_overwrite_a_case():
    write("test/1.in", "1")
    answer = write("test/1.ans", "1")
    assert grader("run", "test", write("sum.py", SUM), "--csv", answer).returncode == 2
    assert answer.read_text() == "1"


@pytest.mark.parametrize("change, fault", [
    ({"flags": ["case_sensitiv"]}, "did you mean case_sensitive"),
    ({"flags": ["float_tolerance"]}, "must be followed by a number"),
    ({"io": "files"}, "not one of stdio"),
    ({"problem": "ricochet"}, "cannot stand beside"),
    ({"checker": {"path": "absent.cpp", "protocol": "icpc"}}, "absent.cpp: No such file"),
    ({"checker": {"path": "s.json"}}, "checker.protocol: is missing"),
    ({"cases": [{"input": {"a": 1}, "expected": 3}]}, "input: is"),
])
def test_faults_in_json(change, fault):
    run = grader("check", write("s.json", {**stdio_suite([("1", "1")]), **change}))
    assert run.returncode == 2 and fault in run.stderr


def test_results_hold_text_and_read_back_whole():
    write("test/1.in", b"\xff" + b"1 " * 9000)
    write("test/1.ans", "2\n")
    write("one.py", "print(1)")
    results = judge("test", "one.py")
    (record,), (case,) = results["suite"]["cases"], only(results)["cases"]
    assert (record["expected"], record["cut"], case["actual"], case["stdout"]) == ("2\n", ["input"], "1\n", "1\n")
    reports = "--html=a.html", "--junit=a.xml", "--markdown=a.md", "--feedback=notes"
    saved = results["run"].stdout
    assert grader("report", write("r.json", saved), "--json=-", *reports).stdout == saved


def test_flags_on_the_command_line():
    write("test/1.in", "1 2")
    write("test/1.out", "3.01")
    runs = [grader("run", "test", write("sum.py", SUM), f"--flags=float_tolerance {word}") for word in (0.1, 0, "x")]
    assert [run.returncode for run in runs] == [0, 1, 2]
    assert "--flags 'float_tolerance 0'" in runs[1].stdout


@pytest.mark.parametrize("simpler", ["top/1.in", "top/s.json", "top/data/secret/1.in"])
@pytest.mark.parametrize("file, reason", [
    ("a/b/problem.yaml", "give top/a/b as the suite"), ("Problem.YAML", "must be named problem.yaml"),
    ("a/problem.yml", "must be named problem.yaml"), ("a/INIT.yml", "must be named init.yml"),
    ("a/data/secret/", "give top/a as the suite"),
])
def test_a_folder_is_never_read_as_a_simpler_format(simpler, file, reason):
    write(simpler, stdio_suite([("1\n", "1")]))
    if simpler.endswith(".in"):
        write(simpler.replace(".in", ".ans"), "1")
    write("top/.git/problem.yaml", "")
    assert grader("check", "top").returncode == 0
    write(f"top/{file}2.in" if file.endswith("/") else f"top/{file}", "")
    run = grader("check", "top/")
    is_contest = simpler == "top/s.json" and "as the suite" in reason
    assert run.returncode == 2 and ("is broken" in run.stdout if is_contest else reason in run.stderr)


def test_parts_of_a_package_and_its_settings_in_a_plain_folder_are_named():
    for name in "1.in", "1.ans", "testdata.yaml":
        write(f"p/data/secret/{name}", "")
    assert "passed over p/data/secret/testdata.yaml" in grader("check", "p/data").stderr
    write("p/problem.yaml", "")
    run = grader("check", "p/data")
    assert run.returncode == 2 and "give the folder above it" in run.stderr
    assert "no case is hidden" in grader("check", "p/data/secret").stderr
    assert "named by its folder" in grader("check", "p/problem.yaml").stderr


@pytest.mark.parametrize("text, warnings", [("1\n", 0), ("", 0), ("1\n" * 9000 + "2", 1)], ids=["ends", "empty", "not"])
def test_inputs_with_no_last_newline_get_one_warning(text, warnings):
    for name in "12":
        write(f"test/{name}.in", text)
        write(f"test/{name}.ans", "1")
    assert grader("check", "test").stderr.count("has no newline after its last line") == warnings


@pytest.mark.parametrize("flags, answer, loose", [
    ("float_tolerance 1e-6", "0.5 7\n1000000", "1000000"), ("float_tolerance 1e-6", "999999 1000000.0 1e9", None),
    ("float_absolute_tolerance 1e-6", "-1000000", None), ("float_absolute_tolerance 1", "-3", "-3"),
    ("float_absolute_tolerance 1e-6", "9007199254740993", "9007199254740993"), ("", "9007199254740993", None),
])
def test_check_warns_where_a_tolerance_accepts_another_integer(flags, answer, loose):
    run = grader("check", write("s.json", stdio_suite([("", answer)], flags=flags)))
    assert run.returncode == 0
    assert f"applies to the integer {loose}," in run.stderr if loose else not run.stderr
