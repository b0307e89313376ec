"""Real contests' data: a long dialogue, and cases of ten megabytes."""

import os
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Callable

from measure import GRADER, interleaved, output_of, results_of, save, seconds_of
from mixed_class import on_one_core

ROUNDS, TURNS, NUMBERS, CASES = 7, 100_000, 1_000_000, 10
SOURCES = {
    "ask": f'for (int n = 0; n < {TURNS}; ++n) printf("%d\\n", n), fflush(stdout), scanf("%s", word);',
    "tell": f'for (int n = 0; n < {TURNS}; ++n) scanf("%s", word), puts(word), fflush(stdout); return 42;',
    "copy": 'while (scanf("%s", word) == 1) puts(word);',
}


def build(name: str) -> Path:
    Path(f"{name}.c").write_text(f"#include <stdio.h>\nint main(void) {{ char word[64]; {SOURCES[name]} }}")
    output_of(["gcc", "-O2", "-static", "-w", f"{name}.c", "-o", name])
    return Path(name).resolve()


def over_two_pipes(solution: Path, interactor: Path) -> float:
    questions, replies = os.pipe(), os.pipe()
    started = time.perf_counter()
    programs = [subprocess.Popen([solution], stdin=replies[0], stdout=questions[1]),
                subprocess.Popen([interactor], stdin=questions[0], stdout=replies[1])]
    if [program.wait() for program in programs] != [0, 42]:
        raise RuntimeError("the dialogue failed")
    for end in *questions, *replies:
        os.close(end)
    return time.perf_counter() - started


def one_more_case(suite_of: Callable[[int], Path], count: int, *words: str) -> float:
    many, few = (seconds_of([GRADER, "run", suite_of(cases), *words, "-j1", "-q"]) for cases in (count + 1, 1))
    return (many - few) / count


def dialogue_suite(count: int) -> Path:
    checker = {"path": "tell.c", "protocol": "icpc", "interactive": True}
    return save(f"dialogue-{count}.json", {"io": "stdio", "checker": checker, "cases": [{"input": ""}] * count})


def report_dialogue() -> None:
    programs = build("ask"), build("tell")
    cpu_ms = results_of(dialogue_suite(1), "ask.c")["solutions"][0]["cases"][0]["time_ms"]
    seconds = interleaved({"grader": partial(one_more_case, dialogue_suite, 1, "ask.c"),
                           "pipes": lambda: on_one_core(lambda _: over_two_pipes(*programs))}, ROUNDS)
    print(f"A dialogue of {TURNS} round trips, in seconds (-j1, {ROUNDS} rounds)")
    print(f"  grader {seconds['grader']:.2f}  two pipes on one core {seconds['pipes']:.2f}  "
          f"{seconds['grader'] / seconds['pipes']:.2f} times its cost; the solution is charged {cpu_ms:.0f} ms")


def folder_of(name: str, answer: str, is_dmoj: bool, count: int) -> Path:
    """Each case has files of its own, as in a real problem."""
    folder = Path(f"{name}-{count}")
    if not folder.exists():
        folder.mkdir()
        for index in range(count):
            (folder / f"{index}.in").write_bytes(Path("numbers").read_bytes())
            (folder / f"{index}.out").write_text(answer)
        if is_dmoj:
            cases = "".join(f"- {{in: {index}.in, out: {index}.out}}\n" for index in range(count))
            (folder / "init.yml").write_text("test_cases:\n" + cases)
    return folder


def file_to_file(program: Path) -> float:
    """It prints into memory, since a disk would flatter grader."""
    with open("numbers") as given, open(os.memfd_create("printed"), "w") as printed:
        started = time.perf_counter()
        subprocess.run([program], stdin=given, stdout=printed, check=True)
        return time.perf_counter() - started


def report_large_cases() -> None:
    numbers = [str(100_000_000 + index * 7919 % 899_999_963) for index in range(NUMBERS)]
    Path("numbers").write_text("\n".join(numbers) + "\n")
    rows: dict[str, tuple[str, list[str]]] = {
        "the same bytes": ("\n", []),
        "spaces for line breaks": (" ", []),
        "a space at each line's end": (" \n", []),
        "that, with --compare lines": (" \n", ["--compare=lines"]),
        "that, as a DMOJ problem": (" \n", []),
        "every number spelt otherwise": (".0\n", ["--flags=float_absolute_tolerance 1e-6"]),
        "every number slightly off": (".0000005\n", ["--flags=float_absolute_tolerance 1e-6"]),
    }
    program = build("copy")
    print(f"One more case of 10 MB in and out, in ms (-j1, {ROUNDS} rounds)")
    for index, (label, (ending, words)) in enumerate(rows.items()):
        suite_of = partial(folder_of, f"large-{index}", ending.join(numbers) + ending, "DMOJ" in label)
        judged = partial(one_more_case, suite_of, CASES, "copy.c", *words)
        judged()  # Writes the files.
        os.sync()
        judged()  # The cache now has the program and the files' digests.
        ms = interleaved({"grader": lambda: 1000 * judged(),
                          "alone": lambda: 1000 * sum(file_to_file(program) for _ in range(CASES)) / CASES}, ROUNDS)
        print(f"  {label:30}{ms['grader']:.0f}  alone {ms['alone']:.0f}  "
              f"{ms['grader'] / ms['alone']:.2f} times its cost")
