import json
import os
import re
from pathlib import Path

import pytest
from harness import await_process, function_suite, grader, start, write

# Whether a file exists is all that a solution can learn of the test, so that is how it is held.
HELD = """import ctypes, os, time
def solution(n):
    while n == 6 and os.path.exists({!r}):
        ctypes.CDLL(None).prctl(15, b"asleep")
        time.sleep(0.01)
    return n if n != 3 else -1
"""
WORDS = "run", "s.json", "class", "--json=r.json", "--time-limit=60000"


def suite(numbers=range(10), **settings):
    return write("s.json", function_suite({"n": "int"}, "int", [(n, n) for n in numbers], **settings))


def outcome(path="r.json"):
    """The results without what is measured."""
    results = json.load(open(path))
    for solution in results["solutions"]:
        for case in solution["cases"]:
            for key in "time_ms", "wall_ms", "call_ms", "memory_kb":
                case.pop(key, None)
    return results


def reused(*words, **options):
    return int(re.search(r"Reused (\d+)", grader(*WORDS, "--resume", *words, **options).stdout)[1])


@pytest.fixture
def unbroken(tmp_path):
    suite()
    write("class/a.py", "(")
    write("class/b.py", "def solution(n): return n")
    write("class/c.py", HELD.format(str(tmp_path / "hold")))
    grader(*WORDS, "-j1")
    assert not os.path.exists("r.json.journal")
    return outcome()


def held_run(*words):
    write("hold", "")
    process = start(*WORDS, "-j1", *words)
    await_process(process, "asleep")
    return process


@pytest.mark.parametrize("damage, kept", [
    (lambda text: text, 17), (lambda text: text[:-9], 16), (lambda text: text[:5], 0),
    (lambda text: text.replace(b'"WA"', b'"AC"'), 16),
], ids=["whole", "torn", "torn-heading", "altered"])
def test_a_killed_run_resumes_to_the_same_results(unbroken, damage, kept):
    os.remove("r.json")
    process = held_run()
    process.kill()
    process.communicate()
    os.remove("hold")
    journal = Path("r.json.journal")
    journal.write_bytes(damage(journal.read_bytes()))
    assert reused("-j1") == kept
    assert outcome() == unbroken and not journal.exists()


@pytest.mark.parametrize("words", [[], ["--repeat=2"]], ids=["plain", "repeated"])
def test_a_fresh_run_keeps_a_killed_runs_journal_and_says_how_to_use_it(unbroken, words):
    process = held_run()
    process.kill()
    process.communicate()
    os.remove("hold")
    write("r.json.journal.old", "earlier")
    run = grader(*WORDS, *words)
    assert "mv r.json.journal.old2 r.json.journal" in run.stderr and "--resume" in run.stderr
    assert Path("r.json.journal.old").read_text() == "earlier"
    assert "journal" not in grader(*WORDS).stderr
    os.remove("r.json")
    os.rename("r.json.journal.old2", "r.json.journal")
    assert reused("-j1") == 17 and outcome() == unbroken


def test_a_full_disk_is_exit_3_and_loses_nothing():
    suite(range(1000))
    write("class/a.c", "int solution(int n) { return n; }")
    grader("run", "s.json", "class", "--filter=1")
    full = grader(*WORDS, before=["bash", "-c", 'ulimit -f 60; exec "$@"', "-"])
    assert full.returncode == 3 and "r.json.journal" in full.stderr
    assert 100 < reused() < 1000 and outcome()["solutions"][0]["passed"] == 1000


def test_two_runs_never_write_one_file(unbroken):
    write("copy.json", open("r.json").read())
    process = held_run()
    for words in WORDS, ["report", "copy.json", "--json=./r.json"]:
        run = grader(*words)
        assert run.returncode == 2 and "another run" in run.stderr
    os.remove("hold")
    process.communicate()
    assert outcome() == unbroken


def test_a_change_costs_only_its_own_work(unbroken, tmp_path):
    assert reused("-j1") == 21 and outcome() == unbroken
    write("class/late.py", "def solution(n): return n")
    assert reused() == 21
    write("class/b.py", "def solution(n): return +n")
    assert reused() == 21
    suite([99, *range(1, 10)])
    assert reused() == 28
    assert reused("--rejudge=[bc].py") == 11
    assert reused("--memory-limit=99") == 1
    suite([99, *range(1, 10)], implicit_imports=True)
    assert reused("--memory-limit=99") == 0
    write("r.json", open("r.json").read().replace('"python": "python ', '"python": "python 0'))
    assert reused("--memory-limit=99") == 0


