"""Notations, rules on parameters, and calls. They are the judge's, so one language is enough."""

import json

import pytest
from harness import ROOT, case_verdicts, grader, judge, only, why, write
from interfaces import calls, function, method, node
from jsonschema import Draft7Validator

ANY = {"any": True}
NEXT = {"Node": {**node("tree", val="int", left="Node", right="Node", next="Node")["Node"], "children": 2}}
QUAD = node("tree", isLeaf="bool", val="bool", topLeft="Node", topRight="Node", bottomLeft="Node", bottomRight="Node")
ANCESTOR = method("f", "TreeNode", {"notation": "value"}, root="TreeNode", p={"type": "TreeNode", "in": "root"})
CODEC = {"name": "Codec", "methods": [method("pack", "string", root="TreeNode"),
                                      method("unpack", "TreeNode", s="string"),
                                      method("pair", "int[]", {"compare": "unordered"})]}
ROUND_TRIPS = {"class": CODEC, "cases": [calls(
    ("Codec", [], None), ("pack", [[1, None, 2]], ANY), ("unpack", [{"result_of": 1}], [1, None, 2]),
    ("pack", [{"result_of": 2}], ANY), ("unpack", [{"result_of": 3}], [1, None, 2]), ("pair", [], [2, 1]))]}
RIGHT_CODEC = """class Codec:
    def pack(self, n): return f"TreeNode({n.val}, {self.pack(n.left)}, {self.pack(n.right)})" if n else "None"
    def unpack(self, text): return eval(text)
    def pair(self): return [1, 2]
"""
CONNECT = """def f(root):
    level = [root] if root else []
    while level:
        for a, b in zip(level, level[1:]): a.next = b
        level = [child for n in level for child in (n.left, n.right) if child]
    return root
"""
# Each has a suite, a right solution, a wrong one, and the message for that.
PROBLEMS = {
    "levels": (
        function(method("f", "Node", {"notation": "levels"}, root="Node"),
                 [([1, 2, 3, None, 5, None, 7], [1, "#", 2, 3, "#", 5, 7, "#"]), ([], [])], nodes=NEXT),
        CONNECT, "def f(root): return root", "the answer has 6 items, expected 8"),
    "children": (
        function(method("f", "Node", root="Node"),
                 [([1, None, 3, 2, 4, None, 5, 6], [1, None, 4, 2, 3, None, None, None, 5, 6])],
                 nodes=node("children", val="int", children="Node[]")),
        "def f(root): return Node(root.val, root.children[::-1])", "def f(root): return Node(1, [None])",
        "the answer has a node with null among its children"),
    "quad": (
        function(method("f", "Node"), [([[0, 1], [1, 0], [1, 1], [1, 1], [1, 0]],)], nodes=QUAD),
        "def f(): return Node(1, False, *(Node(bit, True) for bit in (0, 1, True, False)))",
        "def f(): return Node(2, True)", "the answer has a node whose val is 2, not a bool"),
    "by-value": (
        function(ANCESTOR, [([3, 5, 1, 6], 5, 6), ([3, 5], 5, None)]),
        "def f(root, p): return p.left if p is root.left else root", "def f(root, p): return TreeNode(6)",
        "the answer is a new node, and not one of those that it was given"),
    "trees-in-any-order": (
        function(method("f", "TreeNode[]"), [([[1, None, 2, None], [2, 1], None],)], compare="unordered_all"),
        "def f(): return [None, TreeNode(2, TreeNode(1)), TreeNode(1, None, TreeNode(2))]",
        "def f(): return [None, TreeNode(1, TreeNode(2)), TreeNode(1, None, TreeNode(2))]",
        "in any order, the answer has an extra item [1, 2]"),
    "round-trips": (
        ROUND_TRIPS, RIGHT_CODEC, RIGHT_CODEC.replace("eval(text)", "eval(text).right"),
        'call 2, unpack("TreeNode(1, None, TreeNode(2, None, None))"): the answer has 1 item, expected 3'),
    "any-has-a-type": (
        ROUND_TRIPS, RIGHT_CODEC, RIGHT_CODEC + "    def pack(self, n): return 1",
        "call 1, pack([1, null, 2]): the answer is 1, not a string"),
}


def validate(name, document):
    Draft7Validator(json.loads((ROOT / f"docs/schemas/{name}.schema.json").read_text())).validate(document)


