"""A class on pytest's tests, beside a loop that runs pytest once for each student."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import GRADER, interleaved, save, seconds_of

STUDENTS, TESTS, ROUNDS = 30, 20, 3


def by_hand(students: list[Path]) -> float:
    def run_pytest(student: Path) -> None:
        copy = shutil.copytree(student, Path("by-hand", student.name), dirs_exist_ok=True)
        shutil.copy("test_area.py", copy)
        subprocess.run([sys.executable, "-B", "-m", "pytest", "-q", "-pno:cacheprovider"], cwd=copy, check=True,
                       stdout=subprocess.DEVNULL)

    started = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run_pytest, students))
    return time.perf_counter() - started


def report() -> None:
    students = [Path(f"pytest-class/{index}") for index in range(STUDENTS)]
    for folder in students:
        folder.mkdir(parents=True)
        (folder / "area.py").write_text(f"def square(side{folder.name}): return side{folder.name} ** 2")
    tests = "".join(f"def test_{side}(): assert square({side}) == {side * side}\n" for side in range(TESTS))
    Path("test_area.py").write_text("from area import square\n" + tests)
    suite = save("pytest.json", {"tests": {"framework": "pytest", "files": ["test_area.py"],
                                           "reference": str(students[0])}})
    seconds = interleaved({"grader": lambda: seconds_of([GRADER, "run", suite, "pytest-class", "--students", "-j2"]),
                           "loop": lambda: by_hand(students)}, ROUNDS)
    print(f"{STUDENTS} students on {TESTS} pytest tests, on two cores, in seconds ({ROUNDS} rounds)")
    print(f"  grader {seconds['grader']:.2f}  pytest for each {seconds['loop']:.2f}  "
          f"{seconds['grader'] / seconds['loop']:.2f} times its cost")
