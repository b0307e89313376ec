"""A suite's flag is obeyed, or refused by name."""

import os
import subprocess

import pytest
from harness import grader, judge, only, require_toolchain, stdio_suite, why, write

COUNTER = "package course; public class Counter { static int n; public static int next() { return ++n; } }"
USERS = {
    "java": ("Main.java",
             "class Main { public static void main(String[] a) { System.out.println(course.Counter.next()); } }"),
    "kotlin": ("main.kt", "fun main() = println(course.Counter.next())"),
}


def suite_with(language, flags, **settings):
    return write("s.json", stdio_suite([("", "1")] * 2, compile_flags={language: flags}, **settings))


@pytest.mark.parametrize("language, flags, provided", [
    ("java", ["-cp", ".:lib/*"], ["lib"]),
    ("java", ["--class-path={here}/classes"], []),
    ("kotlin", ["-classpath", "lib/course.jar"], ["lib"]),
])
def test_a_class_path_holds_as_it_compiles_and_as_it_runs(language, flags, provided):
    require_toolchain(language)
    os.mkdir("lib")
    subprocess.run(["javac", "-d", "classes", write("source/Counter.java", COUNTER)], check=True)
    subprocess.run(["jar", "cf", "lib/course.jar", "-C", "classes", "."], check=True)
    flags = [flag.format(here=os.getcwd()) for flag in flags]
    suite = suite_with(language, flags, **({"provided": provided} if provided else {}))
    solution = only(judge(suite, write(*USERS[language]), "-j1"))
    assert solution["verdict"] == "AC", why(solution)


@pytest.mark.parametrize("command", [["check"], ["run", "--language"]], ids=["check", "run"])
@pytest.mark.parametrize("language, flags, named", [
    ("java", ["-cp", "absent.jar"], "absent.jar"),
    ("java", ["-sourcepath", "src"], "-sourcepath"),
    ("java", ["-encoding", "Cp1252"], "--source-encoding"),
    ("c", ["-fsanitize=leak"], "-fsanitize=leak"),
])
def test_a_flag_that_cannot_be_obeyed_is_refused(command, language, flags, named):
    solution = [*command[1:], language, write("a.txt", "")] if command[1:] else []
    run = grader(command[0], suite_with(language, flags), *solution)
    assert run.returncode == 2 and named in run.stderr, run.stderr


def test_include_and_library_folders_are_searched():
    write("headers/one.h", "int one(void);")
    os.mkdir("lib")
    subprocess.run(["gcc", "-shared", "-o", "lib/libone.so", write("one.c", "int one(void) { return 1; }")], check=True)
    source = write("work/a.c", '#include <one.h>\n#include <stdio.h>\nint main() { printf("%d", one()); }')
    suite = suite_with("c", ["-I", "headers", f"-L{os.getcwd()}/lib", "-lone"], provided=["headers"])
    solution = only(judge(suite, source))
    assert solution["verdict"] == "AC", why(solution)


def test_cpp17_is_accepted_unless_the_suite_chooses_the_standard():
    source = write("a.cpp", "#include <cstdio>\nint main() { int concept = 1; std::printf(\"%d\", concept); }")
    assert only(judge(suite_with("cpp", ["-Wextra"]), source))["verdict"] == "AC"
    assert only(judge(suite_with("cpp", ["-std=gnu++20"]), source))["verdict"] == "CE"