def test_a_judge_error_and_a_stopped_case_are_judged_on_resuming(unbroken):
    process = held_run()
    os.kill(await_process(process, "asleep"), 9)
    process.communicate()
    os.remove("hold")
    assert process.returncode == 3
    assert reused("-j1") == 20 and outcome() == unbroken
    grader(*WORDS, "--fail-fast")
    assert reused("-j1") == 15 and outcome() == unbroken


def test_a_rejudge_that_is_killed_does_not_fall_back_on_old_results(unbroken):
    process = held_run("--rejudge=c.py")
    process.kill()
    process.communicate()
    os.remove("hold")
    assert reused() == 17


def test_results_or_a_journal_that_cannot_be_read_are_left_alone(unbroken):
    for name, text in ("r.json", '{"format": 1, "sui'), ("r.json.journal", "grader journal 2\n"):
        write(name, text)
        run = grader(*WORDS, "--resume")
        assert run.returncode == 2 and name in run.stderr and open(name).read() == text


def test_shards_merge_in_any_order_into_what_one_run_gives(unbroken):
    for count in 2, 4:
        names = [f"{number}-{count}.json" for number in range(1, count + 1)]
        for number, name in enumerate(names, 1):
            run = grader(*WORDS[:3], WORDS[4], "-j1", f"--shard={number}/{count}", f"--json={name}", "--exit-zero")
            assert run.returncode == 0
        assert grader("report", *names[::-1], "--json=merged.json").returncode == 0
        assert outcome("merged.json") == unbroken
    assert [len(outcome(f"{number}-4.json")["solutions"]) for number in range(1, 5)] == [1, 1, 1, 0]

    grader(*WORDS[:3], "--shard=2/2", "--json=limits.json")
    write("class/late.py", "")
    grader(*WORDS[:3], WORDS[4], "--shard=2/2", "--json=roster.json")
    suite(range(9))
    grader(*WORDS[:3], WORDS[4], "--shard=2/2", "--json=other.json")
    for others, said in [
        ([], "missing shard 2/2"), (["2-2.json", "1-2.json"], "repeated"), (["2-4.json"], "number of shards"),
        (["other.json"], "different suite"), (["limits.json"], "limits"), (["roster.json"], "list of solutions"),
    ]:
        run = grader("report", "1-2.json", *others, "--csv=grades.csv")
        assert run.returncode == 2 and said in run.stderr and not os.path.exists("grades.csv")


def test_a_filter_drops_no_finished_work(unbroken):
    assert grader(*WORDS, "--resume", "--filter=1").returncode == 2 and outcome() == unbroken
    os.remove("r.json")
    process = held_run()
    process.kill()
    process.communicate()
    os.remove("hold")
    assert (reused("--filter=1"), reused()) == (3, 17)


def test_resuming_with_fewer_solutions_keeps_the_earlier_results():
    suite = write("tiny.json", [{"board": ["R.G", "...", "..."], "expected": 1}])
    grader("run", suite, "reference", "java-port-bfs", "--json=few.json")
    earlier = open("few.json").read()
    run = grader("run", suite, "reference", "--json=few.json", "--resume")
    assert "such as java-port-bfs" in run.stderr and open("few.json.old").read() == earlier


@pytest.mark.parametrize("words, part, kept", [([], "--only=b.py", 17), (["--only=c.py"], "--only=c.py", None)])
def test_resuming_some_solutions_keeps_the_journal_only_for_others(unbroken, words, part, kept):
    os.remove("r.json")
    process = held_run(*words)
    process.kill()
    process.communicate()
    os.remove("hold")
    assert reused(part) > 0
    assert (reused() if os.path.exists("r.json.journal") else None) == kept
    assert not os.path.exists("r.json.journal")


def test_resuming_one_problem_keeps_the_others_journal(tmp_path):
    os.rename(suite(range(3)), "first.json")
    os.rename(suite(), "second.json")
    write("s.json", {"problems": [{"suite": "first.json"}, {"suite": "second.json"}]})
    for name in "first", "second":
        write(f"class/kim/{name}.py", HELD.format(str(tmp_path / "hold")))
    process = held_run()
    process.kill()
    process.communicate()
    os.remove("hold")
    assert (reused("--problem=second"), reused()) == (6, 13)
