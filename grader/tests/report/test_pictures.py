"""Lists, trees and calls, as `show` and the explanation of a failure draw them."""

from harness import function_suite, grader, write


def shown(kind, value):
    suite = function_suite({"x": kind}, "int", [(value, 0)])
    suite["cases"][0]["name"] = "one"
    run = grader("show", write("s.json", suite), "one")
    assert run.returncode == 0, run.stderr
    return [line[6:] for line in run.stdout.splitlines() if line.startswith(" " * 6)]


def explained(suite, source):
    """The same must come from the results file alone."""
    run = grader("run", write("s.json", suite), write("s.py", source), "--json=results.json")
    later = grader("report", "results.json", "--feedback=feedback")
    assert run.returncode == 1 and later.stderr == "", run.stderr + later.stderr
    details = run.stdout[run.stdout.index("\n  "):run.stdout.index("  rerun:")]
    assert details in open("feedback/s.py.txt").read()
    return details


def test_show_draws_a_tree():
    assert shown("TreeNode", [1, 20, 3, None, 4]) == ["┌────1─┐",
                                                      "20─┐   3",
                                                      "   4"]


def test_a_failure_draws_the_input_and_both_answers():
    details = explained(function_suite({"t": "TreeNode"}, "TreeNode", [([1, 2], [1, None, 2])]),
                        "def solution(t): return t.left")
    assert "[1, 2]\n      ┌─1\n      2\n  expected: [1, null, 2]\n      1─┐\n        2\n" in details
    assert "  actual:   [2]\n      2\n" in details


def test_the_start_of_a_list_that_results_cut_is_drawn():
    details = explained(function_suite({"h": "ListNode"}, "int", [(list(range(5000)), 1)]), "def solution(h): return 0")
    assert "      0 → 1 → 2 → " in details and "and many more nodes" in details


def test_calls_stand_one_a_line_up_to_the_first_that_differs():
    methods = [{"name": "echo", "params": [{"name": "n", "type": "int"}], "returns": "int"}]
    case = {"name": "one", "input": {"calls": ["C"] + ["echo"] * 60, "args": [[]] + [[n] for n in range(1, 61)]},
            "expected": [None, *range(1, 61)]}
    details = explained({"class": {"name": "C", "constructor": [], "methods": methods}, "cases": [case]},
                        "class C:\n    def echo(self, n): return n % 40")
    assert "     0  C()\n    … 23 calls\n    24  echo(24) → 24\n" in details
    assert "  > 40  echo(40) → 0, expected 40\n" in details and details.count(">") == 1
    assert "    … 18 more calls\n" in details
    assert grader("show", "s.json", "one").stdout.splitlines()[-1] == "  60  echo(60) → 60"
