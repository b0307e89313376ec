import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from harness import (
    GRADER, ROOT, case_verdicts, descendants, function_suite, judge, name_of, process_file, status_of, wait_for, write,
)

OUT = Path("out 100%j")
SUITE = "the suite.json"
CLASS = "the class"
ENTRY = ["--entry", "main *.py"]
CASES = 12

pytestmark = pytest.mark.usefixtures("cluster")


def hand_in(student, answer, seconds=0):
    write(f"{CLASS}/{student}/main file.py",
          f"import time\ndef solution(n):\n    time.sleep({seconds})\n    return {answer}\n")


@pytest.fixture(autouse=True)
def a_class(own_surroundings):
    write(SUITE, function_suite({"n": "int"}, "int", [(n, n) for n in range(CASES)]))
    hand_in("ann lee", "n")
    hand_in("bo", "n % 2")
    write(f"{CLASS}/김/notes.txt", "nothing yet")


def launch(*options, words=(SUITE, CLASS, *ENTRY), program=GRADER):
    command = [ROOT / "scripts/slurm-grade.sh", "--grader", program, *options, OUT, *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def array_of(run):
    assert run.stdout.startswith("array "), run.stderr
    return run.stdout.split()[1]


def slurm(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def await_empty_queue():
    wait_for(lambda: not slurm("squeue", "--noheader"))


def grades(results):
    return [(one["name"], one["verdict"], one["score"], case_verdicts(one)) for one in results["solutions"]]


def merged():
    return grades(json.loads((OUT / "results.json").read_text()))


def reused(array, shard):
    return int(re.search(r"Reused (\d+)", (OUT / f"logs/{array}-{shard}.log").read_text())[1])


def parent_of(pid):
    return int(status_of(pid)[1])


def grader_of_shard(shard):
    """The process namespace holds only what these tests started. Parents come first."""
    return next(pid for pid in descendants(1)
                if name_of(pid) == "grader" and f"\0{shard}\0" in process_file(pid, "cmdline"))


def test_shards_merge_into_one_run_and_a_late_student_costs_only_their_own_work():
    run = launch("--shards", "4", "--wait")
    assert run.returncode == 0, run.stderr
    assert merged() == grades(judge(SUITE, CLASS, *ENTRY))
    assert "김" in (OUT / "grades.csv").read_text() and (OUT / "report.html").exists()
    assert len(list((OUT / "feedback").iterdir())) == 3

    hand_in("al", "n")
    array = array_of(launch("--shards", "4"))
    await_empty_queue()
    assert merged() == grades(judge(SUITE, CLASS, *ENTRY))
    assert [reused(array, shard) for shard in (1, 2, 3, 4)] == [0, CASES, CASES, 0]


def test_a_killed_task_is_requeued_and_resumes():
    expected = grades(judge(SUITE, CLASS, *ENTRY))
    hand_in("ann lee", "n", seconds=0.3)
    array = array_of(launch("--shards", "2"))
    journal = OUT / "shards/1-of-2.json.journal"
    wait_for(lambda: journal.exists() and journal.read_text().count('"AC"') >= 2)
    # Its shell is held, so that the task is still running when Slurm is told to requeue it.
    victim = grader_of_shard("1/2")
    os.kill(parent_of(victim), signal.SIGSTOP)
    os.kill(victim, signal.SIGKILL)
    slurm("scontrol", "requeue", f"{array}_1")
    assert not (OUT / "results.json").exists()

    await_empty_queue()
    assert "Restarts=1" in slurm("scontrol", "show", "job", f"{array}_1")
    assert 2 <= reused(array, 1) < CASES
    assert merged() == expected


def test_judge_errors_are_reported_and_old_shards_never_pass_for_new():
    without_tools = write("no compiler", f'#!/bin/sh\nPATH=/nonexistent exec "{GRADER}" "$@"\n').absolute()
    without_tools.chmod(0o755)
    write(f"{CLASS}/cy/main file.c", "int solution(int n) { return n; }")
    run = launch("--shards", "1", "--wait", words=(SUITE, CLASS, "--entry", "main *"), program=without_tools)
    assert run.returncode == 3 and "judge errors" in run.stderr
    assert ("cy", "JE") in [grade[:2] for grade in merged()]

    (OUT / "results.json").unlink()
    run = launch("--shards", "1", "--wait", words=(SUITE, CLASS, "--no-such-option"))
    assert run.returncode == 3 and f"logs/{array_of(run)}-1.log" in run.stderr
    assert not (OUT / "results.json").exists()


@pytest.mark.parametrize("options, words, code, message", [
    (["--shards", "0"], [SUITE, CLASS], 2, "--shards"),
    (["--grader", "absent"], [SUITE, CLASS], 2, "absent"),
    ([], [SUITE], 2, "Usage"),
    ([], ["absent.json", CLASS], 2, "absent.json"),
    ([], [SUITE, "absent"], 2, "not a folder"),
    ([], [SUITE, CLASS, "--csv=all.csv"], 2, "grader report"),
    ([], [SUITE, CLASS, "-j4"], 2, "--cpus-per-task"),
    (["--sbatch", "--partition=absent"], [SUITE, CLASS], 3, "refused the array job"),
])
def test_a_mistake_queues_nothing(options, words, code, message):
    run = launch(*options, words=words)
    assert run.returncode == code and message in run.stderr
    assert not slurm("squeue", "--noheader", "--states=pending,running")
