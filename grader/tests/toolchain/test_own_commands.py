"""A user's own compiler, launcher and flags, for functions and for whole programs."""

import os
import shutil
import subprocess

import pytest
from harness import case_verdicts, function_suite, grader, judge, only, require_toolchain, stdio_suite, why, write

# Each solution gives N, which its commands must define as 7, and fails for the argument 0.
C_BODY = "int solution(int n) { if (n == 0) __builtin_trap(); return N; }\n"
C_MAIN = '#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n) == 1) printf("%d", solution(n)); }\n'
SOURCES = {
    "c": ("a.c", C_BODY, C_MAIN),
    "cpp": ("a.cpp", C_BODY, C_MAIN),
    "python": ("a.py", "import os\ndef solution(n): return int(os.environ.get('N', 7 * (not __debug__))) + 0 // n\n",
               "print(solution(int(input())))"),
    "javascript": ("a.js", "function solution(n) { if (!n) throw 0; return Number(process.env.N ?? process.title); }\n",
                   "console.log(solution(Number(require('fs').readFileSync(0))))"),
    "java": ("A.java", 'class Solution { static int solution(int n) { return Integer.getInteger("N") + 0 / n; } }\n',
             "public class A { public static void main(String[] words) {"
             " System.out.println(Solution.solution(new java.util.Scanner(System.in).nextInt())); } }"),
}
FUNCTION = function_suite({"n": "int"}, "int", [(1, 7), (2, 8), (0, 0)], limits={"time_ms": 10_000})
PROGRAM = stdio_suite([("1", "7"), ("2", "8"), ("0", "0")], limits={"time_ms": 10_000})
OUTPUT = ["-o", "{out}", "{sources}"]
CLASSES = ["-cp", "{out}", "{main_stem}"]
needs_clang = pytest.mark.skipif(not shutil.which("clang++"), reason="Clang is not installed")


def define(language, members):
    return "--languages", write("l.json", {"languages": {language: members}})


def judge_both(language, members, *words):
    name, function, main = SOURCES[language]
    return [only(judge(write("s.json", suite), write(name, source), *define(language, members), *words))
            for suite, source in ((FUNCTION, function), (PROGRAM, function + main))]


def assert_obeyed(language, members):
    for solution in judge_both(language, members):
        assert case_verdicts(solution) == ["AC", "WA", "RE"], why(solution)


@pytest.mark.parametrize("language, command", [
    ("cpp", ["env", "X=1", "g++", "-DN=7", "-std=c++17", "-O0", "-Wall", "-Wextra", "-Werror", *OUTPUT]),
    ("cpp", ["nice", "-n", "1", "gcc", "-x", "c++", "{sources}", "-static", "-o{out}", "-l", "m", "-DN=7"]),
    ("cpp", [["g++", "-DN=7", "-c", "{main}", "-o", "a.o"], ["g++", "a.o", "-lm", "-o", "{out}"], ["strip", "{out}"]]),
    ("c", [["sed", "-i", "s/return N/return 7/", "{main}"], [shutil.which("gcc"), "-std=c11", *OUTPUT]]),
    ("c", ["sh", "-c", 'exec gcc -DN=7 "$@"', "sh", *OUTPUT]),
    pytest.param("c", ["ccache", "gcc", "-DN=7", *OUTPUT],
                 marks=pytest.mark.skipif(not shutil.which("ccache"), reason="ccache is not installed")),
    pytest.param("c", ["clang", "-DN=7", "-Wall", "-Werror", "-O2", *OUTPUT, "-lm"], marks=needs_clang),
    pytest.param("cpp", ["env", "clang++", "-DN=7", "-std=c++17", "-Wall", "-Werror", "-static", *OUTPUT],
                 marks=needs_clang),
    pytest.param("cpp", ["clang++", "-DN=7", "-fsanitize=address,undefined", *OUTPUT], marks=needs_clang),
])
def test_a_compile_command_is_obeyed(language, command):
    assert_obeyed(language, {"compile": command})


@pytest.mark.parametrize("language, members", [
    ("python", {"run": ["nice", "python3", "-I", "-O", "{main}"]}),
    ("python", {"run": ["env", "N=7", "python3", "--", "{main}"]}),
    ("python", {"run": ["nice", "env", "N=7", "python3", "{main}"]}),
    ("python", {"compile": ["python3", "-m", "py_compile", "{main}"], "environment": {"N": "7"}}),
    ("javascript", {"run": ["nice", "env", "N=7", "node", "--stack-size=2000", "{main}"]}),
    ("java", {"run": ["env", "java", "-DN=7", "-Xss8m", "-Xmx{memory_mb}m", "-XX:+UseParallelGC", *CLASSES]}),
    ("java", {"compile": ["env", "javac", "-g", "-d", "{out}", "{sources}"],
              "run": ["nice", "java", "-cp", "{out}", "-DN=7", "{main_stem}"]}),
])
def test_a_run_command_is_obeyed(language, members):
    assert_obeyed(language, members)


