"""What the languages cost: a small case, compiling many files, and a large input."""

import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Union

import plain
from measure import DEFINITIONS, GRADER, Command, Figure, interleaved, output_of, results_of, save, seconds_of
from per_case import ROUNDS, judged_ms

# A program that adds two numbers, and how people build it by hand.
EXECUTABLES: dict[str, tuple[str, Command]] = {
    "Go": ("go/sum.go", ["go", "build", "-o", "plain-Go"]),
    "Rust": ("rust/sum.rs", ["rustc", "-O", "-o", "plain-Rust"]),
    "Pascal": ("pascal/sum.pas", ["fpc", "-O2", "-v0", "-FU.", "-o./plain-Pascal"]),
}
KOTLIN_FILES = 20


def sum_suite(count: int) -> Path:
    return save(f"sum-{count}.json", {"io": "stdio", "cases": [{"input": "20 22\n", "expected": "42\n"}] * count})


def function_suite(count: int) -> Path:
    function = {"params": [{"name": "numbers", "type": "int[]"}], "returns": "int"}
    cases = [{"input": {"numbers": [20, 22]}, "expected": 42}] * count
    return save(f"function-{count}.json", {"function": function, "cases": cases})


def process_ms(count: int, *program: Union[str, int, Path]) -> float:
    Path("sums").write_text("".join(f"{text}\n\0" for text in ("20 22", "42")) * count)
    return 1000 * seconds_of([*plain.BASELINE, "sums", *program]) / count


def is_installed(tool: object) -> bool:
    if shutil.which(str(tool)) is None:
        print(f"{tool} is not on PATH, so its language is left out")
    return shutil.which(str(tool)) is not None


def report_cases() -> None:
    contenders: dict[str, Callable[[], float]] = {}
    rows = []
    for name, (file, command) in EXECUTABLES.items():
        if is_installed(command[0]):
            output_of([*command, DEFINITIONS / file])
            contenders[name] = partial(judged_ms, sum_suite, DEFINITIONS / file, 1000)
            contenders[f"a plain {name} process"] = partial(process_ms, 1000, Path(f"plain-{name}").resolve())
            rows.append((name, f"a plain {name} process"))
    for name, tool, folder, model, model_file in (
        ("TypeScript", "tsc", "typescript", "JavaScript", "javascript/solution.js"),
        ("Kotlin", "kotlinc", "kotlin", "Java", "java/solution.java"),
    ):
        if is_installed(tool):
            (own,) = (DEFINITIONS / folder).glob("[Ss]olution.*")
            contenders[name] = partial(judged_ms, function_suite, own, 2000)
            contenders[model] = partial(judged_ms, function_suite, DEFINITIONS / model_file, 2000)
            rows.append((name, model))
    interleaved(contenders, 1)  # Fills the caches.
    ms = interleaved(contenders, ROUNDS)
    print(f"One more small case, in ms (-j1, sandbox on, {ROUNDS} rounds)")
    for ours, theirs in rows:
        print(f"  {ours:12}{ms[ours]:6.2f} {ms[theirs]:8.2f} for {theirs:24}{ms[ours] / ms[theirs]:.2f} times its cost")


def report_numpy() -> None:
    program = Path("numpy_sum.py")
    program.write_text("import numpy\nprint(numpy.array(input().split(), int).sum())")
    ms = interleaved({"grader": partial(judged_ms, sum_suite, program, 200),
                      "plain": partial(process_ms, 5, *plain.runtime("py"), program)}, ROUNDS)
    print(f"One more case of Python that imports numpy, in ms (-j1, {ROUNDS} rounds)")
    print(f"  grader {ms['grader']:.2f}  a plain process {ms['plain']:.0f}  "
          f"{ms['grader'] / ms['plain']:.2f} times its cost")


