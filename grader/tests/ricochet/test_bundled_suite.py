import json
import subprocess
import sys

import pytest
from harness import FIXTURES, GRADER, PROBE, ROOT, grader, judge, only, verdicts, write

FOLDER = ROOT / "testcases/ricochet"
CASES = [case for file in sorted(FOLDER.iterdir()) for case in json.loads(file.read_text())["cases"]]

# Each is a right solution with the listed texts replaced.
MUTANTS = {
    "marks-late.py": ("bfs.py", "seen.add(key(j, i))", "pass", '        if board[y][x] ==',
                      '        seen.add((y, x))\n        if board[y][x] =='),
    "marks-late.cpp": ("bfs.cpp", "seen[j * cols + i] = 1, ", "", "if (board[y][x] == 'G')",
                       "seen[y * cols + x] = 1; if (board[y][x] == 'G')"),
    "explores-ties.py": ("dfs.py", "<= moves", "< moves"),
    "no-visited-set.js": ("bfs.js", "!seen.has(key(j, i))", "moves < 8"),
    "infinity-200.java": ("bfs.java", "Integer.MAX_VALUE", "200"),
    "infinity-1000.java": ("bfs.java", "Integer.MAX_VALUE", "1000"),
    "infinity-5000.java": ("bfs.java", "Integer.MAX_VALUE", "5000"),
    "infinity-perimeter.java": ("bfs.java", "Integer.MAX_VALUE", "400"),
    "signed-byte.c": ("bfs.c", "int moves[", "signed char moves["),
    "unsigned-byte.c": ("bfs.c", "int moves[", "unsigned char moves["),
    "twelve-bits.cpp": ("bfs.cpp", "int y, x, moves;", "int y, x; unsigned moves : 12;",
                        "moves + 1}", "moves + 1u}"),
    "queue-1000.java": ("bfs.java", "new int[10000]", "new int[1000]"),
    "queue-5000.java": ("bfs.java", "new int[10000]", "new int[5000]"),
    "ring-100.c": ("bfs.c", "CAPACITY 10000", "CAPACITY 100"),
    "ring-512.c": ("bfs.c", "CAPACITY 10000", "CAPACITY 512"),
    "key-joined.js": ("bfs.js", "y * 100 + x", "`${y}${x}`"),
    "key-stride-10.js": ("bfs.js", "y * 100 + x", "y * 10 + x"),
    "key-stride-64.py": ("bfs.py", "y, x: (y, x)", "y, x: y << 6 | x"),
    "key-stride-99.js": ("bfs.js", "y * 100 + x", "y * 99 + x"),
    "key-column-stride-99.py": ("bfs.py", "y, x: (y, x)", "y, x: x * 99 + y"),
    "key-stride-rows.py": ("bfs.py", "y, x: (y, x)", "y, x: y * rows + x"),
    "sides-swapped.js": ("bfs.js", "i + dx < cols", "i + dx < Math.max(rows, 7) && i + dx < cols"),
    "arrays-of-99.java": ("bfs.java", "[100][100]", "[99][99]"),
    "arrays-of-50.java": ("bfs.java", "[100][100]", "[100][50]"),
    "bottom-off-by-one.c": ("bfs.c", "j + dy[d] < rows", "j + dy[d] < rows && j + dy[d] < 99"),
    "right-off-by-one.c": ("bfs.c", "i + dx[d] < cols", "i + dx[d] < cols && i + dx[d] < 99"),
    "top-off-by-one.py": ("bfs.py", "0 <= j + dy", "(rows == 100) <= j + dy"),
    "left-off-by-one.py": ("bfs.py", "0 <= i + dx", "(cols == 100) <= i + dx"),
    "stops-at-visited.js": ("bfs.js", '!== "D")',
                            '!== "D" && (moves == 0 || rows > 3 || !seen.has(key(j + dy, i + dx))))'),
    "slides-over-goal.cpp": ("bfs.cpp", "!= 'D')",
                             "!= 'D' && (moves > 0 || board[j][i] != 'G'))"),
    "goal-is-a-wall.py": ("bfs.py", '!= "D"', 'not in ("DG" if moves == 0 else "D")'),
}


def test_every_mutant_passes_the_samples_and_fails_the_suite():
    for name, (original, *texts) in MUTANTS.items():
        source = (FIXTURES / "right" / original).read_text()
        for old, new in zip(texts[::2], texts[1::2]):
            assert old in source, name
            source = source.replace(old, new)
        write(f"mutants/{name}", source)
    assert verdicts(judge(FOLDER / "01-samples.json", "mutants")) == dict.fromkeys(MUTANTS, "AC")
    on_the_suite = verdicts(judge("ricochet", "mutants", "--fail-fast"))
    assert on_the_suite.keys() == MUTANTS.keys()
    assert [name for name, got in on_the_suite.items() if got not in "WA TLE MLE RE"] == []


def test_right_solutions_pass_in_every_language():
    files = sorted(FIXTURES.glob("right/bfs.*"))
    assert list(verdicts(judge("ricochet", *files)).values()) == ["AC"] * 5


def test_the_suite_has_what_it_promises():
    boards = [case["input"]["board"] for case in CASES]
    shapes = {(len(board), len(board[0])) for board in boards}
    assert len(CASES) >= 100
    assert shapes >= {(3, 3), (3, 100), (100, 3), (100, 100)}
    assert all(case["input"]["board"] in boards for case in json.loads(PROBE.read_text())["cases"])
    assert sum(case["expected"] < 0 for case in CASES) < len(CASES) / 3
    assert max(case["expected"] for case in CASES) >= 6000
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 1_000_000
    assert grader("check", "ricochet").returncode == 0


def test_the_script_reproduces_the_suite(tmp_path):
    script = ROOT / "scripts/make_ricochet_suite.py"
    subprocess.run([sys.executable, script, GRADER, tmp_path / "again"], check=True)
    again = {file.name: file.read_bytes() for file in (tmp_path / "again").iterdir()}
    assert again == {file.name: file.read_bytes() for file in FOLDER.iterdir()}


@pytest.mark.parametrize("solver", ["java-port-bfs", "visited-map-bfs", "reference"])
def test_the_solvers_agree_under_rotation_and_mirroring(solver):
    generated = json.loads(grader("gen", "ricochet", "--out=-", "--count=80", "--seed=5").stdout)
    cases = []
    for case in generated["cases"]:
        board = case["input"]["board"]
        for _ in range(4):
            board = ["".join(column) for column in zip(*reversed(board))]
            cases += [{"board": rows, "expected": case["expected"]} for rows in (board, board[::-1])]
    assert only(judge(write("turned.json", cases), solver))["passed"] == 640
