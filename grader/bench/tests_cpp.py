"""What a class costs on GoogleTest, beside a shell loop that compiles and runs the tests for each student."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

from measure import GRADER, interleaved, save, seconds_of

STUDENTS = int(os.environ.get("BENCH_STUDENTS", "30"))
TESTS, ROUNDS = 20, int(os.environ.get("BENCH_ROUNDS", "3"))
HEADER = "#pragma once\n#include <vector>\nint total(const std::vector<int>& all);\n"
SOURCE = ('#include "total.hpp"\nint total(const std::vector<int>& all) {{\n'
          "    int sum{mark} = 0;\n    for (int one : all) sum{mark} += one;\n    return sum{mark};\n}}\n")
ONE_STUDENT = ("g++ -std=gnu++20 -I. -I$0 total_test.cpp $0/total.cpp -lgtest_main -lgtest -pthread -o $0.out "
               "&& $0.out >/dev/null")


def make_class(owns_header: bool) -> None:
    """Where the header is each student's own, the tests must be compiled for each."""
    for folder in ("tested", "reference"):
        shutil.rmtree(folder, ignore_errors=True)
    Path("total.hpp").unlink(missing_ok=True)
    tests = (f"TEST(Total, Case{n}) {{ EXPECT_EQ(total({{{n}, 7}}), {n + 7}); }}\n" for n in range(TESTS))
    Path("total_test.cpp").write_text('#include <gtest/gtest.h>\n#include "total.hpp"\n' + "".join(tests))
    for mark, folder in enumerate(["reference", *(f"tested/student-{n}" for n in range(STUDENTS))]):
        Path(folder).mkdir(parents=True)
        Path(folder, "total.cpp").write_text(SOURCE.format(mark=mark))
        if owns_header:
            Path(folder, "total.hpp").write_text(f"{HEADER}int helper{mark}();\n")
    if not owns_header:
        Path("total.hpp").write_text(HEADER)
    save("googletest.json", {"provided": [] if owns_header else ["total.hpp"], "tests": {
        "framework": "googletest", "files": ["total_test.cpp"], "reference": "reference/"}})


def seconds_of_grader(jobs: int) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return seconds_of([GRADER, "run", "googletest.json", "tested", "--students", "-q", f"-j{jobs}",
                           f"--cache={cache}"])


def seconds_of_loop(jobs: int) -> float:
    seconds = seconds_of(["sh", "-c", f"ls -d tested/*/ | sed 's|/$||' | xargs -n1 -P{jobs} sh -c '{ONE_STUDENT}'"])
    for program in Path("tested").glob("*.out"):
        program.unlink()
    return seconds


def report() -> None:
    jobs = len(os.sched_getaffinity(0))
    print(f"{STUDENTS} students on {TESTS} GoogleTest tests at -j{jobs}, with an empty cache, in seconds "
          f"({ROUNDS} rounds)")
    for name, owns_header in {"the teacher's header": False, "each student's header": True}.items():
        make_class(owns_header)
        seconds = interleaved({"grader": partial(seconds_of_grader, jobs), "loop": partial(seconds_of_loop, jobs)},
                              ROUNDS)
        print(f"  {name:22} grader {seconds['grader']:5.1f}  a shell loop {seconds['loop']:5.1f}  "
              f"{seconds['grader'] / seconds['loop']:.2f} times its cost")
