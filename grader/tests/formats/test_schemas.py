import json

import jsonschema
import pytest
from harness import PROBE, ROOT, TINY, function_suite, grader, judge, stdio_suite, write


def validator(name):
    schema = json.loads((ROOT / f"docs/schemas/{name}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


FUNCTION = function_suite({"n": "long[]"}, "double", [([1], 1.5)], compare={"tolerance": 0.1})
PROGRAMS = stdio_suite([("", "1")], flags=["float_tolerance", 0.5])
FULL = {
    "format": 1, "name": "all", "problem": "ricochet", "compare": "exact", "implicit_imports": True,
    "memory_check": True,
    "limits": {"time_ms": 900, "memory_mb": 64, "output_mb": 1, "max_timeouts": 2, "processes": 4,
               "time_factor": {"python": 1.5}},
    "groups": {"g": {"points": 2.5, "scoring": "all", "hidden": True}},
    "cases": [{"name": "a", "group": "g", "hidden": True, **TINY}, {**TINY, "group": "g"}, TINY],
}


@pytest.mark.parametrize("suite, is_valid", [
    (FULL, True), (FUNCTION, True), ([TINY], True), ([], False),
    ({**FULL, "format": 2}, False), ({**FULL, "colour": 1}, False),
    ({**FULL, "limits": {"time_ms": 0}}, False), ({**FULL, "groups": {"g": {"scoring": "x"}}}, False),
    ({**FUNCTION, "problem": "ricochet"}, False), ({**FUNCTION, "compare": {}}, False),
    ({**FUNCTION, "cases": [TINY]}, False), (function_suite({"n": "list<int>"}, "int", [(1, 1)]), False),
    (PROGRAMS, True), ({**PROGRAMS, "problem": "ricochet"}, False), ({**FUNCTION, "flags": []}, False),
    ({**PROGRAMS, "cases": [TINY]}, False), ({**PROGRAMS, "checker": {"path": "s.json"}}, False),
    ([{"expected": 1}], False), ([{**TINY, "board": ["RG"]}], False), ([{**TINY, "hidden": 1}], False),
])
def test_the_schema_and_the_loader_agree(suite, is_valid):
    assert validator("suite").is_valid(suite) == is_valid
    assert (grader("check", write("s.json", suite)).returncode == 0) == is_valid


def test_the_suites_that_we_ship_and_write_are_valid():
    written = [grader("gen", "ricochet", "--out=-", "--rows=4").stdout,
               grader("answer", write("s.json", FULL), "reference", "--out=-").stdout]
    for text in written + [file.read_text() for file in (ROOT / "testcases").rglob("*.json")]:
        validator("suite").validate(json.loads(text))


def test_the_results_that_we_write_are_valid_and_read_back():
    write("s/wrong.py", "def solution(x): print('y' * 9999); return 7")
    write("s/broken.py", "def")
    write("s/other.swift", "")
    write("l/long.py", "def solution(x): return x[1:]")
    large = function_suite({"x": "int[]"}, "int[]", [(list(range(5000)),) * 2])
    for words in [(PROBE, "s", "reference", "--repeat=2", "--filter=*"), (write("f.json", FULL), "s"),
                  (write("large.json", large), "l")]:
        results = judge(*words)
        text = results.pop("run").stdout
        validator("results").validate(results)
        assert grader("compare", write("r.json", text), "r.json").returncode == 0
    results["solutions"][0]["cases"][0]["verdict"] = "OK"
    assert not validator("results").is_valid(results)
