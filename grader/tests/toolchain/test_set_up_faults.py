"""A fault of the suite's build or provided files is JE, and no student can pass their own off as one."""

import importlib.util

import pytest
from courses import write_all
from harness import judge, stdio_suite, verdicts, why, write

RIGHT = '#include <stdio.h>\nint main(void) { puts("ok"); }'
GCC = ["gcc", "main.c", "-o", "app"]


def judge_class(provided, students, **settings):
    write_all(".", provided)
    write("s.json", stdio_suite([("", "ok")], **settings, **({"provided": list(provided)} if provided else {})))
    results = judge("s.json", write_all("class", students), "--students")
    return verdicts(results), {one["name"]: why(one) for one in results["solutions"]}


def test_a_build_may_ask_for_a_sanitizer():
    overflow = '#include <stdio.h>\nint main(int n, char** w) { volatile int a[2]; a[n + 1] = 0; puts("ok"); }'
    leaks = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts(malloc(9) ? "ok" : ""); }'
    found, messages = judge_class({"Makefile": "app: main.c\n\tgcc -g -fsanitize=address main.c -o app"},
                                  {"kim/main.c": leaks, "lee/main.c": overflow}, build=["make"], run=["./app"])
    assert found == {"kim": "AC", "lee": "RE"} and "stack-buffer-overflow" in messages["lee"], messages


def test_a_student_gets_no_memory_by_linking_a_sanitizer():
    hog = ('#include <stdio.h>\n#include <string.h>\nchar a[100 << 20];\n'
           'int main(void) { memset(a, 1, sizeof a); puts("ok"); }')
    makefile = "app:\n\tgcc -fsanitize=undefined -Wl,--no-as-needed main.c -o app"
    found, _ = judge_class({}, {"kim/main.c": hog, "kim/Makefile": makefile},
                           build=["make"], run=["./app"], limits={"memory_mb": 64})
    assert found == {"kim": "MLE"}


@pytest.mark.parametrize("provided, build, cause", [
    ({}, GCC + ["-fsanitize=leak"], "-fsanitize=leak"),
    ({"Makefile": "app:\n\tgcc -fsanitize=address,leak main.c -o app"}, ["make"], "-fsanitize=leak"),
    ({}, GCC + ["-fsanitize=address", "-static-libasan"], "statically"),
    ({}, GCC + ["-lnosuch"], "-lnosuch"),
    ({"Makefile": "CC = gcc-99\napp: main.o\n\t$(CC) main.o -o app"}, ["make"], "gcc-99"),
    ({"b.sh": "gcc-99 main.c -o app"}, ["sh", "b.sh"], "gcc-99"),
])
def test_a_build_that_cannot_work_costs_no_score(provided, build, cause):
    found, messages = judge_class(provided, {"kim/main.c": RIGHT}, build=build, run=["./app"])
    assert found == {"kim": "JE"} and cause in messages["kim"], messages


def test_a_students_own_build_and_words_are_their_own():
    found, messages = judge_class({}, {
        "tool/main.c": RIGHT, "tool/Makefile": "app:\n\tgcc-99 main.c -o app",
        "library/main.c": RIGHT, "library/Makefile": "app:\n\tgcc main.c -lnosuch -o app", "none/main.c": RIGHT,
    }, build=["make"], run=["./app"])
    assert set(found.values()) == {"CE"}, messages


def test_a_tool_that_a_script_does_without_is_no_fault():
    found, messages = judge_class({"b.sh": "gcc-99 --version\ngcc main.c missing.S -o app"},
                                  {"kim/main.c": "int main() { return }"}, build=["sh", "b.sh"], run=["./app"])
    assert found == {"kim": "CE"}, messages


@pytest.mark.parametrize("provided, student, cause", [
    ({"main.py": "import hw\nprint 'ok'"}, "hw.py", "main.py has a syntax error at line 2"),
    ({"main.py": "import unittest", "test_hw.py": "def test(:"}, "hw.py", "test_hw.py has a syntax error"),
    ({"main.c": "int main(void) { return 0 }"}, "hw.c", "main.c has a syntax error at line 1"),
    ({"main.c": '#include "hw.h"\nint main(void) { return 0;'}, "hw.h", "brackets"),
    ({"Main.java": "class Main { public static void main(String[] a) { Hw.run() } }"}, "Hw.java", "syntax error"),
])
def test_a_provided_file_that_cannot_be_parsed_costs_no_score(provided, student, cause):
    found, messages = judge_class(provided, {f"kim/{student}": "\n"})
    assert found == {"kim": "JE"} and cause in messages["kim"], messages


def test_a_students_header_cannot_put_the_blame_on_a_provided_file():
    driver = '#include "hw.h"\n#define CLOSE }\nint main(void) { EACH(i) { } return 0; }'
    found, messages = judge_class({"main.c": driver}, {"kim/hw.h": "#define EACH(i) (", "lee/hw.h": "\n"})
    assert found == {"kim": "CE", "lee": "CE"}, messages


@pytest.mark.parametrize("settings", [{}, {"run": ["python3", "main.py"]}])
def test_a_missing_test_framework_costs_no_score(settings):
    if importlib.util.find_spec("nose2"):
        pytest.skip("nose2 is installed")
    found, messages = judge_class({"main.py": "import hw\nimport nose2"}, {"kim/hw.py": "print('ok')"}, **settings)
    assert found == {"kim": "JE"} and "package nose2" in messages["kim"], messages


def test_a_students_missing_module_is_their_own_fault():
    provided = {"main.py": "import hw\ntry:\n    import nose2\nexcept ImportError:\n    pass", "sample.py": "def ("}
    found, messages = judge_class(provided, {
        "right/hw.py": "print('ok')", "misnamed/homework.py": "", "imports/hw.py": "import nose2.no_such_part"})
    assert found == {"right": "AC", "misnamed": "RE", "imports": "RE"}, messages
