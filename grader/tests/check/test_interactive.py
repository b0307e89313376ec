"""The interactor names a number, and wants its double back."""

import pytest
from harness import case_verdicts, judge, only, stdio_suite, verdicts, why, write

INTERACTOR = r"""#include <stdio.h>
int main(int n, char** words) {
    int number, given;
    fscanf(fopen(words[1], "r"), "%d", &number);
    printf("%d\n", number);
    fflush(stdout);
    if (scanf("%d", &given) != 1 || given != 2 * number) return 43;
    puts("bye");
    return 42;
}"""
RIGHT = "print(2 * int(input()), flush=True)\n"
WRONG = "print(-1, flush=True)\n"
CRASH = "import os; os.abort()"


def interactive_suite(count, time_ms=5000, interactor=("i.c", INTERACTOR), **settings):
    checker = {"path": write(*interactor).name, "protocol": "icpc", "interactive": True, **settings}
    cases = [(str(number), "") for number in range(1, count + 1)]
    return write("s.json", stdio_suite(cases, checker=checker, limits={"time_ms": time_ms}))


def test_who_ended_first_decides_every_time():
    sources = {
        "AC-right.py": RIGHT,
        "AC-talks-on.py": RIGHT + "input(); print('x' * 200000)",
        "WA-silent.py": "",
        "WA-then-crash.py": WRONG + CRASH,
        "WA-then-loop.py": WRONG + "while True: pass",
        "WA-then-reads.py": WRONG + "input(); input()",
        "RE-after-right.py": RIGHT + CRASH,
        "RE-at-once.py": CRASH,
        "RE-mid-word.py": "print(-1, end='', flush=True)\n" + CRASH,
    }
    for name, source in sources.items():
        write(f"class/{name}", source)
    # Eight workers are the load.
    solutions = judge(interactive_suite(100), "class", "-j8")["solutions"]
    assert {one["name"]: set(case_verdicts(one)) for one in solutions} == {name: {name[:2]} for name in sources}


def test_a_stall_is_a_timeout():
    write("class/deadlock.py", "input(); input()")
    write("class/loop-after-right.py", RIGHT + "while True: pass")
    write("class/no-flush.c",
          '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("-1\\n"); scanf("%d", &n); }')
    results = judge(interactive_suite(1, time_ms=100), "class", "-j3")
    assert list(verdicts(results).values()) == ["TLE"] * 3
    assert "flushed" in why(results["solutions"][2])


def test_warm_runtimes_and_the_transcript():
    write("class/A.java", """class A { public static void main(String[] x) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextInt() + 1); in.next(); } }""")
    write("class/a.js", """require("readline").createInterface({input: process.stdin})
        .once("line", (line) => console.log(+line + 1));""")
    results = judge(interactive_suite(2), "class")
    for solution in results["solutions"]:
        assert case_verdicts(solution) == ["AC", "WA"]
        assert solution["cases"][1]["stdout"] == "< 2\n> 3\n"
    assert "transcript" in results["run"].stderr


def test_a_slow_interactor_costs_the_solution_nothing():
    source = "import time\nwhile time.process_time() < 1.5: pass\nprint(1, flush=True)\ninput()\nexit(42)"
    suite = interactive_suite(1, time_ms=100, interactor=("i.py", source))
    assert only(judge(suite, write("a.py", RIGHT)))["verdict"] == "AC"


def test_an_interactor_may_end_the_input_and_wait_for_the_end_of_the_output():
    source = "import os, sys\nos.write(1, b'1 ' * 99999)\nos.close(1)\n" \
        "exit(42 if int(sys.stdin.read()) == 99999 else 43)"
    write("class/counts.py", "import sys; print(len(sys.stdin.read().split()))")
    write("class/crashes.py", CRASH)
    results = judge(interactive_suite(1, interactor=("i.py", source)), "class")
    assert verdicts(results) == {"counts.py": "AC", "crashes.py": "RE"}


@pytest.mark.parametrize("source", [
    CRASH, "exit(0)", "while True: pass", "import time; time.sleep(99)", "import os\nos.close(1)\nwhile True: pass",
])
def test_a_broken_interactor_is_never_the_contestants_fault(source):
    suite = interactive_suite(1, time_ms=50, interactor=("i.py", source))
    suite.write_text(suite.read_text().replace('"interactive"', '"time_ms": 200, "interactive"'))
    assert only(judge(suite, write("a.py", RIGHT)))["verdict"] == "JE"


@pytest.mark.parametrize("pause", ["time.sleep(0.5)", "select.select([], [], [], 0.5)", "select.poll().poll(500)"])
def test_a_wrong_move_is_in_time_however_long_the_interactor_thinks(pause):
    source = f"import select, time\n{pause}\nprint(1, flush=True)\ninput()\n{pause}\nexit(43)"
    suite = interactive_suite(1, time_ms=100, interactor=("i.py", source))
    assert only(judge(suite, write("a.py", "input()\n" + WRONG + "while True: pass")))["verdict"] == "WA"


