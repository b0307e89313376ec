"""Failures that a solution could hide, and that must still explain themselves."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import case_verdicts, function_suite, grader, judge, only, stdio_suite, verdicts, why, write

PROGRAM_SUITE = stdio_suite([("1\n", "1\n")] * 2)


def judge_class(sources, suite, *words):
    for name, source in sources.items():
        write(f"class/{name}", source)
    solutions = judge(write("s.json", suite), "class", *words)["solutions"]
    assert len(solutions) == len(sources)
    return solutions


def test_a_program_that_hangs_or_crashes_shows_what_it_printed():
    spin = "for (volatile int n = 0;;) n = 0;"
    solutions = judge_class({
        "stdio.c": '#include <stdio.h>\nint main() { printf("got %d", 42); ' + spin + " }",
        "crash.c": '#include <stdio.h>\nint main() { printf("got %d", 42); return *(volatile int*)0; }',
        "unsynced.cpp": '#include <iostream>\nint main() { std::ios::sync_with_stdio(false); '
                        'std::cout << "got " << 42; ' + spin + " }",
        "spin.py": 'print("got", 42, end="")\nwhile True: pass',
        "sleep.py": 'import time\nprint("got", 42, end="")\ntime.sleep(99)',
        "Main.java": 'class Main { public static void main(String[] a) { System.out.print("got 42"); for (;;); } }',
        "spin.js": 'process.stdout.write("got 42"); for (;;);',
    }, PROGRAM_SUITE, "--time-limit=200", "--fail-fast")
    assert {solution["name"]: (solution["verdict"], solution["cases"][0].get("stdout")) for solution in solutions} == {
        solution["name"]: ("RE" if solution["name"] == "crash.c" else "TLE", "got 42") for solution in solutions
    }


def test_a_file_that_a_program_could_not_open_is_named():
    for solution in judge_class({
        "a.c": '#include <stdio.h>\nint main() { freopen("input.txt", "r", stdin); return 0; }',
        "a.cpp": '#include <fstream>\nint open; int main() { std::ifstream in("input.txt"); return open; }',
        "out.cpp": '#include <fstream>\nint main() { std::ofstream("/home/kim/input.txt") << 1; }',
        "a.py": 'try:\n    open("input.txt")\nexcept OSError:\n    pass',
        "a.js": 'try { require("fs").readFileSync("input.txt"); } catch {}',
        "A.java": 'class A { public static void main(String[] a) { '
                  'try { new java.io.FileReader("input.txt"); } catch (Exception e) {} } }',
    }, PROGRAM_SUITE):
        assert case_verdicts(solution) == ["WA", "WA"]
        assert all('input.txt"' in case["message"] for case in solution["cases"]), solution


def test_a_failure_names_no_file_that_only_the_runtime_looked_for():
    for solution in judge_class({
        "a.py": "import decimal, traceback\ntry:\n    1 / 0\nexcept ArithmeticError:\n    traceback.print_exc()",
        "a.js": 'require("readline"); console.log(new Date().toLocaleString());',
        "A.java": "class A { public static void main(String[] a) { System.out.print(new java.util.Date()); } }",
    }, PROGRAM_SUITE):
        assert solution["verdict"] == "WA" and "could not open" not in why(solution)


def test_a_caught_lack_of_memory_is_mentioned():
    for solution in judge_class({
        "a.cpp": "#include <vector>\nstd::vector<char> all;\n"
                 "int solution() { try { all.reserve(1L << 40); } catch (...) {} return 0; }",
        "a.c": "#include <stdlib.h>\nvoid* all; int solution(void) { return (all = malloc(1L << 40)) != 0; }",
        "a.py": "def solution():\n    try:\n        return len([0] * 10**11)\n"
                "    except MemoryError:\n        return 0",
        "A.java": "class A { int solution() { try { return new long[1 << 27].length; } "
                  "catch (Throwable e) { return 0; } } }",
    }, function_suite({}, "int", [(1,)] * 2), "--memory-limit=64"):
        assert case_verdicts(solution) == ["WA", "WA"]
        assert all("out of memory" in case["message"] for case in solution["cases"]), solution


def test_a_program_that_exits_after_catching_it_is_explained_too():
    for solution in judge_class({
        "a.cpp": "#include <vector>\nstd::vector<char> all;\n"
                 "int main() { try { all.reserve(1L << 40); } catch (...) {} }",
        "A.java": "class A { static long[] all; public static void main(String[] a) { "
                  "try { all = new long[1 << 27]; } catch (Throwable e) { System.exit(0); } } }",
    }, PROGRAM_SUITE, "--memory-limit=64"):
        assert solution["verdict"] == "WA" and "out of memory" in why(solution)


def test_endless_recursion_in_python_fails_as_in_plain_python():
    slow_descent = "def down(n):\n    sum(range(200))\n    return down(n + 1) + 1\n"
    deep_then_endless = "def down(n):\n    return n and down(n - 1)\ndown(50_000)\nwhile True: pass"
    solutions = judge_class({
        "endless.py": slow_descent + "down(0)",
        "asked-for-it.py": "import sys\nsys.setrecursionlimit(10**7)\n" + slow_descent + "down(0)",
        "came-back.py": deep_then_endless,
    }, PROGRAM_SUITE, "--time-limit=300", "--memory-limit=1024")
    assert {solution["name"]: solution["verdict"] for solution in solutions} == {
        "endless.py": "RE", "asked-for-it.py": "TLE", "came-back.py": "TLE",
    }
    assert "RecursionError" in why(solutions[2])


def test_endless_recursion_in_python_fails_alike_wherever_the_time_runs_out():
    files = {"endless.py": "def down(n):\n    return down(n + 1) + 1\ndown(0)"}
    for limit_ms in 200, 300, 400, 500, 700, 1000:
        [solution] = judge_class(files, PROGRAM_SUITE, f"--time-limit={limit_ms}")
        assert solution["verdict"] == "RE", limit_ms


def test_the_method_of_solution_comes_before_a_helper_of_its_name():
    solutions = judge_class({
        "helper.py": "def total(n):\n    return n\nclass Solution:\n    def total(self, n):\n"
                     "        return total(n) + 1",
        "wrapper.py": "class Solution:\n    def total(self, n):\n        return n\n"
                      "def total(n):\n    return Solution().total(n) + 1",
        "helper.cpp": "int total(int n) { return n; }\n"
                      "class Solution {\npublic:\n    int total(int n) { return ::total(n) + 1; }\n};",
        "declared.cpp": "int total(int n);\nstruct Solution {\n    int total(int n) { return ::total(n) + 1; }\n};\n"
                        "int total(int n) { return n; }",
        "wrapper.cpp": "class Solution {\npublic:\n    int total(int n) { return n; }\n};\n"
                       "int total(int n) { return Solution().total(n) + 1; }",
        "helper.js": "function total(n) { return n; }\nclass Solution { total(n) { return total(n) + 1; } }",
        "wrapper.js": "class Solution { total(n) { return n; } }\n"
                      "function total(n) { return new Solution().total(n) + 1; }",
        "Helper.java": "public class Helper { public static int total(int n) { return n; } }\n"
                       "class Solution { int total(int n) { return Helper.total(n) + 1; } }",
    }, function_suite({"n": "int"}, "int", [(1, 2)], name="total"))
    assert [solution["name"] for solution in solutions if solution["verdict"] != "AC"] == []


def test_a_cold_jvm_does_not_decide_a_verdict():
    # It stands for a library that is slow until the JVM has compiled it: interned strings outlive a case.
    source = write("A.java", """class A { int solution(int answer) {
        String mark = new String(new char[] {'w', 'a', 'r', 'm', '?'});
        if (mark.intern() == mark) for (long end = System.nanoTime() + 400_000_000; System.nanoTime() < end;);
        return answer; } }""")
    suite = write("s.json", function_suite({"answer": "int"}, "int", [(1, 1), (2, 2), (3, 0), (4, 4)]))
    for jobs in "-j1", "-j4":
        assert case_verdicts(only(judge(suite, source, "--time-limit=150", jobs))) == ["AC", "AC", "WA", "AC"]


@pytest.mark.parametrize("file, tool, answer, least", [
    ("a.js", "node", f"echo {shutil.which('node')}; echo v12.22.9", "18"),
    ("a.cpp", "g++", 'echo "gcc version 9.4.0" >&2; echo " /bin/cc1plus -E" >&2', "10"),
])
def test_a_runtime_that_is_too_old_is_named(file, tool, answer, least):
    write(f"old/{tool}", f"#!/bin/sh\n{answer}\n").chmod(0o755)
    environment = {**os.environ, "PATH": f"{os.path.abspath('old')}:{os.environ['PATH']}"}
    results = judge(write("s.json", PROGRAM_SUITE), write(file, ""), env=environment)
    assert verdicts(results) == {file: "JE"} and f"needs version {least} or later" in why(only(results))


@pytest.mark.parametrize("encoding, word", [("ISO-8859-1", "größe"), ("GBK", "你好"), ("Shift_JIS", "表示")])
def test_a_stated_source_encoding_is_obeyed(encoding, word):
    suite = write("s.json", function_suite({}, "string", [(word,)]))
    for name, source in {
        "a.py": 'def solution(): return "@"', "a.js": 'const solution = () => "@";',
        "a.c": 'const char* solution(void) { return "@"; }', "A.java": 'class A { String solution() { return "@"; } }',
    }.items():
        write(f"class/{name}", source.replace("@", word).encode(encoding))
    write("class/utf8.py", f'def solution(): return "{word}"')
    assert set(verdicts(judge(suite, "class", "--source-encoding", encoding)).values()) == {"AC"}
    for solution in judge(suite, "class")["solutions"]:
        assert (solution["verdict"] == "AC") == (solution["name"] == "utf8.py")
        assert solution["verdict"] == "AC" or "--source-encoding" in solution["message"]


def test_a_wrong_source_encoding_is_named():
    suite = write("s.json", function_suite({}, "int", [(1,)]))
    source = write("a.py", b"def solution(): return len('\xff\xff')")
    unknown = grader("run", suite, source, "--source-encoding=klingon")
    assert unknown.returncode == 2 and "klingon" in unknown.stderr
    unfit = only(judge(suite, source, "--source-encoding=GBK"))
    assert unfit["verdict"] == "WA" and "GBK" in unfit["message"]


def test_a_function_is_loaded_against_its_own_compilers_newer_library(tmp_path):
    def own_file(name):
        return Path(subprocess.check_output(["g++", f"-print-file-name={name}"], text=True).strip()).resolve()

    # A copy of the compiler under a prefix of its own, whose library claims a later version.
    driver = Path(shutil.which("g++")).resolve()
    prefix, parts = driver.parent.parent, own_file("libgcc.a").parent
    copy = tmp_path / "newer" / parts.relative_to(prefix)
    copy.mkdir(parents=True)
    write("newer/bin/g++", driver.read_bytes()).chmod(0o755)
    for folder in "include", "libexec":
        os.symlink(prefix / folder, f"newer/{folder}")
    for part in parts.iterdir():
        if part.name != "libstdc++.so":
            os.symlink(part, copy / part.name)
    library = write(tmp_path / "newer/lib/libstdc++.so.6.0.999", own_file("libstdc++.so").read_bytes())
    for link in copy / "libstdc++.so", library.with_name("libstdc++.so.6"):
        os.symlink(library, link)
    source = write("a.cpp", "#include <dlfcn.h>\n#include <exception>\nconst char* solution() { Dl_info found; "
                            "dladdr((void*)std::terminate, &found); return found.dli_fname; }")
    suite = write("s.json", function_suite({}, "string", [(str(library.with_name("libstdc++.so.6")),)]))
    solution = only(judge(suite, source, env={**os.environ, "PATH": f"{tmp_path}/newer/bin:{os.environ['PATH']}"}))
    assert solution["verdict"] == "AC", why(solution)


def test_a_solution_cannot_pass_its_failure_off_as_the_judges():
    source = write("a.py", 'import grader_wire\ndef solution(): grader_wire.finish(b"P", "not my fault")')
    assert only(judge(write("s.json", function_suite({}, "int", [(1,)])), source))["verdict"] == "RE"
