"""A verdict belongs to the files and the build that it was found with."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from courses import write_all
from harness import BUILD, await_process, case_verdicts, grader, only, start, write

WORDS = ["run", "t", "a.py", "--json=r.json", "-j1", "--time-limit=60000"]
WAITS_ON_CASE_2 = """import ctypes, signal
n = input()
if n == "2":
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    ctypes.CDLL(None).prctl(15, b"asleep")
    signal.sigwait([signal.SIGUSR1])
print(n)"""


@pytest.mark.parametrize("name, text, verdict", [
    ("3.ans", "9\n", "JE"), ("3.in", "9\n", "JE"), ("3.ans", "3\n", "AC"), ("3.ans", None, "JE")])
def test_a_case_whose_files_change_during_the_run_gets_no_verdict(name, text, verdict):
    write_all("t", {f"{n}.{end}": f"{n}\n" for n in (1, 2, 3) for end in ("in", "ans")})
    write("a.py", WAITS_ON_CASE_2)
    run = start(*WORDS)
    waiting = await_process(run, "asleep")
    Path("t", name).unlink() if text is None else write(f"t/{name}", text)
    os.kill(waiting, signal.SIGUSR1)
    run.communicate()
    assert case_verdicts(only(json.load(open("r.json")))) == ["AC", "AC", verdict]
    write(f"t/{name}", "3\n")
    resumed = grader(*WORDS, "--resume")
    assert resumed.returncode == 0 and f"Reused {2 + (verdict == 'AC')} results" in resumed.stdout


def test_another_build_reuses_nothing_and_a_moved_one_all():
    write_all("t", {"1.in": "1\n", "1.ans": "1\n"})
    write("a.py", "print(input())")
    grader(*WORDS)
    shutil.copytree(BUILD / "libexec", "moved/libexec", ignore=shutil.ignore_patterns("precompiled"))
    Path("moved/bin").mkdir()
    program = shutil.copy(BUILD / "bin/grader", "moved/bin")
    assert "Reused 1 result" in grader(*WORDS, "--resume", program=program).stdout
    with open(next(Path("moved/libexec/grader/python").glob("*.py")), "a") as runner:
        runner.write("\n")
    run = grader(*WORDS, "--resume", program=program)
    assert run.returncode == 0 and "Reused 0 results" in run.stdout and "this build" in run.stderr
