import json

from harness import TINY, function_suite, grader, judge, only, write


def test_a_file_in_another_encoding_is_judged():
    write("내 문제/a b.JSON", json.dumps([{"name": "한글 😀", **TINY}], ensure_ascii=False).encode("utf-16"))
    results = judge("내 문제", "reference")
    assert only(results)["verdict"] == "AC" and results["suite"]["cases"][0]["name"] == "a b/한글 😀"


def test_a_bad_suite_is_bad_input():
    run = grader("run", write("bad.json", {"cases": [TINY], "limits": {"time_factor": {"pyton": 2}}}))
    assert (run.returncode, run.stdout) == (2, "")
    assert "bad.json" in run.stderr and 'did you mean "python"' in run.stderr


def board(*rows):
    return [{"name": "x", "board": rows, "expected": 1}]


def test_every_fault_of_every_file_is_listed():
    write("s/a.json", board("R..", "..", "...") + [{"board": TINY["board"]}])
    write("s/b.json", "{")
    write("s/c.json", function_suite({}, "int", [(1,)]))
    for stem in "de":
        write(f"s/{stem}.json", {"groups": {"g": {}}, "cases": [{**TINY, "group": "g"}]})
    lines = grader("check", "s").stderr.splitlines()
    assert "6 faults" in lines[0]
    assert [line.strip()[2] for line in lines[1:]] == list("aaabce")


def test_check_finds_a_wrong_answer():
    run = grader("check", write("s.json", [TINY, {**TINY, "name": "off", "expected": 2}]))
    assert run.returncode == 1
    assert 'case "off": expected is 2, but the answer is 1' in run.stdout
