"""Nodes, in-place answers and classes, in every language that has a file in fixtures/interfaces.

Such a file, named ID.txt, holds submissions under lines that read

    === SUITE/FILE VERDICT [A PATTERN THAT THE MESSAGE HOLDS]

It has a right one for each suite below, and may add others.
"""

import re
import shutil

import pytest
from harness import FIXTURES, judge, require_toolchain, why, write
from interfaces import calls, function, method, node, parameters

DEEP = 100_000
LEFT_CHAIN = [0, *(item for value in range(1, DEEP) for item in (value, None))]
RIGHT_CHAIN = [0, *(item for value in range(1, DEEP) for item in (None, value))]

SUITES = {
    # Joins the lists in their order, and reverses the whole.
    "lists": function(
        method("joinReversed", "ListNode", lists="ListNode[]"),
        [([[1, 2], [], [3]], [3, 2, 1]), ([], []), ([None, [-7]], [-7]),
         ([list(range(DEEP))], list(range(DEEP))[::-1])],
    ),
    # Swaps the children of every node, in place.
    "tree": function(
        method("mirror", "void", {"result": "root"}, root="TreeNode"),
        [([1, None, 2, 3], [1, 2, None, None, 3]), ([], []), ([4, 2, 7, 1, 3, 6, 9], [4, 7, 2, 9, 6, 3, 1]),
         (LEFT_CHAIN, RIGHT_CHAIN)],
    ),
    # Replaces each `old` in the grid by `fresh`, in place.
    "grid": function(
        method("replaceAll", "void", {"result": "grid"}, grid="char[][]", old="char", fresh="char"),
        [([["a", "b"], ["b", "."]], "b", "X", [["a", "X"], ["X", "."]]), ([[], ["\""]], "\"", " ", [[], [" "]]),
         ([], "a", "b", [])],
    ),
    # Moves the items that differ from `val` to the front, in their order, and returns their number.
    "first-items": function(
        method("removeElement", "int", {"result": "nums"}, nums="int[]", val="int"),
        [([3, 2, 2, 3, -2**31], 3, [2, 2, -2**31]), ([], 0, []), ([1, 1], 1, []),
         (list(range(100)), 0, list(range(1, 100)))],
    ),
    # Holds the values of the tree, in order from left to right. `add` appends, `total` sums, `last` gives
    # the last `count` values, `asList` gives all as a new list, and `label` gives the name and the mark.
    "class": {
        "class": {
            "name": "Shelf",
            "constructor": parameters(name="string", root="TreeNode"),
            "methods": [method("add", "void", value="int"), method("total", "long"),
                        method("last", "int[]", count="int"), method("asList", "ListNode"),
                        method("label", "string", mark="char")],
        },
        "cases": [
            calls(("Shelf", ["a", [2, 1, 3]], None), ("last", [2], [2, 3]), ("add", [2**31 - 1], None),
                  ("last", [2], [3, 2**31 - 1]), ("total", [], 2**31 + 5), ("asList", [], [1, 2, 3, 2**31 - 1]),
                  ("label", ["!"], "a!")),
            calls(("Shelf", ["한", []], None), ("asList", [], []), ("last", [0], []), ("total", [], 0),
                  ("add", [-4], None), ("asList", [], [-4]), ("label", ["?"], "한?")),
            calls(("Shelf", ["", [1]], None)),
        ],
    },
    "random": function(
        method("copyRandomList", "Node", {"copy": True}, head="Node"),
        [(rows, rows) for rows in ([[7, None], [13, 0], [11, 4], [10, 2], [1, 0]], [[1, 0]], [])],
        nodes=node("list", val="int", next="Node", random="Node"),
    ),
    "graph": function(
        method("cloneGraph", "Node", {"copy": True}, node="Node"),
        [(rows, rows) for rows in ([[2, 4], [1, 3], [2, 4], [1, 3]], [[]], [])],
        nodes=node("adjacency", val="int", neighbors="Node[]"),
    ),
    # The node at which the cycle starts, or null. It is given, so its identity must survive the call.
    "cycle": function(
        method("detectCycle", "ListNode", {"notation": "index"}, head="ListNode",
               pos={"type": "int", "tail_of": "head"}),
        [([3, 2, 0, 2], 1, 1), ([1], 0, 0), ([1, 2], -1, -1), ([], -1, -1)],
    ),
}


def forms_of(language):
    parts = re.split(r"^=== (\S+?)/(\S+) (\w+) ?(.*)\n", (FIXTURES / f"interfaces/{language}.txt").read_text(),
                     flags=re.M)
    return list(zip(*(parts[first::5] for first in range(1, 6))))


# Kotlin runs on Java's runner, and its compiler takes long to start for each suite.
@pytest.mark.parametrize("language, suite", [
    (path.stem, suite)
    for path in sorted(FIXTURES.glob("interfaces/*.txt"))
    for suite in (("lists", "class", "graph") if path.stem == "kotlin" else SUITES)
])
def test_interface(language, suite):
    require_toolchain(language)
    check_interface(language, suite)


@pytest.mark.skipif(not shutil.which("clang++"), reason="Clang is not installed")
@pytest.mark.parametrize("suite", ["lists", "grid", "class", "graph"])
@pytest.mark.parametrize("language, compiler", [("c", "clang"), ("cpp", "clang++")])
def test_interface_under_clang(language, compiler, suite):
    definition = {"languages": {language: {"compile": [compiler, "-o", "{out}", "{sources}"]}}}
    check_interface(language, suite, "--languages", write("clang.json", definition))


def check_interface(language, suite, *words):
    forms = {name: rest for own_suite, name, *rest in forms_of(language) if own_suite == suite}
    assert "AC" in [verdict for verdict, _, _ in forms.values()]
    for name, (_, _, source) in forms.items():
        write(f"class/{name}", source)
    path = write("s.json", {**SUITES[suite], "implicit_imports": True, "limits": {"time_ms": 10_000}})
    solutions = judge(path, "class", "--fail-fast", "--language", language, *words)["solutions"]
    assert len(solutions) == len(forms)
    surprises = [
        (solution["name"], solution["verdict"], why(solution)) for solution in solutions
        if solution["verdict"] != forms[solution["name"]][0]
        or not re.search(forms[solution["name"]][1], why(solution), re.S)
    ]
    assert surprises == [], surprises


def test_a_subtree_may_stand_in_several_places_but_not_without_bound():
    source = write("a.py", "def full(depth):\n    node = None\n"
                           "    for _ in range(depth): node = TreeNode(0, node, node)\n    return node")
    suite = function(method("full", "TreeNode", {}, depth="int"), [(3, [0] * 7), (60, [])])
    shared, endless = judge(write("s.json", {**suite, "implicit_imports": True}), source)["solutions"][0]["cases"]
    assert (shared["verdict"], endless["verdict"]) == ("AC", "WA") and "limit" in endless["message"]
