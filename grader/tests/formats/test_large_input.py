"""Suites that are large, or hold something that is."""

import json
import os
import time

import pytest
from harness import (BUILD, TINY, function_suite, grader, judge, only, process_file, start, stdio_suite, why,
                     write)

MIB = 1 << 20
FILE_BYTES = 4 * MIB
unsanitized = pytest.mark.skipif(
    "GRADER_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(), reason="ASan has an allocator of its own")


def compact(path, suite):
    return write(path, json.dumps(suite, separators=(",", ":")))


def peak_bytes(*words):
    """Of grader alone: what the kernel gives a waiting parent includes the solutions."""
    process = start(*words)
    peak = 0
    while process.poll() is None:
        for line in process_file(process.pid, "status").splitlines():
            if line.startswith("VmHWM"):
                peak = int(line.split()[1]) * 1024
        time.sleep(0.002)
    assert process.returncode == 0, process.communicate()
    process.communicate()
    return peak


def filled(item):
    return [item] * (FILE_BYTES // (len(json.dumps(item, separators=(",", ":"))) + 1))


SHAPES = {
    "digits": lambda: function_suite({"a": "int[]"}, "int", [(filled(7), 1)]),
    "digits-as-doubles": lambda: function_suite({"a": "double[]"}, "int", [(filled(7), 1)]),
    "nested": lambda: function_suite({"a": "int[][][]"}, "int", [(filled([[7], []]), 1)]),
    "strings": lambda: function_suite({"a": "string[]"}, "int", [(filled("x"), 1)]),
    "answer": lambda: function_suite({"a": "int"}, "int[]", [(1, filled(7))]),
    "many-cases": lambda: function_suite({"a": "int[]"}, "int", [([7] * 40, 1)] * (FILE_BYTES // 110)),
    "one-string": lambda: stdio_suite([("7 " * (FILE_BYTES // 2), "1")]),
}


@unsanitized
@pytest.mark.parametrize("shape", SHAPES)
def test_loading_takes_under_ten_times_the_files_size(shape):
    idle = peak_bytes("check", write("small.json", [TINY] * 200))
    suite = compact("s.json", SHAPES[shape]())
    assert 0 < peak_bytes("check", suite) - idle < 10 * os.path.getsize(suite)


@unsanitized
def test_judging_integers_takes_under_ten_times_the_files_size():
    write("a.py", "def solution(a): return len(a)")
    idle = peak_bytes("run", write("small.json", function_suite({"a": "int[]"}, "int", [([7], 1)])), "a.py")
    numbers = filled(777)
    suite = compact("s.json", function_suite({"a": "int[]"}, "int", [(numbers, len(numbers))]))
    assert 0 < peak_bytes("run", suite, "a.py", "--time-limit=60000") - idle < 10 * os.path.getsize(suite)


def with_address_space(mib, *words):
    return grader(*words, before=["bash", "-c", f'ulimit -v {mib * 1024}; exec "$@"', "-"])


@unsanitized
@pytest.mark.parametrize("command, content", [
    ("check", lambda: stdio_suite([("7" * 30 * MIB, "1")])),
    # The JSON library allocates while it destroys such a tree.
    ("report", lambda: {"format": 1, "solutions": [0] * 3 * MIB}),
])
def test_running_out_of_memory_is_exit_3(command, content):
    compact("big.json", content())
    least = next(mib for mib in range(16, 200, 4) if with_address_space(mib, "--version").returncode == 0)
    for mib in least + 4, least + 24, least + 44:
        run = with_address_space(mib, command, "big.json", *(["--csv=-"] if command == "report" else []))
        assert run.returncode == 3 and "out of memory" in run.stderr, run.stderr


LONG_LINE = "x" * (17 * MIB)
LARGE_ANSWERS = {
    "program": (lambda **more: stdio_suite([("", LONG_LINE)], **more), f"print('x' * {len(LONG_LINE)})", 36, 17),
    # A long counts nine bytes, however long its text.
    "function": (lambda **more: function_suite({"n": "int"}, "long[]", [(2_000_000, [2**31] * 2_000_000)], **more),
                 "def solution(n): return [2**31] * n", 36, 18),
}


@pytest.mark.parametrize("kind", LARGE_ANSWERS)
def test_an_unstated_output_limit_fits_the_answers_and_a_stated_one_is_obeyed(kind):
    suite, source, fitted, needed = LARGE_ANSWERS[kind]
    write("a.py", source)
    results = judge(compact("s.json", suite()), "a.py", "--time-limit=60000")
    assert only(results)["verdict"] == "AC", why(only(results))
    assert results["suite"]["limits"]["output_mb"] == fitted and "output_mb" not in results["run"].stderr

    results = judge(compact("s.json", suite(limits={"output_mb": 16})), "a.py", "--time-limit=60000")
    assert only(results)["verdict"] == "OLE"
    assert f'limits.output_mb is 16, but the answer of case "1" needs {needed}' in results["run"].stderr


def test_answer_makes_room_for_new_answers_unless_the_limit_is_stated():
    write("a.py", f"print('x' * {len(LONG_LINE)})")
    write("in/a.json", stdio_suite([("", "stale")], limits={"time_ms": 60000}))
    write("in/b.json", stdio_suite([("", LONG_LINE[:9 * MIB])], limits={"time_ms": 60000}))
    assert grader("answer", "in", "a.py", "--out=out.json").returncode == 0
    assert "output_mb" not in json.load(open("out.json"))["limits"]
    assert only(judge("out.json", "a.py"))["verdict"] == "AC"

    write("stated.json", stdio_suite([("", "stale")], limits={"output_mb": 2}))
    run = grader("answer", "stated.json", "a.py", "--out=out.json")
    assert run.returncode == 1 and "limit of 2 MiB" in run.stdout
