"""numpy is imported once for all cases, and no solution can tell."""

import pytest
from harness import case_verdicts, judge, only, stdio_suite, why, write

pytestmark = pytest.mark.usefixtures("system_python")


def test_each_case_gets_a_fresh_numpy():
    source = ("import numpy\nprint(hasattr(numpy, 'mark'), numpy.random.randint(10**15))\nnumpy.mark = 1\n"
              "numpy.random.seed(1)")
    cases = only(judge(write("s.json", stdio_suite([("", "?")] * 4)), write("a.py", source), "-j1"))["cases"]
    printed = [case["stdout"].split() for case in cases]
    assert {words[0] for words in printed} == {"False"} and len({words[1] for words in printed}) == 4


def test_a_students_own_module_wins():
    write("class/kim/numpy.py", "seven = 7")
    write("class/kim/main.py", "import numpy\nprint(numpy.seven)")
    write("class/lee/pickle.py", "seven = 7")
    write("class/lee/main.py", "from pickle import seven\nprint(seven)\nexit()\nimport numpy")
    for solution in judge(write("s.json", stdio_suite([("", "7")])), "class", "--students")["solutions"]:
        assert case_verdicts(solution) == ["AC"], why(solution)


def test_an_import_that_may_not_run_costs_no_memory():
    source = "import sys\nif input():\n    import numpy\nprint('numpy' in sys.modules)"
    suite = write("s.json", stdio_suite([("\n", "False"), ("1\n", "True")]))
    assert case_verdicts(only(judge(suite, write("a.py", source)))) == ["AC", "AC"]


def test_what_comes_before_the_import_still_does():
    setting = "import os, sys\nos.environ['LOADED'] = str('numpy' in sys.modules)\n"
    printing = "import numpy, os\nprint(os.environ['LOADED'])"
    write("class/kim/main.py", setting + printing)
    write("class/lee/config.py", setting)
    write("class/lee/main.py", "import config\n" + printing)
    for solution in judge(write("s.json", stdio_suite([("", "False")])), "class", "--students")["solutions"]:
        assert case_verdicts(solution) == ["AC"], why(solution)
