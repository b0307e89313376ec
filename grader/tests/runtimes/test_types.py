import random
import re
import struct

import pytest
from harness import function_suite, grader, judge, verdicts, why, write

SCALARS = {  # In C++, Java and C.
    "int": ("int", "int", "int"),
    "long": ("long long", "long", "long long"),
    "double": ("double", "double", "double"),
    "bool": ("bool", "boolean", "_Bool"),
    "string": ("std::string", "String", "char*"),
}
BOXED = {"int": "Integer", "long": "Long", "double": "Double", "bool": "Boolean", "string": "String"}


def random_value(chance, scalar, depth):
    if depth:
        return [random_value(chance, scalar, depth - 1) for _ in range(chance.choice([0, 1, 2, 4]))]
    if scalar == "bool":
        return chance.random() < 0.5
    if scalar == "string":
        return "".join(chance.choices('a "\\\n\r\t\x01\x7fé한😀\ufeff\uffff\u2028', k=chance.randrange(6)))
    if scalar == "double":
        any_finite = struct.unpack("<d", struct.pack("<Q", chance.randrange(0x7FF << 52)))[0]
        return chance.choice([0.1, -0.0, 3.0, 5e-324, 1e300, 2.0**63, any_finite, -any_finite])
    half = 2**31 if scalar == "int" else 2**63
    near_limits = [0, -1, half - 1, -half, 2**53 % half, (2**53 + 1) % half, -((2**53 - 1) % half)]
    return chance.choice(near_limits + [chance.randrange(-half, half)] * 3)


def echoes(scalar, depth):
    cpp, java, c = SCALARS[scalar]
    cpp = "std::vector<" * depth + cpp + ">" * depth
    lists = "java.util.List<" * depth + BOXED[scalar] + ">" * depth
    java += "[]" * depth
    sources = {
        "e.cpp": f"#include <string>\n#include <vector>\n{cpp} solution({cpp} x) {{ return x; }}",
        "arrays.java": f"class A {{ {java} solution({java} x) {{ return x; }} }}",
        "lists.java": f"class A {{ {lists} solution({lists} x) {{ return x; }} }}",
        "e.py": "def solution(x): return x",
        "e.js": "const solution = (x) => x;",
    }
    in_c = [
        f"{c} solution({c} x) {{ return x; }}",
        f"{c}* solution({c}* x, int n, int* size) {{ *size = n; return x; }}",
        f"{c}** solution({c}** x, int n, int* w, int* size, int** sizes) {{ *size = n; *sizes = w; return x; }}",
    ]
    return {**sources, "e.c": in_c[depth]} if depth < 3 else sources


@pytest.mark.parametrize("scalar, depth", [(s, d) for s in SCALARS for d in (0, 2)] + [("long", 1), ("string", 4)])
def test_every_type_makes_the_round_trip(scalar, depth):
    chance = random.Random(f"{scalar}{depth}")
    kind = scalar + "[]" * depth
    cases = [(random_value(chance, scalar, depth),) * 2 for _ in range(40)]
    sources = echoes(scalar, depth)
    for name, source in sources.items():
        write(f"class/{name}", source)
    results = judge(write("s.json", function_suite({"x": kind}, kind, cases)), "class")
    assert verdicts(results) == dict.fromkeys(sources, "AC"), [why(s) for s in results["solutions"]]


def test_the_round_trips_leave_out_no_type():
    """A new type needs a row in SCALARS, and the like in test_go_and_rust.py and test_csharp.py."""
    said = grader("check", write("s.json", function_suite({}, "unknown", [(0,)]))).stderr
    names = re.search("is no type; use (.*), ListNode", said)[1].split(", ")
    assert set(names) == {*SCALARS, "char"}  # test_every_interface.py covers char.


def test_every_type_makes_the_round_trip_as_a_nodes_field():
    chance = random.Random(0)
    fields = [{"name": f"{scalar}Field", "type": scalar} for scalar in SCALARS]
    nodes = {"Node": {"notation": "list", "fields": [*fields, {"name": "next", "type": "Node"}]}}
    rows = [[random_value(chance, scalar, 0) for scalar in SCALARS] for _ in range(20)]
    write("class/e.cpp", "Node* solution(Node* x) { return x; }")
    write("class/e.java", "class A { Node solution(Node x) { return x; } }")
    write("class/e.js", "const solution = (x) => x;")
    write("class/e.py", "def solution(x): return x")
    results = judge(write("s.json", function_suite({"x": "Node"}, "Node", [(rows, rows)], nodes=nodes)), "class")
    assert list(verdicts(results).values()) == ["AC"] * 4, [why(s) for s in results["solutions"]]