@pytest.mark.parametrize("name", PROBLEMS)
def test_judging_storing_and_answering(name):
    suite, right, wrong, message = PROBLEMS[name]
    validate("suite", suite)
    write("s.json", suite)
    results = judge("s.json", write("right.py", right), write("wrong.py", wrong))
    stored = results.pop("run").stdout
    validate("results", results)
    accepted, rejected = results["solutions"]
    assert accepted["verdict"] == "AC", why(accepted)
    assert (rejected["verdict"], rejected["cases"][0]["message"]) == ("WA", message)
    assert grader("report", write("r.json", stored), "--json", "-").stdout == stored
    assert message in grader("run", "s.json", "wrong.py").stdout
    assert grader("show", "s.json", "1").returncode == 0

    answered = grader("answer", "s.json", "right.py", "--out", "t.json")
    assert answered.returncode == 0 and "Replaced" not in answered.stdout, answered.stdout + answered.stderr
    assert [one["verdict"] for one in judge("t.json", "right.py", "wrong.py")["solutions"]] == ["AC", "WA"]


def test_a_result_that_is_passed_on_is_not_stored_as_the_answer():
    write("s.json", {"class": CODEC, "cases": [{"input": ROUND_TRIPS["cases"][0]["input"]}]})
    written = json.loads(grader("answer", "s.json", write("a.py", RIGHT_CODEC), "--out=-").stdout)
    assert written["cases"][0]["expected"] == [None, ANY, ANY, ANY, [1, None, 2], [1, 2]]


def test_a_result_that_changes_from_run_to_run_is_not_held_against_the_solution():
    source = """import os
class Codec:
    def pack(self, root):
        self.trees = {os.urandom(8).hex(): root}
        return next(iter(self.trees))
    def unpack(self, key): return self.trees[key]
    pair = None
"""
    solution = only(judge(write("s.json", ROUND_TRIPS), write("a.py", source)))
    assert solution["verdict"] == "JE" and "call 1 returns something else each time" in why(solution)


def test_a_small_reply_cannot_stand_for_a_huge_answer():
    source = "def f():\n    head = None\n    for n in range(50_000): head = ListNode(n, head)\n"
    source += "    return [head] * 50_000"
    solution = only(judge(write("s.json", function(method("f", "ListNode[]"), [([],)])), write("a.py", source)))
    assert solution["verdict"] == "WA" and "more than the limit of 10000000 links" in why(solution)


def test_a_malformed_table_is_a_wrong_answer():
    tables = [7, [0], [0, 7], [0, [7]], [0, [[9, -1, 1, None]]], [0, [[0, -1, 1]]], [0, [[0, -1, 1, None, 2]]],
              [1, [[0, -1, 1, None]]], [-1, []], [0, [[0, -1, 1, 5]]], [0, [[0, -1, 1, None]]]]
    source = f"""import os, struct
def wire(value):
    if isinstance(value, list):
        return struct.pack("<cI", b"a", len(value)) + b"".join(map(wire, value))
    return b"n" if value is None else struct.pack("<cq", b"i", value)
def f(n):
    body = struct.pack("<cBq", b"A", 1, 0) + wire({tables}[n])
    os.write(4, struct.pack("<I", len(body)) + body)
    os._exit(0)
"""
    suite = function(method("f", "ListNode", n="int"), [(index, [1]) for index in range(len(tables))])
    assert case_verdicts(only(judge(write("s.json", suite), write("a.py", source)))) == ["WA"] * 10 + ["AC"]


def test_bounds_are_kept_and_change_no_digest():
    bounds = {"min": -2**63, "max": 2**63 - 1, "length": [1, 5], "inner_length": [0, 2],
              "sorted": True, "distinct": False}
    write("plain.json", function(method("f", "int", v="long[][]"), [([], 0)]))
    write("s.json", function(method("f", "int", v={"type": "long[][]", "bounds": bounds}), [([], 0)]))
    written = json.loads(grader("answer", "s.json", write("a.py", "def f(v): return 0"), "--out=-").stdout)
    assert written["function"]["params"][0]["bounds"] == bounds
    assert judge("s.json", "a.py")["suite"]["digest"] == judge("plain.json", "a.py")["suite"]["digest"]
