"""stress with no generator. A solution that asserts its input's rules would fail on any input outside them."""

import json
import re

from harness import function_suite, grader, judge, only, write


def suite_of(parameters, returns, cases, rules={}, **settings):
    suite = function_suite(parameters, returns, cases, **settings)
    for parameter in suite["function"]["params"]:
        parameter.update(rules.get(parameter["name"], {}))
    return suite


def stress(suite, source, trusted, *words):
    return grader("stress", write("suite.json", suite), write("s.py", source), "--against", write("t.py", trusted),
                  "--seed=1", "--seconds=300", "--out=out.json", *words)


def stress_function(suite, answer, trusted, *words, rule="True"):
    names = ", ".join(parameter["name"] for parameter in suite["function"]["params"])
    start = f"def solution({names}):\n    "
    return stress(suite, f"{start}assert {rule}\n    return {answer}", f"{start}return {trusted}", *words)


def found(run):
    """The shrunk input, which must be a wrong answer under `run` too."""
    assert run.returncode == 1 and "gave WA" in run.stdout, run.stdout + run.stderr
    assert only(judge("out.json", "s.py"))["verdict"] == "WA"
    (case,) = json.load(open("out.json"))["cases"]
    return case["input"]


def test_stated_bounds_hold_and_each_bound_names_its_source():
    bounds = {"a": {"bounds": {"min": 10, "max": 500, "length": [3, 9]}}, "s": {"bounds": {"alphabet": "xy"}}}
    suite = suite_of({"a": "int[]", "s": "string"}, "bool", [([12, 11, 11], "yx", False)], bounds)
    run = stress_function(suite, "max(a) > 400", "False",
                          rule="3 <= len(a) <= 9 and 10 <= min(a) <= max(a) <= 500 and set(s) <= set('xy') and s")
    smallest = found(run)
    assert sorted(smallest["a"]) == [10, 10, 401] and smallest["s"] == "x"
    assert "  a: length 3 to 9, values 10 to 500 (stated)\n" in run.stdout
    assert '  s: characters "xy" (stated); length 1 to 8 (from the cases)\n' in run.stdout


def test_nodes_passed_by_value_stay_in_their_tree():
    suite = suite_of({"t": "TreeNode", "p": "TreeNode", "q": "TreeNode"}, "bool", [([3, 5, 1], 5, 1, False)],
                     {"p": {"in": "t"}, "q": {"in": "t"}})
    smallest = found(stress_function(suite, "p.left is q", "False", rule="p is not q"))
    assert sorted(smallest["t"]) == [1, 2] and smallest["t"] == [smallest["p"], smallest["q"]]


def test_a_cycle_stays_in_its_list():
    suite = suite_of({"h": "ListNode", "pos": "int"}, "bool", [([3, 2, 2], 1, True)], {"pos": {"tail_of": "h"}})
    run = stress(suite, "def solution(h): return bool(h.next and h.next is not h and h.next.next is h)",
                 "def solution(h): return False")
    assert found(run) == {"h": [1, 1], "pos": 0}


def test_bounds_that_nothing_meets_are_refused():
    bounds = {"a": {"bounds": {"min": 1, "max": 2, "length": [3, 3], "distinct": True}}}
    run = stress_function(suite_of({"a": "int[]"}, "bool", [([1], False)], bounds), "True", "False")
    assert run.returncode == 2 and "found no arguments" in run.stderr


NUMBER = suite_of({"n": "int"}, "int", [(60, 2)])


def test_an_input_that_the_trusted_solution_fails_is_passed_over():
    run = stress_function(NUMBER, "n // 31", "0 * (1 // (n % 5 == 0))")
    assert found(run)["n"] in range(35, 61, 5)
    assert re.search(r"Passed over \d+ inputs that t.py failed", run.stdout)


def test_a_trusted_solution_that_always_fails_is_an_error():
    run = stress_function(NUMBER, "0", "1 // 0")
    assert run.returncode == 3 and "PASS" not in run.stdout
    assert re.search(r"t.py failed on (\d+) of \1 inputs", run.stderr) and "ZeroDivisionError" in run.stderr


def test_a_seed_finds_the_same_input_with_any_number_of_workers():
    first, second = (stress_function(NUMBER, "n // 31", "0 * (1 // (n % 2))", "-v", jobs).stdout
                     for jobs in ("-j1", "-j3"))
    assert first == second and "FAIL" in first


def test_the_comparison_is_honoured():
    suite = suite_of({"a": "int[]"}, "int[]", [([20, 10, 10], [20, 10, 10])], compare="unordered")
    assert found(stress_function(suite, "sorted(a)[:3]", "a")) == {"a": [1] * 4}


def test_a_checker_decides_and_what_it_rejects_of_both_is_passed_over():
    write("check.py", "def check(input, expected, actual): return 1 < actual < input['n'] and input['n'] % actual == 0")
    suite = {**NUMBER, "checker": {"path": "check.py", "protocol": "function"}}
    divisors = "[d for d in range(2, n) if n % d == 0]"
    run = stress_function(suite, f"max({divisors} + [0]) if n % 7 else 7 * (n < 20)", f"min({divisors} + [n])")
    assert found(run)["n"] in range(21, 61, 7) and "Passed over" in run.stdout


def class_suite(methods, calls, args, expected):
    described = [{"name": name, "params": [{"name": "x", "type": kind} for kind in takes], "returns": returns}
                 for name, (*takes, returns) in methods.items()]
    return {"class": {"name": "C", "constructor": [], "methods": described},
            "cases": [{"input": {"calls": ["C", *calls], "args": [[], *args]}, "expected": [None, *expected]}]}


STACK = class_suite({"push": ("int", "void"), "pop": ("void",), "least": ("int",)},
                    ["push", "push", "pop", "least"], [[40], [7], [], []], [None, None, None, 40])
RIGHT_STACK = """class C:
    def __init__(self): self.items = []
    def push(self, x): self.items.append(x)
    def pop(self): self.items.pop()
    def least(self): return min(self.items)
"""
WRONG_STACK = RIGHT_STACK.replace("self.items.pop()", "x = self.items.pop(); self.items = "
                                  "[y for y in self.items if y != x] or [0]")


def test_calls_are_dropped_and_their_arguments_simplified():
    run = stress(STACK, WRONG_STACK, RIGHT_STACK)
    assert found(run) == {"calls": ["C", "push", "push", "pop", "least"], "args": [[], [1], [1], [], []]}
    assert "  > 4  least() → 0, expected 1\n" in run.stdout


def test_a_generator_may_make_the_calls():
    calls = {"calls": ["C", "push", "least", "push", "pop", "least"], "args": [[], [5], [], [5], [], []]}
    write("gen.sh", f"echo '{json.dumps(calls)}'")
    run = stress(STACK, WRONG_STACK, RIGHT_STACK, "--generator=sh gen.sh")
    assert found(run)["calls"] == ["C", "push", "push", "pop", "least"]


def test_a_result_is_passed_on_as_in_the_cases():
    suite = class_suite({"pack": ("int", "string"), "unpack": ("string", "int")}, ["pack", "unpack"],
                        [[50], [{"result_of": 1}]], [{"any": True}, 50])
    codec = "class C:\n    def pack(self, x): return {}\n    def unpack(self, x): return {}"
    run = stress(suite, codec.format("hex(x % 32)", "int(x, 16)"), codec.format("str(x)", "int(x)"))
    assert found(run) == {"calls": ["C", "pack", "unpack"], "args": [[], [32], [{"result_of": 1}]]}