@pytest.mark.parametrize("language, key, line, words", [
    ("cpp", "compile", "g++ -DN=7", OUTPUT),
    pytest.param("c", "compile", "clang -DN=7", OUTPUT, marks=needs_clang),
    ("python", "run", "python3 -O", ["{main}"]),
    ("javascript", "run", "env N=7 node", ["{main}"]),
    ("java", "run", "java -DN=7", CLASSES),
])
def test_a_wrapper_is_obeyed_whatever_its_name(language, key, line, words):
    write("tools/g++", f'#!/bin/sh\nPATH={os.environ["PATH"]} exec {line} "$@"\n').chmod(0o755)
    assert_obeyed(language, {key: ["./tools/g++", *words]})


def test_functions_may_have_commands_of_their_own():
    function, program = judge_both("c", {"compile": ["gcc", "-DN=8", *OUTPUT],
                                         "function": {"compile": ["gcc", "-DN=7", *OUTPUT]}})
    assert (case_verdicts(function), case_verdicts(program)) == (["AC", "WA", "RE"], ["WA", "AC", "RE"])


@pytest.mark.parametrize("language, name, source, members", [
    ("kotlin", "a.kt", "fun solution(n: Int) = 7",
     {"compile": ["env", "kotlinc", "-nowarn", "-d", "{out}.jar", "{sources}"],
      "run": ["nice", "java", "-jar", "{out}.jar"]}),
    ("typescript", "a.ts", "function solution(n: number) { return 7; }", {"run": ["nice", "node", "{main}.cjs"]}),
    ("rust", "a.rs", "fn main() { print!(\"7\") }", {"compile": ["env", "rustc", "-o", "{out}", "{main}"]}),
    ("ruby", "a.rb", "print ENV['N']", {"run": ["env", "N=7", "ruby", "{main}"]}),
])
def test_other_languages_work_behind_a_launcher(language, name, source, members):
    require_toolchain(language)
    suite = FUNCTION if "solution" in source else PROGRAM
    solution = only(judge(write("s.json", suite), write(name, source), *define(language, members)))
    assert case_verdicts(solution) == ["AC", "WA", "WA"], why(solution)


def test_a_definitions_include_folder_is_searched():
    header = write("headers/n.h", "#define N 7")
    assert_obeyed("c", {"compile": ["gcc", "-I", str(header.parent.resolve()), "-include", "n.h", *OUTPUT]})


@pytest.mark.parametrize("language, members, named", [
    ("c", {"compile": ["sh", "-c", "gcc -DN=7 -o {out} {sources}"]}, "sh -c"),
    ("c", {"compile": ["gcc", "-DN=7", *OUTPUT], "run": ["{out}", "word"]}, "{out} word"),
    ("python", {"run": ["python3", "-O", "{main}", "word"]}, "{main} word"),
])
def test_a_command_that_only_runs_as_written_is_named_for_functions(language, members, named):
    function, program = judge_both(language, members)
    assert function["verdict"] == "JE" and named in why(function), why(function)
    assert case_verdicts(program) == ["AC", "WA", "RE"], why(program)


def test_quite_another_tool_runs_whole_programs():
    words = write("s.json", PROGRAM), write("a.py", 'print "7\\n" if <STDIN>; exit 0;')
    assert case_verdicts(only(judge(*words, *define("python", {"run": ["perl", "{main}"]})))) == ["AC", "WA", "WA"]


@pytest.mark.parametrize("language, members, named", [
    ("c", {"compile": ["env", "absent-cc", *OUTPUT]}, "absent-cc"),
    ("c", {"compile": ["gcc", "-DN=7", "-fbogus", *OUTPUT]}, "-fbogus"),
    ("c", {"compile": ["gcc", "-DN=7", "-fsanitize=leak", *OUTPUT]}, "-fsanitize=leak"),
    ("c", {"compile": ["gcc", "-DN=7", *OUTPUT], "run": ["nice", "{out}"]}, "nice {out}"),
    ("python", {"run": ["nice", "absent-python", "{main}"]}, "absent-python"),
    ("python", {"run": ["python3", "--bogus", "{main}"]}, "--bogus"),
])
def test_a_command_that_cannot_work_is_no_students_failure(language, members, named):
    for solution in judge_both(language, members):
        assert solution["verdict"] == "JE" and named in why(solution), why(solution)


