import json
import os
import shutil

import pytest
from harness import FIXTURES, PROBE, ROOT, TINY, grader, judge, only, start, verdicts, write

SAMPLES = FIXTURES / "submissions"
RIGHT_PYTHON = "def solution(board): return 1"


@pytest.mark.parametrize("isolation", ["shared", "process"])
def test_every_sample_gets_the_verdict_of_its_folder(isolation):
    found = verdicts(judge(PROBE, SAMPLES, "--fail-fast", f"--isolation={isolation}"))
    files = [str(file.relative_to(SAMPLES)) for file in SAMPLES.glob("*/*")]
    assert found == {name: name.split("/")[0] for name in files}
    assert list(found) == sorted(files)


def test_the_example_problems_need_only_their_json():
    write("sums.py", "def solution(numbers, target): return "
          "[[a, b] for a in sorted(numbers) for b in numbers if a < b and a + b == target][::-1]")
    write("average.js", "const averages = (names, scores, who) => { const own = "
          "scores.filter((_, i) => names[i] === who); return own.reduce((a, b) => a + b) / own.length; };")
    assert grader("run", ROOT / "testcases/pair-sums.json", "sums.py").returncode == 0
    assert grader("run", ROOT / "testcases/averages.json", "average.js").returncode == 0


def test_a_folder_yields_its_sources_and_nothing_else(tmp_path):
    for name in "a/deep/x.py", "UPPER.PY", ".hidden.py", "__MACOSX/x.py", ".git/x.py", "../outside/x.py":
        write(f"class/{name}", RIGHT_PYTHON)
    write("class/README.md", "")
    write("class/other.swift", "")
    write("class/huge.py", RIGHT_PYTHON + "\n#" * 600_000)
    os.mkfifo("class/pipe.py")
    os.symlink(tmp_path / "outside", "class/folder-link")
    os.symlink(tmp_path / "outside/x.py", "class/out.py")
    os.symlink("UPPER.PY", "class/within.py")
    os.symlink(".", "class/loop")
    results = judge(write("s.json", [TINY]), "class")
    assert verdicts(results) == {
        "UPPER.PY": "AC", "a/deep/x.py": "AC", "huge.py": "CE", "other.swift": "SKIP", "within.py": "AC"}
    skipped = results["solutions"][3]
    assert (skipped["reason"], skipped["score"]) == ("language", None)
    assert all(name in results["run"].stderr for name in ("pipe.py", "out.py", "other.swift"))


def test_an_unsupported_language_affects_the_exit_code_only_if_nothing_was_judged():
    suite, other = write("s.json", [TINY]), write("x.swift", "")
    assert grader("run", suite, other, "reference").returncode == 0
    assert grader("run", suite, other).returncode == 2


def test_a_missing_toolchain_names_its_package_and_is_no_students_failure(tmp_path):
    environment = {**os.environ, "PATH": str(tmp_path)}
    results = judge(PROBE, *sorted(FIXTURES.glob("right/bfs.*")), "reference", env=environment)
    packages = ["gcc", "g++", "default-jdk-headless", "nodejs", "python3"]
    for solution, package in zip(results["solutions"], packages):
        assert (solution["verdict"], solution["score"]) == ("JE", None)
        assert f"install the package {package}" in solution["message"]
    assert results["run"].returncode == 3 and verdicts(results)["reference"] == "AC"
    doctor = grader("doctor", env=environment)
    assert doctor.returncode == 3 and all(package in doctor.stdout for package in packages)


def test_a_broken_toolchain_is_no_students_failure(tmp_path):
    (tmp_path / "bin").mkdir()
    os.symlink(shutil.which("false"), "bin/as")
    environment = {**os.environ, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    solution = only(judge(PROBE, FIXTURES / "right/bfs.c", "--cache=cache", env=environment))
    assert solution["verdict"] == "JE" and "known to be right" in solution["message"]


def test_a_time_factor_scales_only_its_language():
    suite = {"cases": [TINY], "limits": {"time_ms": 100, "time_factor": {"python": 30}}}
    write("class/a.py", "import time\ndef solution(b):\n  while time.process_time() < 0.3: pass\n  return 1")
    write("class/b.c", "#include <time.h>\nint solution(char** b, int n) { while (clock() < 300000); return 1; }")
    assert verdicts(judge(write("s.json", suite), "class")) == {"a.py": "AC", "b.c": "TLE"}


def test_the_cache_is_used_follows_the_content_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DEBUG", "1")
    suite = write("s.json", [TINY])

    def verdict_and_compiling(answer):
        source = write("s.c", f"int solution(char** b, int n) {{ return {answer}; }}")
        results = judge(suite, source, "--cache=cache")
        return only(results)["verdict"], "-shared" in results["run"].stderr

    assert [verdict_and_compiling(n) for n in (1, 1, 2, 1)] == [
        ("AC", True), ("AC", False), ("WA", True), ("AC", False)]
    for entry in (tmp_path / "cache").iterdir():
        entry.write_bytes(entry.read_bytes().replace(b"ELF", b"elf"))
    assert [verdict_and_compiling(1) for _ in range(2)] == [("AC", True), ("AC", False)]


def test_concurrent_runs_share_a_cache_and_an_unusable_one_only_warns():
    words = "run", PROBE, FIXTURES / "right/bfs.c", FIXTURES / "right/bfs.java", "--json=-"
    for process in [start(*words, "--cache=cache") for _ in range(3)]:
        assert set(verdicts(json.loads(process.communicate()[0])).values()) == {"AC"}
    run = grader(*words, "--cache", write("file", "") / "cache")
    assert run.returncode == 0 and run.stderr.count("without a cache") == 1
