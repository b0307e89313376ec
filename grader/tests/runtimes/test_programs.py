"""Whole programs, on standard input and output."""

import json
import os
import subprocess
from pathlib import Path

from harness import GRADER, SUM, case_verdicts, check_forms, grader, judge, only, stdio_suite, write


def test_the_usual_habits_in_every_language():
    cases = [("1 2\nunread\n", "3\n"), ("-40 4\n", "-36\n"), ("0 7", "7")]
    check_forms("programs.txt", stdio_suite(cases, limits={"time_ms": 5000, "memory_mb": 128, "output_mb": 1}))


def test_a_large_case_is_streamed():
    Path("data").mkdir()
    for name in "data/big.in", "data/big.ans":
        with open(name, "wb") as file:
            for _ in range(200):
                file.write(b"1234567 " * 131072)
    with open("data/big.ans", "ab") as file:
        file.write(b"8")
    write("cat.py", "import shutil, sys\nshutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)")
    process = subprocess.Popen([GRADER, "run", "data", "cat.py", "--time-limit=60000", "--json=r.json", "-q"])
    peak_kb = os.wait4(process.pid, 0)[2].ru_maxrss
    (case,) = only(json.loads(Path("r.json").read_text()))["cases"]
    assert case["verdict"] == "WA" and f"token {200 * 131072 + 1}" in case["message"]
    # This also counts the test's own process, from before it executed grader.
    assert peak_kb < 120 * 1024


def test_a_program_sees_nothing_of_the_folder_or_of_another_case():
    write("data/1.in", "a long first input " * 9)
    write("data/1.ans", "171 0")
    write("data/2.in", "b")
    write("data/2.ans", "1 0")
    source = write("peek.py", f"""import os
try:
    print(open({str(Path("data/1.ans").resolve())!r}).read())
except PermissionError:
    print(os.fstat(0).st_size, os.fstat(1).st_size)""")
    assert case_verdicts(only(judge("data", source, "-j1"))) == ["AC", "AC"]


def test_a_plugin_is_no_whole_program():
    solution = only(judge(write("s.json", stdio_suite([("1 2", "3")])), "reference"))
    assert solution["verdict"] == "CE" and "whole program" in solution["message"]


def test_answer_writes_a_suite_or_files():
    write("data/1.in", "1 2\n")
    write("data/2.in", "2 2\n")
    write("data/2.out", "5\n")
    write("sum.py", SUM)
    assert grader("answer", "data", "sum.py", "--out", "s.json").returncode == 0
    assert [case["expected"] for case in json.loads(Path("s.json").read_text())["cases"]] == ["3\n", "4\n"]
    assert grader("answer", "s.json", "sum.py", "--out", "copy/").returncode == 0
    in_place = grader("answer", "data", "sum.py", "--out", "data")
    assert "Replaced the answer of 2" in in_place.stdout
    assert sorted(os.listdir("data")) == ["1.ans", "1.in", "2.in", "2.out"]
    for suite in "s.json", "copy", "data":
        assert only(judge(suite, "sum.py"))["passed"] == 2


def test_answer_keeps_files_inside_the_folder():
    suite = write("s.json", {"io": "stdio", "cases": [{"name": "../escape", "input": "1"}]})
    run = grader("answer", suite, write("sum.py", SUM), "--out", "out/")
    assert run.returncode == 2 and not Path("escape.in").exists()


def test_stress_keeps_the_shortest_input_that_the_generator_made():
    write("s.json", stdio_suite([("1 2", "3")], flags=["float_tolerance", 0.1]))
    write("gen.sh", 'seq $((9 - $1 % 9)) | tr "\\n" " "')
    write("wrong.py", "numbers = input().split()\nprint(sum(map(float, numbers[:2])))")
    run = grader("stress", "s.json", "wrong.py", "--against", write("sum.py", SUM), "--generator", "sh gen.sh",
                 "--seed=0", "--seconds=60", "--out=found.json")
    assert run.returncode == 1
    found = json.loads(Path("found.json").read_text())
    assert [(case["input"], case["expected"]) for case in found["cases"]] == [("1 2 3 ", "6\n")]
    assert only(judge("found.json", "wrong.py"))["verdict"] == "WA"


def test_answer_spares_another_folders_input():
    write("a/1.in", "1")
    other = write("b/1.in", "2")
    assert grader("answer", "a", write("sum.py", SUM), "--out", "b").returncode == 2
    assert other.read_text() == "2"