def report_python_solutions() -> None:
    def judged_class(size: int) -> float:
        folder = Path(f"python-{size}")
        folder.mkdir(exist_ok=True)
        for index in range(size):
            (folder / f"{index}.py").write_text(f"sum{index} = sum(map(int, input().split()))\nprint(sum{index})")
        return 1000 * seconds_of([GRADER, "run", sum_suite(1), folder, "-j1", "-q"])

    ms = interleaved({"grader": lambda: (judged_class(101) - judged_class(1)) / 100,
                      "plain": partial(process_ms, 30, *plain.runtime("py"), Path("python-1/0.py"))}, ROUNDS)
    print(f"One more Python solution, on one case, in ms (-j1, {ROUNDS} rounds)")
    print(f"  grader {ms['grader']:.2f}  a plain process {ms['plain']:.1f}  "
          f"{ms['grader'] / ms['plain']:.2f} times its cost")


def report_kotlin() -> None:
    if not is_installed("kotlinc"):
        return
    Path("kotlin").mkdir()
    for number in range(KOTLIN_FILES):
        body = f"numbers.map {{ it + {number} }}.sum() - {2 * number}"
        Path(f"kotlin/s{number}.kt").write_text(f"class Solution {{ fun solution(numbers: IntArray) = {body} }}")
    with tempfile.TemporaryDirectory() as cache:
        ours = seconds_of([GRADER, "run", function_suite(1), "kotlin", "-j1", "-q", "--cache", cache])
    theirs = sum(seconds_of(["kotlinc", file, "-d", "classes"]) for file in Path("kotlin").iterdir())
    print(f"{KOTLIN_FILES} Kotlin files: {ours:.1f} s to compile and judge, {theirs:.1f} s for a kotlinc call each")
    print(f"  faster by {theirs / ours:.2f}x")


READERS = {
    "cpp": ("#include <vector>\nint solution(std::vector<int>& numbers) { return numbers.back(); }",
            "#include <cstdio>\nint main() { int last = 0; "
            "for (int n = 0, c; (c = getchar_unlocked()) >= 0;) c > 32 ? n = n * 10 + c - 48 : (last = n, n = 0); "
            'printf("%d", last); }'),
    "py": ("def solution(numbers): return numbers[-1]",
           "import sys\nprint(list(map(int, sys.stdin.buffer.read().split()))[-1])"),
    "js": ("const solution = (numbers) => numbers.at(-1);",
           'const all = []; let n = 0; for (const c of require("fs").readFileSync(0)) '
           "if (c > 32) n = n * 10 + c - 48; else { all.push(n); n = 0; }\nconsole.log(all.at(-1));"),
    "java": ("class A { int solution(int[] numbers) { return numbers[numbers.length - 1]; } }",
             "class A { public static void main(String[] a) throws Exception { int[] all = new int[1000000]; "
             "int at = 0; for (byte c : System.in.readAllBytes()) if (c > 32) all[at] = all[at] * 10 + c - 48; "
             "else at++; System.out.print(all[at - 1]); } }"),
}


def report_large_input() -> None:
    numbers = [index * 7919 % 1_000_003 for index in range(1_000_000)]
    function = {"params": [{"name": "numbers", "type": "int[]"}], "returns": "int"}
    passed = {"input": {"numbers": numbers}, "expected": numbers[-1]}
    read = {"input": "".join(f"{number}\n" for number in numbers), "expected": str(numbers[-1])}
    suites = (save("passed.json", {"function": function, "cases": [passed] * ROUNDS}),
              save("read.json", {"io": "stdio", "cases": [read] * ROUNDS}))
    print(f"A million integers, in ms of the solution's CPU time ({ROUNDS} cases)")
    for extension, sources in READERS.items():
        figures = []
        for suite, source in zip(suites, sources):
            Path(f"large.{extension}").write_text(source)
            cases = results_of(suite, f"large.{extension}", "-j1")["solutions"][0]["cases"]
            figures.append(Figure([case["time_ms"] for case in cases]))
        ours, theirs = figures
        print(f"  {extension:6}passed {ours:6.1f}  read as text {theirs:6.1f}  {ours / theirs:.2f} times its cost")
