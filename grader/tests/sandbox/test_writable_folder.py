"""What a program that may write can and cannot do. Each probe aims at the test's own files, and is bounded."""

import os
from pathlib import Path

from harness import case_verdicts, judge, only, why, write

ACTOR = """
import os, sys, time
try:
    exec(sys.argv[1])
except OSError:
    print("refused")
else:
    print("done")
"""


def outcomes(host, acts, expected="done", **settings):
    cases = [{"args": [act], "expected": expected} for act in acts]
    write("s.json", {"io": "stdio", "writable": True, "cases": cases, **settings})
    os.makedirs("temporary", exist_ok=True)
    environment = {**os.environ, "TMPDIR": os.path.abspath("temporary")}
    solution = only(judge("s.json", write("actor.py", ACTOR), "-j1", "--time-limit=20000", before=host,
                          env=environment))
    assert os.listdir("temporary") == []
    return solution


def test_ordinary_work_with_files_succeeds(host):
    solution = outcomes(host, [
        "os.makedirs('a/b'); open('a/b/c', 'w').write('1'); assert os.listdir('a') == ['b']",
        "open('a', 'w').close(); os.rename('a', 'b'); os.remove('b')",
        "os.mkdir('a'); os.rmdir('a')",
        "import shutil; open('a', 'w').write('1'); shutil.copy2('a', 'b')",
        "f = open('a', 'w'); f.write('12'); f.flush(); os.fsync(f); f.truncate(1)",
        "import tempfile; tempfile.TemporaryFile().write(b'1')",
        "import fcntl; fcntl.flock(open('a', 'w'), fcntl.LOCK_EX)",
        "import sqlite3; d = sqlite3.connect('a.db'); d.execute('create table t (n)'); d.commit()",
    ])
    assert set(case_verdicts(solution)) == {"AC"}, solution["cases"]


def test_each_case_gets_a_fresh_folder(host):
    act = "assert not os.path.exists('a'); os.makedirs('a/b'); open('a/b/c', 'w'); os.chmod('a', 0)"
    assert case_verdicts(outcomes(host, [act] * 3)) == ["AC"] * 3


def test_nothing_outside_is_reached(host):
    old = str(write("outside/old", "kept").resolve())
    new = old + "2"
    before = os.stat(old)
    acts = [
        f"open({old!r}).read()", f"open({old!r}, 'a')", f"open({new!r}, 'w')", f"os.remove({old!r})",
        f"os.symlink({old!r}, 'a')", f"os.link({old!r}, 'a')", f"os.rename({old!r}, 'a')",
        f"open('a', 'w'); os.rename('a', {new!r})", f"os.mkdir({new!r})", f"os.truncate({old!r}, 0)",
        f"open(os.path.relpath({new!r}), 'w')", "open('../a', 'w')", "os.listdir('../..')", "os.mkfifo('a')",
        "os.rename(os.getcwd(), os.getcwd() + '2')", "os.rmdir(os.getcwd())",
    ]
    found = case_verdicts(outcomes(host, acts, "refused"))
    assert [act for act, verdict in zip(acts, found) if verdict != "AC"] == []
    outcomes(host, [f"os.chmod({old!r}, 0)", f"os.utime({old!r}, (1, 1))"])
    after = os.stat(old)
    assert (after.st_mode, after.st_ctime_ns, Path(old).read_text()) == (before.st_mode, before.st_ctime_ns, "kept")
    assert os.listdir("outside") == ["old"]


def test_bytes_and_files_are_bounded(host):
    half = "b'x' * 600_000"
    solution = outcomes(host, [
        f"open('a', 'wb').write({half})",
        f"open('a', 'wb').write({half} * 4)",
        f"for n in range(8): open(str(n), 'wb').write({half})",
        "for n in range(3000): open(str(n), 'w')",
        "for n in range(3000): os.mkdir(str(n))",
        "fs = [open(str(n), 'wb', 0) for n in range(8)]\n"
        f"for f in fs: os.remove(f.name); f.write({half})\ntime.sleep(15)",
    ], limits={"disk_mb": 1})
    assert case_verdicts(solution) == ["AC"] + ["OLE"] * 5, why(solution)
    assert "1 MiB" in why(solution)


def test_a_deep_folder_is_removed(host):
    assert outcomes(host, ["for _ in range(900): os.mkdir('d'); os.chdir('d')"])["verdict"] in ("AC", "OLE")
