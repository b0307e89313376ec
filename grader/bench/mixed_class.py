"""A class in three languages from an empty cache, and what a second worker gains."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable

import plain
from measure import (
    FIXTURES, GRADER, Cases, Command, generated_cases, interleaved, output_of, save, seconds_of,
)

EACH = 20

# What the half of the C++ files without bits/stdc++.h open with.
HEADERS = [
    "string vector queue", "string vector queue algorithm", "iostream string vector queue", "queue vector string",
    "string vector queue cstring", "string vector queue iostream climits", "vector string queue tuple",
    "string vector algorithm queue iostream", "string vector queue utility", "string vector queue map",
]


def student_source(extension: str, index: int) -> str:
    """No two have the same text or the same compiled code."""
    source = (FIXTURES / f"right/bfs.{extension}").read_text().replace("todo", f"todo{index}")
    if extension == "py":
        return source
    if extension == "java":
        return source.replace("10000]", f"{10000 + index}]")
    headers = HEADERS[index // 2].split() if index % 2 else ["bits/stdc++.h"]
    body = source[source.index("using"):].replace("seen(rows * cols)", f"seen(rows * cols + {index})")
    return "".join(f"#include <{header}>\n" for header in headers) + body


def make_class() -> tuple[list[Path], Cases]:
    Path("class").mkdir(exist_ok=True)
    files: list[Path] = []
    for index in range(EACH):
        for extension in "cpp", "java", "py":
            files.append(Path(f"class/{len(files):02}.{extension}"))
            files[-1].write_text(student_source(extension, index))
    return files, generated_cases("--count=200", "--rows=10", "--cols=10")


def from_empty_cache(suite: Path, jobs: int) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return seconds_of([GRADER, "run", suite, "class", f"-j{jobs}", "-q", "--cache", cache])


def by_hand(files: list[Path], cases: Cases) -> float:
    listed = plain.cases_file("class-cases", cases)

    def build_and_run(file: Path) -> None:
        output_of([*plain.BASELINE, listed, *plain.build(file, Path("by-hand", file.stem))])

    started = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(build_and_run, files))
    return time.perf_counter() - started


def report() -> None:
    files, cases = make_class()
    ours = partial(from_empty_cache, save("boards.json", cases), 2)
    # The baseline takes minutes, so each round gives it a quarter of the class.
    quarters = iter(files[start:start + len(files) // 4] for start in range(0, len(files), len(files) // 4))
    seconds = interleaved({"grader": ours, "quarter": lambda: by_hand(next(quarters), cases)}, rounds=4)
    total = sum(seconds["quarter"].samples)
    print(f"A class of {len(files)} files on {len(cases)} boards, from an empty cache, on two cores, in seconds")
    judged = seconds["grader"]
    print(f"  grader {judged:.1f}  compiled and run by hand {total:.0f}  {total / judged.median:6.2f}x")


def on_one_core(work: Callable[[int], float]) -> float:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        return work(1)
    finally:
        os.sched_setaffinity(0, cores)


def report_second_worker(label: str, work: Callable[[int], float], rounds: int) -> None:
    seconds = interleaved({"two": lambda: work(2), "one": lambda: work(1), "pinned": lambda: on_one_core(work)}, rounds)
    print(f"  {label}: -j2 takes {seconds['two']:.2f}")
    for name, key in ("-j1", "one"), ("-j1 on one core", "pinned"):
        print(f"    {name:18}{seconds[key]:6.2f} {seconds[key] / seconds['two']:6.2f}x")


def report_jobs() -> None:
    boards = save("boards.json", make_class()[1])
    many = save("many.json", generated_cases("--count=10000", "--rows=10", "--cols=10", "--kind=random"))
    print("What a second worker gains, in seconds. With a core to spare, -j1 uses some of it too")
    one_solution: Command = [GRADER, "run", many, "reference", "-q"]
    report_second_worker("one solution, 10,000 boards", lambda jobs: seconds_of([*one_solution, f"-j{jobs}"]), 3)
    report_second_worker("the class", partial(from_empty_cache, boards), 2)
