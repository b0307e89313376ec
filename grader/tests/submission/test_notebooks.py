"""A Jupyter notebook is judged as its code cells."""

import json
from pathlib import Path

from courses import WRONG, notebook, sum_suite, write_all
from harness import SUM, function_suite, grader, judge, only, stdio_suite, verdicts, why, write

AREA = "def area(w, h):\n    return w * h"
AREA_SUITE = function_suite({"w": "int", "h": "int"}, "int", [(2, 3, 6)], name="area")


def test_what_only_ipython_can_run_does_nothing():
    cells = [
        "%matplotlib inline\n!echo don't (stop \\\n   here\nimport math\nmath.sqrt?\n?print",
        "pip install numpy==1.26", "%%bash\necho 'no", "%%timeit\nprint('no')", "%%capture\nprint('no')\na = 1",
        "from __future__ import annotations\ndef f(x: Unknown): return x",
        "\n%%time\nb = (7\n     % 4\n     != 0)", "  %time c = f(3)\n  d = %time f(4)\n  e = !ls",
        "if a:\n    !ls\ntext = '''\n%%kept\n!kept\n''' % ()",
        "%%writefile own.py\ng = 5", "%run own.py", "time = 6", "display(a, b, c, d, e, g, time, text.split())"]
    suite = write("s.json", stdio_suite([("", "1 True 3 4 [] 5 6 ['%kept', '!kept']\n")]))
    solution = only(judge(suite, write("hw.ipynb", notebook(*cells))))
    assert (solution["verdict"], solution["language"]) == ("AC", "python"), solution


def test_errors_name_the_cell_also_after_resuming():
    write_all("class", {"a/My work.ipynb": notebook("x = 1", "", "!ls\ndef area(w, h):\n    return w / 0"),
                        "b/area.ipynb": notebook(AREA, "x = 1\ny = (")})
    for _ in range(2):
        grader("run", write("s.json", AREA_SUITE), "class", "--students", "--json=r.json", "--resume")
        failing, broken = json.loads(Path("r.json").read_text())["solutions"]
        assert "at My work.ipynb, cell 4, line 3: return w / 0" in why(failing)
        assert broken["verdict"] == "CE" and "area.ipynb, cell 3, line 2: SyntaxError" in why(broken)


def test_a_notebook_starts_only_where_the_work_lies_in_it():
    library = "def add(a, b): return a + b\nif __name__ == '__main__': print(add(1, 1))"
    write_all("class", {
        "checkpoint/hw.ipynb": notebook(SUM), "checkpoint/.ipynb_checkpoints/hw-checkpoint.ipynb": notebook(WRONG),
        "untitled/hw.ipynb": notebook(SUM), "untitled/Untitled.ipynb": notebook(""),
        "exported/hw.py": SUM, "exported/hw.ipynb": notebook(WRONG),
        "notes/hw.py": "import math\n" + SUM, "notes/math.ipynb": notebook("import math\nprint(math.pi)"),
        "shadow/random.ipynb": notebook("import random\nrandom.seed(1)", SUM), "shadow/data.txt": "",
        "damaged/hw.py": SUM, "damaged/old.ipynb": "{",
        "ruby/hw.rb": "puts gets.split.sum(&:to_i)", "ruby/main.ipynb": notebook(WRONG),
        "library/hw.ipynb": notebook("from lib import add\nprint(add(*map(int, input().split())))"),
        "library/lib.py": library,
        "pictures/hw.ipynb": {**notebook(SUM), "metadata": {"picture": "A" * 2_000_000}}})
    results = judge(sum_suite(), "class", "--students")
    assert set(verdicts(results).values()) == {"AC"}, verdicts(results)
    assert "lib.py" not in results["run"].stderr


def test_a_notebook_stands_for_the_module_that_a_suite_asks_for():
    write("main.py", "import area\nprint(area.area(2, 3))")
    write_all("class", {"kim/area.ipynb": notebook(AREA), "lee/area.py": AREA, "lee/area.ipynb": notebook(""),
                        "max/area.ipynb": notebook("%%writefile area.py\n" + AREA, "import area")})
    driven = write("driven.json", stdio_suite([("", "6\n")], provided=["main.py"]))
    assert set(verdicts(judge(driven, "class", "--students")).values()) == {"AC"}
    called = judge(write("s.json", AREA_SUITE), "class", "--entry=area.py", "--only=[kl]*")
    assert verdicts(called) == {"kim": "AC", "lee": "AC"}


def test_another_kernel_is_skipped_and_a_damaged_notebook_says_so():
    write_all("class", {"a/hw.ipynb": notebook("cat(3)", language="R"), "b/hw.ipynb": '{"cells": [',
                        "c/hw.ipynb": {"nbformat": 3, "worksheets": []},
                        "d/hw.ipynb": {"cells": [{"cell_type": "code", "source": [1]}]},
                        "e/hw.ipynb": notebook("#" * 2_000_000)})
    skipped, *damaged = judge(sum_suite(), "class", "--students")["solutions"]
    assert (skipped["reason"], skipped["score"]) == ("language", None) and "a notebook in R" in why(skipped)
    for solution, cause in zip(damaged, ["cut short", "no notebook of format 4", "cell 1: its source", "1 MiB"]):
        assert solution["verdict"] == "CE" and cause in why(solution)
