"""What sets of problems cost, beside the same work without a set."""

import shutil
from functools import partial
from pathlib import Path

from measure import Figure, interleaved, save
from scale import cost_of

STUDENTS, CASES, ROUNDS = 300, 20, 3
PROBLEMS = {"sum": "+", "difference": "-", "product": "*"}

FEW_STUDENTS = 3
# A few problems in Java are enough to show a compiler that starts again for each.
PROBLEMS_BY_EXTENSION = {"py": 164, "java": 6}
SOURCES = {
    "py": "print(int(input()) + 7)  # {mark}\n",
    "java": "public class {name} {{ public static void main(String[] words) {{ // {mark}\n"
            "System.out.println(new java.util.Scanner(System.in).nextInt() + 7); }} }}\n",
}


def make_course() -> None:
    for name, operator in PROBLEMS.items():
        answers = [{"+": n + 7, "-": n - 7, "*": n * 7}[operator] for n in range(CASES)]
        cases = [{"input": f"{n}\n7\n", "expected": str(answer)} for n, answer in enumerate(answers)]
        save(f"{name}.json", {"io": "stdio", "cases": cases})
        for student in range(STUDENTS):
            file = Path(f"course/student-{student}/{name}.py")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"first{student} = int(input())\nprint(first{student} {operator} int(input()))\n")
    save("set.json", {"problems": [{"suite": f"{name}.json", "entry": f"{name}.*"} for name in PROBLEMS]})
    shutil.make_archive("course", "zip", "course")


def report() -> None:
    make_course()
    peaks = Figure([])

    def together() -> float:
        seconds, mebibytes = cost_of(["set.json", "course.zip", "--html=course.html"])
        peaks.samples.append(mebibytes)
        return seconds

    def apart() -> float:
        return sum(cost_of([f"{name}.json", "course", f"--entry={name}.*", "--html=one.html"])[0] for name in PROBLEMS)

    seconds = interleaved({"set": together, "apart": apart}, ROUNDS)
    print(f"{STUDENTS} students, {len(PROBLEMS)} problems and {CASES} cases in Python, in seconds ({ROUNDS} rounds)")
    print(f"  one set from a zip {seconds['set']:.1f}  a run for each from folders {seconds['apart']:.1f}  "
          f"{seconds['set'] / seconds['apart']:.2f} times its cost, in {peaks.median:.0f} MiB")


def make_many_problems(extension: str, count: int) -> None:
    """The same files twice: a few students with one for each problem, and a student for each file."""
    names = [f"P{number}" for number in range(count)]
    for name in names:
        save(f"{name}.json", {"io": "stdio", "cases": [{"input": "1\n", "expected": "8"}]})
        for student in range(FEW_STUDENTS):
            for folder in (f"few-{extension}/{student}", f"many-{extension}/{student}-{name}"):
                Path(folder).mkdir(parents=True, exist_ok=True)
                Path(folder, f"{name}.{extension}").write_text(SOURCES[extension].format(name=name, mark=student))
    save("many.json", {"problems": [{"suite": f"{name}.json"} for name in names]})


def seconds_of_class(suite: str, folder: str) -> float:
    return cost_of([suite, folder, "--students", "-j1"])[0]


def report_many_problems() -> None:
    print(f"A set with {FEW_STUDENTS} solutions to each problem, and as many solutions to one problem, "
          f"on one case at -j1, in seconds ({ROUNDS} rounds)")
    for extension, count in PROBLEMS_BY_EXTENSION.items():
        make_many_problems(extension, count)
        seconds = interleaved({"set": partial(seconds_of_class, "many.json", f"few-{extension}"),
                               "one": partial(seconds_of_class, "P0.json", f"many-{extension}")}, ROUNDS)
        print(f"  {extension:5}{count:4} problems {seconds['set']:5.1f}  one problem {seconds['one']:5.1f}  "
              f"{seconds['set'] / seconds['one']:.2f} times its cost")
