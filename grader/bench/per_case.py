"""The cost of one more small case, beside a bare fork, a plain process and bubblewrap."""

import json
import subprocess
from functools import partial
from pathlib import Path
from typing import Callable

import plain
from measure import (
    FIXTURES, GRADER, SMALL_CASE, WITHOUT_LANDLOCK, Command, interleaved, output_of, save, seconds_of, small_suite,
)

ROUNDS = 7

# The extension, and the cases for the judge and for plain processes.
LANGUAGES = {
    "C++": ("cpp", 3000, 600),
    "Python": ("py", 1000, 40),
    "JavaScript": ("js", 1500, 25),
    "Java": ("java", 2000, 20),
}


def program_suite(count: int) -> Path:
    cases = [{"input": given, "expected": wanted} for given, wanted in plain.as_text([SMALL_CASE] * count)]
    return save(f"program-{count}.json", {"io": "stdio", "cases": cases})


def judged_ms(suite_of: Callable[[int], Path], solution: Path, count: int, host: Command = ()) -> float:
    """The difference between two runs leaves out compiling and start-up."""
    many, few = (seconds_of([*host, GRADER, "run", suite_of(cases), solution, "-j1", "-q"])
                 for cases in (count + 10, 10))
    return 1000 * (many - few) / count


def plain_ms(count: int, program: Command) -> float:
    return 1000 * seconds_of([*plain.BASELINE, plain.cases_file("cases", [SMALL_CASE] * count), *program]) / count


def report() -> None:
    forks = 3000
    contenders: dict[str, Callable[[], float]] = {"fork": lambda: 1000 * seconds_of([*plain.BASELINE, forks]) / forks}
    for name, (extension, judged, started) in LANGUAGES.items():
        solution = FIXTURES / f"right/bfs.{extension}"
        program = plain.build(solution, Path(extension))
        contenders[name] = partial(judged_ms, small_suite, solution, judged)
        contenders[f"plain {name}"] = partial(plain_ms, started, program)
        if extension == "cpp":
            contenders["program"] = partial(judged_ms, program_suite, Path("cpp/Plain.cpp"), 1500)
            contenders["bubblewrap"] = partial(plain_ms, 200, plain.in_bubblewrap(program))
    try:
        plain_ms(1, plain.in_bubblewrap([Path("cpp/Plain").resolve()]))
    except subprocess.CalledProcessError:
        print("bubblewrap does not run here, for lack of the package or of user namespaces")
        del contenders["bubblewrap"]
    interleaved(contenders, 1)  # Fills the caches.
    ms = interleaved(contenders, ROUNDS)

    print(f"One more small case, in ms (-j1, sandbox on, {ROUNDS} rounds)")
    print(f"  {'':24}{'grader':15}{'baseline':16}faster by")
    rows = [(name, name, f"plain {name}") for name in LANGUAGES]
    rows += [("C++, bubblewrap", "C++", "bubblewrap"), ("a whole C++ program", "program", "plain C++")]
    for label, ours, theirs in rows:
        if theirs in ms:
            print(f"  {label:22}{ms[ours]:6.2f} {ms[theirs]:8.2f}   {ms[theirs] / ms[ours]:6.2f}x")
    print(f"  {'a bare fork':22}{ms['fork']:6.2f}   a C++ case is {ms['C++'] / ms['fork']:.1f} of these")


def report_broker() -> None:
    plain.build(FIXTURES / "right/bfs.cpp", Path("cpp"))
    work = {name: partial(judged_ms, small_suite, FIXTURES / f"right/bfs.{extension}", judged)
            for name, (extension, judged, *_) in LANGUAGES.items()}
    work["a whole C++ program"] = partial(judged_ms, program_suite, Path("cpp/Plain.cpp"), 1500)
    contenders: dict[str, Callable[[], float]] = {}
    hosts: dict[str, Command] = {"landlock": (), "broker": WITHOUT_LANDLOCK}
    for guard, host in hosts.items():
        output_of([*host, GRADER, "run", small_suite(1), "-q", "--json=results.json"])
        if guard not in json.loads(Path("results.json").read_text())["environment"]["sandbox"]:
            print(f"The broker cannot be compared with Landlock here, for lack of {guard}")
            return
    for name, measure in work.items():
        contenders.update({f"{name}, {guard}": partial(measure, host) for guard, host in hosts.items()})
    interleaved(contenders, 1)  # Fills the caches.
    ms = interleaved(contenders, ROUNDS)

    print(f"One more small case under each guard of files, in ms (-j1, {ROUNDS} rounds)")
    print(f"  {'':24}{'broker':15}{'Landlock':16}slower by")
    for name in work:
        broker, landlock = ms[f"{name}, broker"], ms[f"{name}, landlock"]
        print(f"  {name:22}{broker:6.2f} {landlock:8.2f}   {broker / landlock:6.2f}x")
