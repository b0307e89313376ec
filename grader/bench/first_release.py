"""This build beside the first release, which is built from the repository's history."""

import subprocess
from functools import cache, partial
from pathlib import Path
from typing import Callable

import plain
from measure import BUILD, FIXTURES, GRADER, Command, interleaved, output_of, save, seconds_of, small_suite
from mixed_class import from_empty_cache, make_class, student_source
from per_case import judged_ms, program_suite

COMMIT = "2fc883d"
ROOT = Path(__file__).resolve().parents[2]


@cache
def first_release() -> Path:
    source = BUILD / "first-release"
    if not (source / "build/bin/grader").exists():
        source.mkdir(exist_ok=True)
        output_of(["git", "-C", ROOT, "archive", "-o", source / "source.tar", COMMIT])
        subprocess.run(["tar", "xf", "source.tar"], cwd=source, check=True)
        output_of(["make", "-C", source, "build", "BUILD=build", "CMAKE_FLAGS=-DBUILD_TESTING=OFF"])
    return source / "build/bin/grader"


def print_ratio(label: str, unit: str, work: Callable[..., float], rounds: int) -> None:
    figures = interleaved({"now": partial(work, grader=GRADER), "then": partial(work, grader=first_release())}, rounds)
    now, then = figures["now"], figures["then"]
    print(f"  {label:34}{now:6.2f} {then:6.2f} {unit:3}{then / now:6.2f}x", flush=True)


def report() -> None:
    boards = save("boards.json", make_class()[1])
    Path("one.cpp").write_text(student_source("cpp", 0))
    print(f"  {'':34}{'now':13}{COMMIT:15}faster by")
    print_ratio("the class, from an empty cache", "s", partial(from_empty_cache, boards, 2), 7)
    print_ratio("one file with bits/stdc++.h", "s", partial(from_empty_cache, boards, 2, "one.cpp"), 3)
    programs = {extension: plain.with_main(FIXTURES / f"right/bfs.{extension}", Path(extension))
                for extension in ("cpp", "js")}
    for label, suite_of, solution, count, rounds in [
        ("a case of a JavaScript program", program_suite, programs["js"], 200, 3),
        ("a case of a C++ program", program_suite, programs["cpp"], 1500, 7),
        ("a case of a C++ function", small_suite, FIXTURES / "right/bfs.cpp", 3000, 7),
    ]:
        for grader in GRADER, first_release():
            judged_ms(suite_of, solution, 1, grader=grader)  # Fills the cache.
        print_ratio(label, "ms", partial(judged_ms, suite_of, solution, count), rounds)


def make_package() -> None:
    """Forty cases, of which the last ten are too large for the slow submissions."""
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n",
        "input_validators/range.py": "exit(42 if 0 <= int(input()) <= 10**12 else 43)",
        "submissions/accepted/formula.py": "n = int(input())\nprint(n * (n + 1) // 2)",
        "submissions/accepted/formula.cpp": "#include <cstdio>\nint main() { long n; "
                                            'scanf("%ld", &n); printf("%ld", n * (n + 1) / 2); }',
        "submissions/wrong_answer/overflows.py": "n = int(input())\nprint(n * (n + 1) // 2 % 2**31)",
        "submissions/time_limit_exceeded/adds.py": "print(sum(range(int(input()) + 1)))",
    }
    for index in range(40):
        n = index if index < 30 else 10**9 + index
        files.update({f"data/secret/{index:02}.in": f"{n}\n", f"data/secret/{index:02}.ans": f"{n * (n + 1) // 2}\n"})
    for name, text in files.items():
        Path("package", name).parent.mkdir(parents=True, exist_ok=True)
        Path("package", name).write_text(text)


def report_verify() -> None:
    def verify(grader: Path) -> float:
        words: Command = ["--fail-fast"] if grader == GRADER else []
        return seconds_of([grader, "verify", "package", "-j2", "-q", *words])

    make_package()
    print(f"  {'':34}{'--fail-fast':13}{COMMIT:15}faster by")
    print_ratio("verifying a package", "s", verify, 3)