@pytest.mark.parametrize("interactor", [
    ("i.py", "import os, threading, time\nprint(1, flush=True)\ninput()\n"
             "threading.Thread(target=os.read, args=(0, 1), daemon=True).start()\ntime.sleep(0.1)\nexit(43)"),
    ("i.js", "console.log(1); process.stdin.on('data', () => setTimeout(() => process.exit(43), 100));"),
], ids=["thread", "timer"])
def test_an_interactor_may_think_while_it_listens(interactor):
    suite = interactive_suite(1, interactor=interactor)
    assert only(judge(suite, write("a.py", "input()\n" + WRONG + CRASH)))["verdict"] == "WA"


def test_a_crash_stands_where_the_interactor_polls_for_ever():
    source = "import select, time\nwhile not select.select([0], [], [], 0)[0]: time.sleep(0.001)\nexit(43)"
    suite = interactive_suite(2, time_ms=100, interactor=("i.py", source))
    suite.write_text(suite.read_text().replace('"interactive"', '"time_ms": 200, "interactive"'))
    assert case_verdicts(only(judge(suite, write("a.py", CRASH)))) == ["RE", "RE"]


def test_what_a_testlib_interactor_leaves_is_checked():
    write("i.py", "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())")
    write("odd.py", "import sys\nexit(int(open(sys.argv[2]).read()) % 4 // 2)")
    interactor = {"path": "i.py", "protocol": "testlib", "interactive": True}
    cases = [("1", "2"), ("2", "5"), ("4", "")]
    both = [interactor, {"path": "odd.py", "protocol": "testlib"}]
    for checker, wanted in (interactor, "AC WA JE"), (both, "WA AC AC"):
        results = judge(write("s.json", stdio_suite(cases, checker=checker)), write("a.py", RIGHT))
        assert case_verdicts(only(results)) == wanted.split()


def test_a_solution_may_close_its_output_and_read_on():
    suite = interactive_suite(1, interactor=("i.py", "import sys\nprint(sys.stdin.read())\nexit(42)"))
    assert only(judge(suite, write("a.py", "import os\nos.write(1, b'x')\nos.close(1)\ninput()")))["verdict"] == "AC"


def test_a_long_dialogue_shares_a_core_and_keeps_its_verdicts():
    interactor = """import sys
for turn in range(20000):
    print(turn, flush=True)
    if input() != str(turn): sys.exit(43)
sys.exit(42 if input() == "1" else 43)"""
    start = "import os\nfor turn in range(900): print(input(), flush=True)\n"
    write("class/AC.py", start + "for turn in range(19100): print(input(), flush=True)\n"
                                 "print(len(os.sched_getaffinity(0)))")
    write("class/WA.py", start + WRONG + CRASH)
    write("class/RE.py", start + CRASH)
    for solution in judge(interactive_suite(2, 20_000, ("i.py", interactor)), "class", "-j3")["solutions"]:
        assert set(case_verdicts(solution)) == {solution["name"][:2]}, why(solution)
        assert solution["name"] == "AC.py" or solution["cases"][0]["stdout"].startswith("< 0\n> 0\n< 1\n")


def test_a_dialogue_on_direct_pipes_ends_as_a_relayed_one_does():
    interactor = r"""#include <stdio.h>
int main(int n, char** words) {
    int turns, given;
    fscanf(fopen(words[1], "r"), "%d", &turns);
    for (int turn = turns; turn >= 0; --turn) {
        printf("%d\n", turn), fflush(stdout);
        if (scanf("%d", &given) != 1 || given != turn) return 43;
    }
    if (scanf("%d", &given) == 1) return 43;
    for (int line = 0; line < 200000; ++line) puts("bye");
    return 42;
}"""
    right = 'puts("0"), fflush(stdout);'
    endings = {
        "AC-leaves": right,
        "AC-closes-output": right + "close(1); while (getchar() != EOF) {}",
        "WA-silent": "",
        "WA-then-crash": 'puts("7"), fflush(stdout), abort();',
        "WA-then-loop": 'puts("7"), fflush(stdout); for (;;) {}',
        "WA-closes-input-and-floods": 'close(0); for (int line = 0; line < 200000; ++line) puts("7");',
        "RE-at-once": "abort();",
        "RE-mid-word": 'printf("7"), fflush(stdout), abort();',
        "TLE-waits": "getchar(), getchar();",
    }
    for name, ending in endings.items():
        write(f"class/{name}.c",
              "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main() { int n;"
              f'while (scanf("%d", &n) == 1 && n > 0) printf("%d\\n", n), fflush(stdout); {ending} }}')
    checker = {"path": write("i.c", interactor).name, "protocol": "icpc", "interactive": True}
    suite = stdio_suite([("2", ""), ("8000", "")], checker=checker, limits={"time_ms": 500})
    for solution in judge(write("s.json", suite), "class", "-j4")["solutions"]:
        short, long = solution["cases"]
        assert case_verdicts(solution) == [solution["name"].partition("-")[0]] * 2, (solution["name"], why(solution))
        if long["verdict"] != "AC":
            assert "started twice" in long["message"] and "started twice" not in short["message"]
            assert long["stdout"].startswith("< 8000\n> 8000\n< 7999\n")