def test_a_zero_character_and_a_large_value_arrive_and_c_says_that_it_cannot():
    for name, source in echoes("string", 0).items():
        write(f"class/{name}", source)
    suite = function_suite({"x": "string"}, "string", [("a\0b",) * 2, ("한" * 400_000,) * 2])
    in_c, *others = sorted(judge(write("s.json", suite), "class")["solutions"], key=lambda s: s["name"] != "e.c")
    assert [solution["verdict"] for solution in others] == ["AC"] * 5
    assert "C has no convention" in why(in_c) and in_c["passed"] == 1


@pytest.mark.parametrize("parameter, returns, source, said", [
    ("int[][][]", "int", "int solution(int*** x) { return 0; }", "C has no convention for int[][][]"),
    ("int[]", "int[]", "int* solution(int x[]) { return x; }", "size_t x_len, int* returnSize"),
])
def test_c_says_plainly_where_it_has_no_convention(parameter, returns, source, said):
    suite = function_suite({"x": parameter}, returns, [([], 0 if returns == "int" else [])])
    (solution,) = judge(write("s.json", suite), write("s.c", source))["solutions"]
    assert solution["verdict"] == "CE" and said in solution["message"]


def test_c_takes_a_grid_in_each_usual_way():
    for index, parameters in enumerate([
        "int** g, size_t rows, size_t cols", "int g[][2], size_t rows, size_t cols",
        "const int* const* g, const int rows, int* widths", "long long** g, int rows, int cols",
    ]):
        write(f"class/{index}.c", f"#include <stddef.h>\nint solution({parameters}) {{ return g[rows - 1][1]; }}")
    suite = function_suite({"g": "int[][]"}, "int", [([[1, 2], [3, 4], [5, 6]], 6)])
    assert list(verdicts(judge(write("s.json", suite), "class")).values()) == ["AC"] * 4


WRONG_TYPES = {
    "text.py": ('def solution(): return "1"', 'the string "1"'),
    "none.py": ("def solution(): pass", "None"),
    "bool.py": ("def solution(): return True", "the bool true"),
    "huge.py": ("def solution(): return 2**64 + 1", "beyond 64 bits"),
    "wraps.py": ("def solution(): return 2**32 + 1", "32-bit"),
    "set.py": ("def solution(): return {1}", "set"),
    "nan.js": ("const solution = () => NaN", "NaN"),
    "undefined.js": ("function solution() {}", "undefined"),
    "promise.js": ("async function solution() { return 1; }", "Promise"),
    "array.js": ("const solution = () => [1]", "the array [1]"),
    "null.java": ("class A { Integer solution() { return null; } }", "null"),
    "fraction.c": ("double solution(void) { return 1.5; }", "1.5"),
    "bool.cpp": ("bool solution() { return true; }", "the bool true"),
    "wraps.cpp": ("long long solution() { return (1LL << 32) + 1; }", "4294967297"),
}


def test_a_wrong_type_of_answer_is_wrong_and_says_what_came_back():
    for name, (source, _) in WRONG_TYPES.items():
        write(f"class/{name}", source)
    solutions = judge(write("s.json", function_suite({}, "int", [(1,)])), "class")["solutions"]
    assert len(solutions) == len(WRONG_TYPES)
    for solution in solutions:
        assert solution["verdict"] == "WA" and WRONG_TYPES[solution["name"]][1] in why(solution), solution


def test_no_tolerance_accepts_nan_or_infinity():
    for name, answer in {"nan": "float('nan')", "inf": "float('inf')", "near": "1.4", "whole": "1"}.items():
        write(f"class/{name}.py", f"def solution(): return {answer}")
    suite = function_suite({}, "double", [(1.0,)], compare={"tolerance": 1e9})
    assert verdicts(judge(write("s.json", suite), "class")) == {
        "inf.py": "WA", "nan.py": "WA", "near.py": "AC", "whole.py": "AC"}


def test_a_grid_of_single_characters_may_be_taken_as_chars():
    write("class/a.c", "int solution(char** g, int rows, int* widths) { return g[1][widths[1] - 1] - '0'; }")
    write("class/a.cpp", "#include <vector>\nint solution(std::vector<std::vector<char>>& g) { return g[1][1] - '0'; }")
    write("class/a.java", "class A { int solution(char[][] g) { return g[1][1] - '0'; } }")
    suite = function_suite({"g": "string[][]"}, "int", [([["1", "2"], ["3", "4"]], 4)])
    assert list(verdicts(judge(write("s.json", suite), "class")).values()) == ["AC"] * 3
