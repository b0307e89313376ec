"""Whatever the machine does, a right solution gets AC or JE and nothing else."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from harness import (
    FIXTURES, GRADER, SUM, TINY, descendants, grader, is_alive, judge, name_of, only, start, stdio_suite, wait_for,
    write,
)

RIGHT = [FIXTURES / f"right/bfs.{extension}" for extension in ("c", "java", "py", "js")]
CHECKER = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('0.5')\nexit(42)"


def assert_blames_nobody(code, output):
    """Returns whether the fault showed."""
    solutions = json.loads(output)["solutions"] if output else []
    assert {part["verdict"] for one in solutions for part in [one, *one["cases"]]} <= {"AC", "JE"}, output
    assert code in (0, 3) and (solutions or code == 3)
    return code == 3


def checked_suite(count):
    checker = {"path": write("check.py", CHECKER).name, "protocol": "icpc"}
    return write("programs.json", stdio_suite([("1 2", "3")] * count, checker=checker))


def kill_if_below(process, pid):
    """Through a pidfd, because these processes end quickly and their ids may be given out again."""
    try:
        pidfd = os.pidfd_open(pid)
    except OSError:
        return False
    try:
        # A child of grader's own name may be LeakSanitizer's tracer, for which it would wait for ever.
        if name_of(pid) == "grader" or pid not in descendants(process.pid):
            return False
        signal.pidfd_send_signal(pidfd, signal.SIGKILL)
        return True
    except ProcessLookupError:
        return False
    finally:
        os.close(pidfd)


def run_with_kills(words, is_under_way, choose):
    """Returns whether a kill showed."""
    out = Path(tempfile.mkdtemp(dir="."), "out")
    process = start("run", *words, "-j4", "-q", f"--json={out}", "--cache=cache")

    def all_have_begun():
        try:
            return Path(f"{out}.journal").read_text().count("restart") >= len(words) - 1
        except FileNotFoundError:
            return process.poll() is not None

    if is_under_way:
        wait_for(all_have_begun)
    killed = set()
    deadline = time.monotonic() + 120
    while process.poll() is None and len(killed) < 25 and time.monotonic() < deadline:
        below = sorted(descendants(process.pid))
        if below and kill_if_below(process, pid := choose(below)):
            killed.add(pid)
        try:
            process.wait(timeout=choose([0.01, 0.03, 0.2]))
        except subprocess.TimeoutExpired:
            pass
    process.communicate(timeout=120)
    wait_for(lambda: not any(map(is_alive, killed)))
    return assert_blames_nobody(process.returncode, out.read_text() if out.exists() else "")


@pytest.mark.parametrize("is_under_way", [False, True])
@pytest.mark.parametrize("is_program", [False, True])
def test_processes_killed_at_random(is_program, is_under_way):
    words = [checked_suite(500), write("sum.py", SUM)] if is_program else [write("s.json", [TINY] * 1000), *RIGHT]
    choose = random.Random(1).choice
    # An idle process that is killed is replaced, so a quick run may end with no kill that shows.
    assert any(run_with_kills(words, is_under_way, choose) for _ in range(20))


@pytest.mark.skipif(b"__ubsan_handle" in Path(GRADER).read_bytes(),
                    reason="UBSan probes each vptr through a pipe, and calls it invalid if it cannot open one")
@pytest.mark.parametrize("is_program", [False, True])
def test_no_descriptors_left(is_program):
    if is_program:
        words = [checked_suite(2), write("sum.py", SUM)]
    else:
        write("class/kim/solution.py", "from helper import solution")
        write("class/kim/helper.py", "def solution(board): return 1")
        words = [write("s.json", [TINY] * 2), "class", "--entry=solution.*"]
    outcomes = set()
    # Inherited descriptors use up all but a few.
    for spare in [*range(6, 24), 40, 90]:
        def exhaust(spare=spare):
            resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
            for fd in range(3 + spare, 128):
                os.dup2(0, fd)
        run = grader("run", *words, "--json=-", "-j1", preexec_fn=exhaust, close_fds=False)
        outcomes.add(assert_blames_nobody(run.returncode, run.stdout))
    assert outcomes == {True, False}


def on_small_disk(size, script):
    Path("disk").mkdir(exist_ok=True)
    command = ["unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o {size} none disk && {script} exec "$@"', "-"]
    if subprocess.run([*command, "true"], capture_output=True).returncode != 0:
        pytest.skip("this machine gives no private mounts")
    return command


@pytest.mark.parametrize("is_program", [False, True])
def test_a_full_temporary_folder(is_program):
    words = [checked_suite(1), write("sum.py", SUM)] if is_program else [write("s.json", [TINY]), RIGHT[0]]
    outcomes = set()
    for size in "size=4k", "size=8k", "size=16k", "size=24k", "nr_inodes=3", "nr_inodes=5", "nr_inodes=6", "size=9m":
        shutil.rmtree("cache", ignore_errors=True)
        run = grader("run", *words, "--json=-", "--cache=cache", before=on_small_disk(size, "TMPDIR=$PWD/disk"))
        outcomes.add(assert_blames_nobody(run.returncode, run.stdout))
        assert not is_program or only(json.loads(run.stdout))["score"] in (None, 0.5)
    assert outcomes == {True, False}


@pytest.mark.parametrize("options", ["size=4k", "ro"])
def test_a_full_or_read_only_cache_only_warns(options):
    run = grader("run", write("s.json", [TINY]), RIGHT[0], "--cache=disk", before=on_small_disk(options, ""))
    assert run.returncode == 0 and run.stderr.count("without a cache") == 1


def test_every_kind_of_damage_to_the_cache_is_repaired():
    words = write("s.json", [TINY]), RIGHT[0], "--cache=cache"
    for damage in (
        lambda entry: entry.write_bytes(entry.read_bytes()[:-40]),
        lambda entry: entry.write_bytes(entry.read_bytes().replace(b"\x01", b"\x02")),
        lambda entry: entry.write_bytes(b""),
        lambda entry: (entry.unlink(), os.mkfifo(entry)),
        lambda entry: (entry.unlink(), entry.mkdir()),
    ):
        assert only(judge(*words))["verdict"] == "AC"
        (entry,) = Path("cache").iterdir()
        damage(entry)
    assert only(judge(*words))["verdict"] == "AC"


def test_an_inherited_limit_on_file_size_is_not_the_programs_fault():
    suite = write("s.json", stdio_suite([("", "x" * 9000)]))
    run = grader("run", suite, write("a.py", "print('x' * 9000)"), before=["bash", "-c", 'ulimit -f 8; "$@"', "-"])
    assert run.returncode == 3 and "ulimit -Hf" in run.stdout


def test_an_ignored_sigchld_is_not_inherited():
    command = [GRADER, "run", write("s.json", [TINY]), RIGHT[2]]
    ignore = lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # noqa: E731
    assert subprocess.run(command, preexec_fn=ignore, timeout=50, capture_output=True).returncode == 0
