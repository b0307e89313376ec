"""What the JVM costs for one more case that exits, one more checked case, and one more solution."""

import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Callable

import plain
from contest import one_more_case
from measure import GRADER, Command, interleaved, output_of, save, seconds_of

ROUNDS, CASES, SOLUTIONS, PLAIN_RUNS = 5, 200, 20, 5
ADDING = """var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
    String[] terms = in.readLine().split(" ");
    System.out.println(Integer.parseInt(terms[0]) + Integer.parseInt(terms[1]));"""
# Like many checkers, it leaves its files open.
CHECKING = """var answer = new java.io.BufferedReader(new java.io.FileReader(words[1]));
    try (var output = new java.io.BufferedReader(new java.io.InputStreamReader(System.in))) {
        java.nio.file.Files.writeString(java.nio.file.Path.of(words[2], "judgemessage.txt"), "compared");
        System.exit(answer.readLine().equals(output.readLine()) ? 42 : 43);
    }"""
ENDINGS = {
    "System.exit(0)": ("System.exit(0);", 0),
    "System.exit(3) within try and finally": ("try { System.exit(3); } finally { in.close(); }", 3),
    "Runtime.halt(0) in a second thread": (
        "Thread last = new Thread() { public void run() { Runtime.getRuntime().halt(0); } };"
        "last.start(); last.join();", 0),
}


def program(folder: str, body: str) -> Path:
    source = Path(folder, "Main.java")
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(f"public class Main {{ public static void main(String[] words) throws Exception {{ {body} }} }}")
    return source


def plain_process(source: Path, given: str, code: int, *words: str) -> Callable[[], float]:
    output_of(["javac", "-d", "plain" / source.parent, source])
    command: Command = [*plain.runtime("java"), "-cp", "plain" / source.parent, "Main", *words]

    def seconds() -> float:
        started = time.perf_counter()
        for _ in range(PLAIN_RUNS):
            if subprocess.run(list(map(str, command)), input=given, text=True, capture_output=True).returncode != code:
                raise RuntimeError(f"{source} failed")
        return (time.perf_counter() - started) / PLAIN_RUNS

    return seconds


def adding_suite(count: int, code: int = 0, **settings: object) -> Path:
    case = {"input": "1 2\n", "expected": "3\n", "expected_exit": code}
    suite: dict[str, object] = {"io": "stdio", "cases": [case] * count}
    return save(f"adding-{count}.json", suite | settings)


def report_row(label: str, judged: Callable[[], float], alone: Callable[[], float]) -> None:
    judged()  # Fills the cache.
    ms = interleaved({"grader": lambda: 1000 * judged(), "plain": lambda: 1000 * alone()}, ROUNDS)
    print(f"  {label:40}{ms['grader']:5.1f}  plain java {ms['plain']:.0f}  "
          f"{ms['grader'] / ms['plain']:.2f} times its cost")


def report_exit() -> None:
    print(f"One more case of a Java program that exits, in ms (-j1, {ROUNDS} rounds)")
    for index, (label, (ending, code)) in enumerate(ENDINGS.items()):
        source = program(f"exits-{index}", ADDING + ending)
        report_row(label, partial(one_more_case, partial(adding_suite, code=code), CASES, str(source)),
                   plain_process(source, "1 2\n", code))


def report_checker() -> None:
    source = program("checker", CHECKING)
    Path("three.c").write_text('#include <stdio.h>\nint main(void) { puts("3"); }')
    Path("answer").write_text("3\n")
    suite_of = partial(adding_suite, checker={"path": str(source), "protocol": "icpc"})
    print(f"One more case with a Java checker, in ms (-j1, {ROUNDS} rounds)")
    report_row("a solution in C, and the checker", partial(one_more_case, suite_of, CASES, "three.c"),
               plain_process(source, "3\n", 42, "answer", "answer", "."))


def report_solutions() -> None:
    sources = [program(f"students/{index}", f"{ADDING} int own = {index};") for index in range(SOLUTIONS + 1)]
    run: Command = [GRADER, "run", adding_suite(1), "-j1", "-q"]

    def one_more_solution() -> float:
        return (seconds_of([*run, *sources]) - seconds_of([*run, sources[0]])) / SOLUTIONS

    print(f"One more Java solution, already compiled, on one case, in ms (-j1, {ROUNDS} rounds)")
    report_row("a whole program", one_more_solution, plain_process(sources[0], "1 2\n", 0))