@pytest.mark.parametrize("members, said", [
    ({"builder": "gcc"}, "languages.c.builder"),
    ({"runtime": "jvm"}, "change both"),
    ({"fast_path": "c"}, '"builder" and "runtime"'),
])
def test_a_builder_or_a_runtime_that_does_not_fit_is_refused(members, said):
    run = grader("run", write("s.json", PROGRAM), write("a.c", ""), *define("c", members))
    assert run.returncode == 2 and said in run.stderr, run.stderr


def program_verdict(name, source, language, members):
    solution = only(judge(write("s.json", stdio_suite([("1", "7")], limits={"time_ms": 10_000})), write(name, source),
                          *define(language, members)))
    return solution["verdict"]


def test_a_folder_of_libraries_opens_no_other_file():
    answer = write("course/1.out", "7").resolve()
    write("course/n.c", "int n(void) { return 7; }")
    write("course/N.java", "public class N { public static int n = 7; }")
    subprocess.run("gcc -shared -o libn.so n.c && javac N.java", shell=True, cwd="course", check=True)
    c = {"compile": ["gcc", *OUTPUT, "-L{here}/course", "-ln"]}
    start = "#include <stdio.h>\nint n(void); int main(void) "
    assert program_verdict("a.c", start + '{ printf("%d", n()); }', "c", c) == "AC"
    assert program_verdict("a.c", start + f'{{ puts(fopen("{answer}", "r") ? "7" : "0"); }}', "c", c) == "WA"
    assert program_verdict("a.c", start + f'{{ printf("%d",\n#include "{answer}"\n); }}', "c", c) == "CE"
    java = {"compile": ["javac", "-cp", "{here}/course", "-d", "{out}", "{sources}"],
            "run": ["java", "-cp", "{out}:{here}/course", "{main_stem}"]}
    main = "class A {{ public static void main(String[] a) throws Exception {{ System.out.print({}); }} }}"
    assert program_verdict("A.java", main.format("N.n"), "java", java) == "AC"
    reading = f'new java.io.FileReader("{answer}").read() - 48'
    assert program_verdict("A.java", main.format(reading), "java", java) == "RE"


def test_a_wrapper_around_javac_sees_each_program():
    javac = os.path.realpath(shutil.which("javac"))
    write("strict", '#!/bin/sh\nfor f; do case $f in *.java) ! grep BANNED "$f" || exit 1; esac; done\n'
                    f'exec {javac} -J-XX:-UsePerfData -J-Xmx256m -J-XX:+UseSerialGC "$@"').chmod(0o755)
    members = {"compile": ["./strict", "-d", "{out}", "{sources}"]}
    source = "class A { public static void main(String[] a) { System.out.print(7); } }"
    assert [program_verdict("A.java", source + end, "java", members) for end in ("", "// BANNED")] == ["AC", "CE"]


@pytest.mark.parametrize("more", [["{here}/lib/n.c"], ["-L{here}/lib", "-Wl,-Bstatic,-ln,-Bdynamic"]])
def test_what_a_definition_links_follows_the_sources(more):
    write("lib/n.c", "int n(void) { return 6; }")
    subprocess.run("gcc -c n.c && ar rcs libn.a n.o", shell=True, cwd="lib", check=True)
    write("class/kim/one.c", "int one(void) { return 1; }")
    write("class/kim/main.c",
          '#include <stdio.h>\nint n(void), one(void); int main(void) { printf("%d", n() + one()); }')
    words = define("c", {"compile": ["gcc", *OUTPUT, *more]})
    solution = only(judge(write("s.json", stdio_suite([("1", "7")])), "class", "--students", *words))
    assert solution["verdict"] == "AC", why(solution)


@pytest.mark.parametrize("name, text, command", [
    ("headers/n.h", "#define N {}", ["gcc", "-I{here}/headers", "-include", "n.h"]),
    ("cc", '#!/bin/sh\nexec gcc "$@" -Wl,--defsym=seven={}', ["nice", "{here}/cc", "-no-pie", "-DN=(int)(long)&seven"]),
])
def test_a_change_to_a_file_that_a_command_names_is_compiled_anew(name, text, command):
    source = '#include <stdio.h>\nextern char seven; int main(void) { printf("%d", N); }'
    for number, verdict in (16, "WA"), (7, "AC"):
        write(name, text.format(number)).chmod(0o755)
        assert program_verdict("a.c", source, "c", {"compile": [*command, *OUTPUT]}) == verdict


def test_a_script_in_front_of_the_solution_runs_as_written():
    write("own/harness.py", "import runpy, sys\nrunpy.run_path(sys.argv[-1], {'N': 7})")
    members = {"run": ["python3", "{here}/own/harness.py", "{main}"], "readable": ["own"]}
    assert program_verdict("a.py", "print(N)", "python", members) == "AC"
