"""One interpreter is forked for all Python solutions, and none of them can tell."""

import json

import pytest
from harness import BUILD, case_verdicts, function_suite, judge, stdio_suite, why, write

WITHOUT_LANDLOCK = [BUILD / "bin/on_host", "landlock_create_ruleset"]
# A command that names a solution's folder is executed for each solution.
EXECUTED = {"format": 1, "languages": {"python": {"environment": {"PYTHONHASHSEED": "0", "OWN": "{folder}/"}}}}
SURROUNDINGS = """import os, resource, signal, sys
def is_open(fd):
    try: return os.fstat(fd) and True
    except OSError: return False
print([fd for fd in range(256) if is_open(fd)], sys.argv[1:], sys.stdout.seekable(), len(sys.meta_path))
print(sorted(set(os.environ) - {"OWN", "GRADER_SORTEDCONTAINERS"}), signal.pthread_sigmask(0, []))
print([resource.getrlimit(kind) for kind in range(10)], signal.getsignal(signal.SIGCHLD))
"""


def printed_by(source, *words, **options):
    results = judge(write("s.json", stdio_suite([("", "?")])), write("a.py", source), *words, **options)
    return results["solutions"][0]["cases"][0]


@pytest.mark.parametrize("before", [[], WITHOUT_LANDLOCK], ids=["landlock", "broker"])
def test_a_forked_interpreter_is_like_an_executed_one(before):
    forked = printed_by(SURROUNDINGS, before=before)
    executed = printed_by(SURROUNDINGS, "--languages", write("l.json", EXECUTED), before=before)
    assert forked["verdict"] == "WA" and forked["stdout"] == executed["stdout"]
    assert abs(forked["memory_kb"] - executed["memory_kb"]) < 1024


def test_only_a_command_that_is_the_same_for_all_is_forked():
    def addresses(*words):
        for name in "abc":
            write(f"class/{name}.py", "print(id(object), id(__builtins__))")
        solutions = judge(write("s.json", stdio_suite([("", "?")])), "class", *words)["solutions"]
        return {solution["cases"][0]["stdout"] for solution in solutions}

    assert len(addresses()) == 1
    assert len(addresses("--languages", write("l.json", EXECUTED))) == 3


@pytest.mark.parametrize("before", [[], WITHOUT_LANDLOCK], ids=["landlock", "broker"])
def test_each_solution_is_confined_to_its_own_files(before, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(write("temporary/keep", "").parent.resolve()))
    source = """import builtins, glob, os, sys
seen = hasattr(builtins, "mark") or "MARK" in os.environ
builtins.mark = os.environ["MARK"] = "1"
def read(path):
    try: return open(path).read()
    except OSError: return ""
try: os.execv(sys.executable, [sys.executable, "-c", "print('executed')"])
except OSError: pass
others = glob.glob({root!r} + "/**/own.txt", recursive=True) + [{root!r} + "/class/kim/own.txt"]
print(seen, {{read(path) for path in ["own.txt", *others]}} - {{""}} == {{{name!r}}})
"""
    for name in "kim", "lee", "max":
        write(f"class/{name}/main.py", source.format(root=str(tmp_path), name=name))
        write(f"class/{name}/own.txt", name)
    suite = write("s.json", stdio_suite([("", "False True")] * 2))
    for solution in judge(suite, "class", "--students", "-j2", before=before)["solutions"]:
        assert case_verdicts(solution) == ["AC", "AC"], json.dumps(solution)


def test_problems_of_a_set_keep_their_own_signatures_and_limits():
    write("set/add.json", function_suite({"a": "int", "b": "int"}, "int", [(1, 2, 3)], "add"))
    write("set/fill.json", function_suite({"n": "int"}, "int", [(90, 90)], "fill", limits={"memory_mb": 32}))
    write("set/room.json", function_suite({"n": "int"}, "int", [(90, 90)], "room"))
    write("set.json", {"problems": [{"name": name, "suite": f"set/{name}.json"} for name in ("add", "fill", "room")]})
    write("class/kim/add.py", "def add(a, b): return a + b")
    for name in "fill", "room":
        write(f"class/kim/{name}.py", f"def {name}(n): return len(b'x' * (n << 20)) >> 20")
    problems = judge("set.json", "class", "--students")["problems"]
    solutions = [problem["results"]["solutions"][0] for problem in problems]
    assert [solution["verdict"] for solution in solutions] == ["AC", "MLE", "AC"], list(map(why, solutions))
