"""The packages that LeetCode gives to Python."""

import os
import subprocess
import sys

import pytest
from harness import function_suite, judge, verdicts, why, write

USERS = {
    "implicit.py": "def least(v: SortedList): return SortedList(v)[0] * len(SortedDict(a=1)) * len(SortedSet([1]))",
    "imports.py": "def least(v):\n    from sortedcontainers.sortedlist import SortedKeyList\n"
                  "    return SortedKeyList(v)[0]",
    "module.py": "def least(v): return sortedcontainers.SortedList(v)[0]",
    "subclass.py": "class Mine(SortedList): pass\ndef least(v): return Mine(v)[0]",
}
OTHERS = {
    "own.py": "SortedList = sorted\ndef least(v): return SortedList(v)[0]",
    "unloaded.py": "def least(v): return min(v) - any(name.startswith('sortedc') for name in sys.modules)",
    "only-that.py": "try:\n    import yaml\nexcept ImportError:\n    def least(v): return min(v)",
}


@pytest.fixture(autouse=True)
def interpreter_without_packages(monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
    monkeypatch.setenv("PATH", os.path.abspath("venv/bin") + ":" + os.environ["PATH"])


def judge_all(*words):
    for name, source in {**USERS, **OTHERS}.items():
        write(f"class/{name}", source)
    suite = function_suite({"v": "int[]"}, "int", [([3, 1, 2], 1)], name="least", implicit_imports=True)
    return judge(write("s.json", suite), "class", *words)


def test_an_interpreter_that_lacks_it_gets_debians():
    results = judge_all()
    assert verdicts(results) == dict.fromkeys([*USERS, *OTHERS], "AC"), list(map(why, results["solutions"]))


def test_a_missing_package_is_no_fault_of_the_solution():
    definition = {"format": 1, "languages": {"python": {"environment": {"GRADER_SORTEDCONTAINERS": "/absent"}}}}
    results = judge_all("--languages", write("languages.json", definition))
    assert verdicts(results) == {**dict.fromkeys(USERS, "JE"), **dict.fromkeys(OTHERS, "AC")}
    assert all("python3-sortedcontainers" in why(one) for one in results["solutions"] if one["name"] in USERS)


@pytest.mark.parametrize("implicit_imports, verdict", [(True, "JE"), (False, "RE")])
def test_numpy_is_promised_only_by_implicit_imports(implicit_imports, verdict):
    suite = function_suite({}, "int", [(0,)], implicit_imports=implicit_imports)
    results = judge(write("s.json", suite), write("a.py", "import numpy\ndef solution(): return 0"))
    assert verdicts(results) == {"a.py": verdict} and "numpy" in why(results["solutions"][0])
