"""A class on twenty JUnit tests, against a shell loop of javac and JUnit's console launcher."""

import os
import shutil
import tempfile
from pathlib import Path

from measure import GRADER, interleaved, save, seconds_of

STUDENTS, TESTS, ROUNDS = 30, 20, 3
JUNIT = ":".join(f"/usr/share/java/junit-{name}.jar" for name in ("jupiter-engine", "platform-console"))
FOR_ONE_STUDENT = (f'javac -cp {JUNIT} -d "$0/out" "$0/Area.java" AreaTest.java && '
                   f'java -cp "{JUNIT}:$0/out" org.junit.platform.console.ConsoleLauncher -c AreaTest')


def write_class(students: int) -> Path:
    tests = "".join(f"@Test void side{side}() {{ Assertions.assertEquals({side * side}, Area.square({side})); }}\n"
                    for side in range(TESTS))
    Path("AreaTest.java").write_text(f"import org.junit.jupiter.api.*;\nclass AreaTest {{\n{tests}}}\n")
    for index, folder in enumerate(["junit-solution", *(f"junit-class/{number}" for number in range(students))]):
        Path(folder).mkdir(parents=True)
        Path(folder, "Area.java").write_text(
            f"class Area {{ static int own = {index}; static int square(int n) {{ return n * n; }} }}\n")
    shutil.copytree("junit-class", "junit-loop")
    return save("junit.json",
                {"tests": {"framework": "junit", "files": ["AreaTest.java"], "reference": "junit-solution"}})


def report(students: int = STUDENTS, rounds: int = ROUNDS) -> None:
    suite = write_class(students)
    cores = len(os.sched_getaffinity(0))

    def judged() -> float:
        with tempfile.TemporaryDirectory() as cache:
            return seconds_of(["env", f"XDG_CACHE_HOME={cache}",
                               GRADER, "run", suite, "junit-class", "--students", "-q"])

    def looped(jobs: int) -> float:
        return seconds_of(["sh", "-c", f'ls -d junit-loop/* | xargs -n1 -P{jobs} sh -c "$0"', FOR_ONE_STUDENT])

    seconds = interleaved({"grader": judged, "a shell loop": lambda: looped(1),
                           "that loop on every core": lambda: looped(cores)}, rounds)
    print(f"{students} students on {TESTS} JUnit tests, in seconds (empty cache, {cores} cores, {rounds} rounds)")
    for name, figure in seconds.items():
        print(f"  {name:28}{figure:6.1f}  grader takes {seconds['grader'] / figure:.2f} of that")
