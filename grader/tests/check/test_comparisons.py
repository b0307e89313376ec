from harness import case_verdicts, judge, only, stdio_suite, write

ECHO = "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())"


def judged(pairs):
    suite = stdio_suite([(printed, expected) for expected, printed in pairs])
    return only(judge(write("s.json", suite), write("echo.py", ECHO)))


def test_a_case_may_choose_its_own():
    suite = stdio_suite([("Sum: 3\n", "3\n")] * 2, compare="contains")
    suite["cases"][1]["compare"] = "lines"
    assert case_verdicts(only(judge(write("s.json", suite), write("echo.py", ECHO)))) == ["AC", "WA"]


def test_an_option_replaces_the_comparison():
    write("test/1.in", "Sum: 3\n")
    write("test/1.out", "3\n")
    assert only(judge("test", write("echo.py", ECHO), "--compare=contains"))["verdict"] == "AC"


def test_a_prompt_earns_a_hint_and_a_wrong_answer_does_not():
    prompted, wrong = judged([("3\n", "Enter a number: 3\n"), ("3\n", "Enter a number: 4\n")])["cases"]
    assert '"contains"' in prompted["message"] and "contains" not in wrong["message"]
