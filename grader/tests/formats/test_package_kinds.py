"""Packages that go beyond one run of a program on standard input."""

import os

import pytest
from harness import case_verdicts, grader, judge, only, why, write
from packages import LIMIT, NEW, acting, package, promises, verify

# The first pass must double the input, and the second halve what the first said.
PASSES = """
import os, sys
given, feedback = int(open(sys.argv[1]).read().split()[-1]), sys.argv[3]
is_second = os.path.exists(feedback + "state")
if INTERACTIVE:
    print("halve" if is_second else "double", given, flush=True)
if int(input()) != (given // 2 if is_second else given * 2):
    sys.exit(43)
if not is_second:
    open(feedback + "state", "w")
    open(feedback + "nextpass.in", "w").write(f"halve {given * 2}")
sys.exit(42)
"""
TWO_WAYS = "*words, n = input().split()\nprint(int(n) // 2 if words == ['halve'] else int(n) * 2)"


def all_kept(*words):
    solutions, run = verify(*words)
    assert solutions and all(promises(solutions).values()) and run.returncode == 0, run.stderr
    return solutions


@pytest.mark.parametrize("kind", ["multi-pass", "[multi-pass, interactive]"])
def test_each_pass_starts_afresh(kind):
    remembers = "import os\nif os.path.exists('n'): exit(1)\nopen('n', 'w')\n" + TWO_WAYS
    package(f"{NEW}{LIMIT}type: {kind}\nallow_file_writing: true\n",
            output_validator__passes_py=PASSES.replace("INTERACTIVE", str("interactive" in kind)),
            submissions__accepted__a_py=remembers,
            submissions__wrong_answer__b_py="print(int(input().split()[-1]) * 2)")
    assert "pass 2" in why(all_kept()["wrong_answer/b.py"])


def test_a_checker_that_asks_for_passes_without_end_is_a_judge_error():
    package(f"{NEW}{LIMIT}type: multi-pass\n",
            output_validator__again_py="import sys\nopen(sys.argv[3] + 'nextpass.in', 'w').write('1')\nexit(42)")
    solution = only(judge("p", write("a.py", ""), "--reveal"))
    assert solution["verdict"] == "JE" and "validation_passes" in why(solution)


def test_answers_may_be_handed_in_as_files():
    package(f"{NEW}{LIMIT}type: submit-answer\n", cases=("secret/a", "secret/b"),
            submissions__accepted__files__a_out="0", submissions__accepted__files__b_out="1",
            submissions__wrong_answer__half__a_out="0", submissions__accepted__program_py=acting())
    assert case_verdicts(all_kept()["wrong_answer/half"]) == ["AC", "WA"]


def test_a_log_beside_a_file_of_answers_is_not_taken_for_it():
    package(f"{NEW}{LIMIT}type: submit-answer\n", cases=("secret/a", "secret/b"),
            submissions__accepted__files__a_out="0", submissions__accepted__files__a_log="took 3 s",
            submissions__accepted__files__b_txt="1")
    assert case_verdicts(all_kept()["accepted/files"]) == ["AC", "AC"]


def test_a_custom_grader_decides_the_score():
    squares = "import sys\nprint('AC', sum(float(line.split()[1]) for line in sys.stdin) ** int(sys.argv[1]))"
    package("type: scoring\n" + LIMIT, cases=("secret/1", "secret/2", "secret/3"), graders__power_py=squares,
            data__testdata_yaml="on_reject: continue",
            data__secret__testdata_yaml="grading: custom\ngrader_flags: 2\non_reject: continue")
    scores = [only(judge("p", write("a.py", acting(*verdicts))))["score"] for verdicts in [(), ("WA",)]]
    assert scores == [9, 4]
    write("p/graders/power.py", "print('fine')")
    assert only(judge("p", "a.py"))["verdict"] == "JE"


def test_included_files_go_by_language():
    package(NEW + LIMIT, include__python3__helper_py="def echo(): print(input())",
            include__default__helper_h='#include <stdio.h>\nvoid echo() { putchar(getchar()); }',
            submissions__accepted__a_py="import helper\nhelper.echo()",
            submissions__accepted__b_c='#include "helper.h"\nint main() { echo(); }')
    all_kept()


def test_a_case_brings_its_files_and_arguments():
    package(NEW + LIMIT, cases=("secret/1",),
            submissions__accepted__a_py="import sys\nprint(open(sys.argv[1]).read())",
            submissions__run_time_error__writes_py="open('new', 'w')")
    write("p/data/secret/1.files/given.txt", "0")
    write("p/data/secret/1.yaml", "args: [given.txt]")
    all_kept()


def test_build_and_run_scripts_start_their_own_tools_and_are_confined():
    package(NEW + LIMIT, submissions__accepted__a_py=acting(), submissions__wrong_answer__b_py="print(7)",
            output_validator__same_c="""#include <stdio.h>
            int main(int n, char** a) { return getc(fopen(a[2], "r")) == getchar() ? 42 : 43; }""")
    write("p/output_validator/build", "#!/bin/sh\ncc -o same same.c\n")
    write("p/output_validator/run", '#!/bin/sh\ncat | "$(dirname "$0")/same" "$@"\n')
    all_kept()
    write("p/output_validator/build", f"#!/bin/sh\ntouch {os.path.abspath('escaped')}\n")
    assert grader("verify", "p").returncode == 3 and not os.path.exists("escaped")


def test_a_static_validator_reads_the_submission():
    no_eval = "import glob\nexit(43 if any('eval(' in open(name).read() for name in glob.glob('*.py')) else 42)"
    package(NEW + LIMIT, static_validator__check_py=no_eval,
            data__secret__test_group_yaml="static_validation_score: pass-fail",
            submissions__accepted__a_py=acting(), submissions__wrong_answer__b_py="print(eval(input()))")
    assert case_verdicts(all_kept()["wrong_answer/b.py"]).count("WA") == 1


def test_spaces_may_stand_in_the_braces_of_a_pattern():
    package(NEW + LIMIT, submissions__rejected__a_py=acting("AC", "AC", "WA"),
            submissions__submissions_yaml="rejected/a.py:\n  secret/{1, 2}: {required: [WA]}")
    all_kept()
