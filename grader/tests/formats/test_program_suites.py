"""Folders of .in files, and the JSON form of whole programs."""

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


def test_a_report_does_not_overwrite_a_case():
    write("test/1.in", "1")
    answer = write("test/1.ans", "1")
    assert grader("run", "test", write("sum.py", SUM), "--csv", answer).returncode == 2
    assert answer.read_text() == "1"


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


@pytest.mark.parametrize("file", ["top/a/b/problem.yaml", "top/a/data/secret/2.in"])
def test_a_package_beside_a_json_suite_makes_a_contest(file):
    write("top/s.json", stdio_suite([("1\n", "1")]))
    write(file, "")
    run = grader("check", "top/")
    assert run.returncode == 2 and "is broken" in run.stdout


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
