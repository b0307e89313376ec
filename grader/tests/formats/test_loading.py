import json
import os

import pytest
from harness import TINY, function_suite, grader, judge, only, write

TEXT = json.dumps({"cases": [{"name": "한글 😀", **TINY}]}, indent=2, ensure_ascii=False)


@pytest.mark.parametrize("content", [
    *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ("\ufeff" + TEXT).encode("utf-16-be"),
    TEXT.replace("\n", "\r\n"),
    "// note\r" + TEXT.replace("\n", "\r"),
    "/* 주석 */".encode("cp949") + TEXT.encode(),
    TEXT.replace('"expected": 1', '"expected": 1.0, // one'),
    TEXT + "\n\x1a",
    json.dumps(json.loads(TEXT)["cases"]),
], ids=range(12))
def test_a_file_loads_however_an_editor_saved_it(content):
    write("내 문제/a b.JSON", content)
    write("내 문제/._a b.json", b"\0\5\26")
    write("내 문제/notes.txt", "not a suite")
    results = judge("내 문제", "reference")
    assert only(results)["verdict"] == "AC"
    assert [(c["name"], c["group"]) for c in results["suite"]["cases"]] == [("a b/한글 😀", "a b")]


def board(*rows):
    return [{"name": "x", "board": rows, "expected": 1}]


@pytest.mark.parametrize("content, words", [
    ("", "the file is empty"),
    (TEXT[:30], "line 4, column 10: the file ends too early"),
    (TEXT.encode("utf-16")[:-1], "UTF-16"),
    (TEXT.replace("😀", "").encode("cp949"), "line 4, column 16: this is not UTF-8"),
    ("[]", "no cases"),
    ("{}", "no cases"),
    ("7", "not a suite"),
    ("[" * 100_000, "nested deeper than the limit of 100"),
    ([{"board": TINY["board"], "expcted": 1}], 'case 1: expcted: unknown key; did you mean "expected"?'),
    ('[{"name": "a", "expected": 1, "expected": 2}]', 'case 1 "a": expected: duplicate key'),
    ([{"name": "2", **TINY}, TINY], 'case 2: name: duplicate case name "2"'),
    (board("R.G", "..", "..."), 'case 1 "x": board: is ragged: row 2 has 2 columns'),
    (board("..G", "...", "..."), "has no R"),
    (board("R.G", ".G.", "..."), "has 2 G"),
    (board("R.G", ".x.", "..."), 'row 2, column 2 is "x"'),
    (board("R.G", "..."), "has 2 rows"),
    (board(), "has 0 rows"),
    ([{**TINY, "expected": 2**31}], "32-bit int cannot hold"),
    ([{**TINY, "expected": 1.5}], "is 1.5, not an int"),
    ([{**TINY, "expected": "1"}], 'the string "1"'),
    ({"cases": [TINY], "limits": {"time_ms": -1}}, "limits.time_ms: is -1"),
    ({"cases": [TINY], "limits": {"time_factor": {"pyton": 2}}}, 'did you mean "python"'),
    ({"cases": [TINY], "groups": {"larg": {"hidden": True}}}, "no case is in this group"),
    ({"cases": [TINY], "format": 2}, "newer"),
    ({"cases": [TINY], "problem": "chess"}, "unknown problem"),
    ({"cases": [TINY], "compare": "unordered"}, "needs an array"),
    (function_suite({"n": "float"}, "int", [(1, 1)]), "function.params[0].type"),
    (function_suite({"n": "long"}, "int", [(2**63, 1)]), "input.n"),
    (function_suite({}, "int", [(1,)], name="a();"), "function.name"),
], ids=range(29))
def test_a_bad_suite_is_refused_with_its_place(content, words):
    run = grader("run", write("bad.json", content))
    assert (run.returncode, run.stdout) == (2, "")
    assert "bad.json" in run.stderr and words in run.stderr


def test_every_fault_of_every_file_is_listed():
    write("s/a.json", board("R..", "..", "...") + [{"board": TINY["board"]}])
    write("s/b.json", "{")
    write("s/c.json", function_suite({}, "int", [(1,)]))
    for stem in "de":
        write(f"s/{stem}.json", {"groups": {"g": {}}, "cases": [{**TINY, "group": "g"}]})
    lines = grader("check", "s").stderr.splitlines()
    assert "6 faults" in lines[0]
    assert [line.strip()[2] for line in lines[1:]] == list("aaabce")


def test_an_oversized_file_is_refused_unread():
    os.truncate(write("huge.json", ""), 2**40)
    run = grader("check", "huge.json")
    assert run.returncode == 2 and "256 MiB" in run.stderr


def test_check_finds_a_wrong_answer():
    run = grader("check", write("s.json", [TINY, {**TINY, "name": "off", "expected": 2}]))
    assert run.returncode == 1
    assert 'case "off": expected is 2, but the answer is 1' in run.stdout
