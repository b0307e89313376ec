"""Executables and command lines as solutions."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import (BUILD, FIXTURES, GRADER, await_process, case_verdicts, function_suite, grader, judge, only, start,
                     stdio_suite, verdicts, why, write)

DOUBLES = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
CALLS = '#include <stdio.h>\nint outer(int);\nint main() { int n; scanf("%d", &n); printf("%d", outer(n)); }'


def build(target, source, *flags):
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["gcc", "-w", "-xc", "-", "-xnone", "-o", target, *flags], input=source, text=True, check=True)
    return target


def build_inner(factor):
    build("build/lib/libinner.so", f"int inner(int n) {{ return {factor} * n; }}", "-shared", "-fPIC")


def build_with_libraries(*flags, outer_flags=()):
    build_inner(2)
    build("build/lib/libouter.so", "int inner(int); int outer(int n) { return inner(n); }", "-shared", "-fPIC",
          "-Lbuild/lib", "-linner", *outer_flags)
    return build("build/bin/solver", CALLS, "-Lbuild/lib", "-louter", "-Wl,-rpath-link,build/lib", *flags)


def doubling(**settings):
    return write("s.json", stdio_suite([("2\n", "4\n")], **settings))


def inputs(files, **settings):
    for name, content in files.items():
        write(f"in/{name}", content)
    return write("s.json", {"io": "stdio", "inputs": "in/*", "expected_exit": 0, **settings})


def solver(suite, command, **options):
    return only(judge(suite, "--solver", "x=" + command, "-j1", **options))


def assert_accepted(solution):
    assert solution["verdict"] == "AC", solution


def refusal(*words):
    run = grader("run", *words)
    assert run.returncode == 2, run.stdout + run.stderr
    return run.stderr


def test_an_executable_is_known_by_what_it_holds():
    names = [build("pie", DOUBLES, "-pie", "-fPIE"), build("fixed", DOUBLES, "-no-pie"),
             build("static", DOUBLES, "-static"), build("static-pie", DOUBLES, "-static-pie"),
             shutil.copy("pie", "named.so"), shutil.copy("pie", "a=b.c"), "link"]
    os.symlink("pie", "link")
    build("library", DOUBLES, "-shared", "-fPIC")
    results = judge(doubling(), *names, "library", "-j1")
    assert verdicts(results) == {**dict.fromkeys(names, "AC"), "library": "CE"}
    assert results["solutions"][0]["language"] == "executable"


@pytest.mark.parametrize("flags, outer_flags", [
    (["-Wl,--enable-new-dtags,-rpath,$ORIGIN/../lib"], ["-Wl,--enable-new-dtags,-rpath,${ORIGIN}"]),
    (["-Wl,--disable-new-dtags,-rpath,$ORIGIN/../lib"], []),
])
def test_libraries_are_found_from_where_the_executable_really_lies(flags, outer_flags):
    os.symlink(build_with_libraries(*flags, outer_flags=outer_flags), "link")
    assert_accepted(only(judge(doubling(), "link", "-j1")))


def test_a_missing_library_is_named_and_a_search_path_finds_it():
    program = build_with_libraries(f"-Wl,--enable-new-dtags,-rpath,{Path.cwd()}/build/lib")
    assert "needs libinner.so, which cannot be found" in refusal(doubling(), program)
    assert_accepted(solver("s.json", "LD_LIBRARY_PATH=build/lib " + program))
    assert_accepted(only(judge("s.json", program, env={**os.environ, "LD_LIBRARY_PATH": f"{Path.cwd()}/build/lib"})))


def test_no_code_of_an_executable_runs_outside_the_sandbox():
    marks = f'#include <stdio.h>\n__attribute__((constructor)) void mark() {{ fopen("{Path.cwd()}/mark", "w"); }}\n'
    build("bin/python3", marks + DOUBLES)
    assert set(verdicts(judge(doubling(), "bin/python3", "--solver", "x=bin/python3 -u", "-j1")).values()) == {"AC"}
    assert not Path("mark").exists()


def test_an_executable_in_a_folder_is_nobodys_solution():
    write("class/kim/main.py", "print(5)")
    build("class/kim/a.out", DOUBLES)
    shutil.copy("class/kim/a.out", write("class/lee/main", ""))
    assert verdicts(judge(doubling(), "class/kim", "-j1")) == {"main.py": "WA"}
    found = verdicts(judge("s.json", "class", "--students", "-j1"))
    assert found["kim"] == "WA" and found["lee"] != "AC"


def test_a_sanitized_executable_runs_within_the_same_limit():
    fills = "char all[48 << 20]; int main() { __builtin_memset(all, 1, sizeof all); }"
    names = [build("solver", DOUBLES, "-fsanitize=address"), build("large", fills, "-fsanitize=address")]
    assert verdicts(judge(doubling(limits={"memory_mb": 40}), *names, "-j1")) == {"solver": "AC", "large": "MLE"}


def test_limits_hold():
    build("greedy", "#include <stdlib.h>\n#include <string.h>\nint main() { for (;;) memset(malloc(9999), 1, 9999); }")
    results = judge(doubling(limits={"time_ms": 300, "memory_mb": 16}), "greedy", "--solver",
                    "spins=sh -c 'while :; do :; done'", "--solver", "forks=sh -c 'cat | cat'", "-j1")
    assert verdicts(results) == {"greedy": "MLE", "spins": "TLE", "forks": "RE"}
    assert "limits.processes" in why(results["solutions"][2])


def test_the_input_is_a_file_with_its_own_name_and_standard_input_is_then_empty():
    write("store/blob", "1\n")
    Path("in").mkdir()
    os.symlink("../store/blob", "in/a b.cnf")
    check = 'case $0 in "--file=$PWD/in/a b.cnf") read n < "${0#*=}" && test $n = 1 && ! read more;; *) exit 1;; esac'
    assert_accepted(solver(inputs({}), f"sh -c {shlex.quote(check)} --file={{input}}"))


def test_inline_inputs_become_files_and_the_arguments_of_a_case_follow():
    cases = [{"input": "a\n", "args": ["-n"], "expected": "1 a"}, {"input": "b\n", "expected": "b"}]
    assert_accepted(solver(write("s.json", {"io": "stdio", "cases": cases}), "cat {input}"))


def test_a_large_input_is_not_copied():
    suite = inputs({"big.txt": "1\n" * 2 ** 20})
    inode = os.stat("in/big.txt").st_ino
    write("check.py", f"import os, sys\nassert os.fstat(0).st_ino == os.stat('/dev/stdin').st_ino == {inode}\n"
                      "assert len(open('/dev/stdin').read()) == 2 ** 21")
    assert_accepted(solver(suite, f"{sys.executable} check.py"))


def test_a_solver_may_start_gzip_where_the_suite_allows_processes():
    suite = inputs({"1.cnf.gz": gzip.compress(b"20\n")}, expected_exit=20, limits={"processes": 4})
    write("solve.sh", '#!/bin/sh\nexit $(gzip -dc "$1")')
    assert_accepted(solver(suite, "./solve.sh {input}"))


@pytest.mark.parametrize("host", [[], [BUILD / "bin/on_host", "landlock_create_ruleset"]], ids=["usual", "broker"])
def test_it_reads_what_its_words_name_and_nothing_of_the_suite(host):
    for name in ["named.txt", "option.txt", "unnamed.txt", "folder/inner.txt"]:
        write(name, "text\n")
    write("opens.sh", 'for f in named.txt option.txt unnamed.txt folder/inner.txt in/1 in/2 s.json; do\n'
                      'if read line < $f; then echo $f; fi; done; exit 1')
    suite = inputs({"1": "1\n", "2": "2\n"})

    def opened(words):
        return [case["stdout"].split() for case in solver(suite, "sh opens.sh {input} " + words, before=host)["cases"]]

    named = ["named.txt", "option.txt", "folder/inner.txt"]
    assert opened("named.txt --config=option.txt folder") == [[*named, "in/1"], [*named, "in/2"]]
    assert opened(".")[0] == ["named.txt", "option.txt", "unnamed.txt", "folder/inner.txt", "in/1"]
    os.symlink("in/2", "link")
    assert "a file of the suite" in refusal(suite, "--solver", "x=cat link")


OPENS = 'for f in $FILES; do if read line < $f; then echo $f; fi; done; exit 1'


def printed(solution):
    return solution["cases"][0].get("stdout", "").split()


def test_a_named_folder_opens_no_report_other_solver_or_copy_of_a_case():
    files = ["data.txt", "r.json", "page.html", "notes/y.txt", "other.py", "other", "temporary/copy"]
    for name in files:
        write(name, "#!/bin/sh\n" if name == "other" else "text\n")
    write("opens.sh", OPENS.replace("$FILES", " ".join(files)))
    words = [doubling(), "--solver=x=sh opens.sh .", "--solver=y=python3 other.py data.txt", "--solver=z=./other",
             "--json=r.json", "--html=page.html", "--feedback=notes", "-j1"]
    env = {**os.environ, "TMPDIR": str(Path("temporary").resolve())}
    grader("run", *words, env=env)
    assert printed(json.loads(Path("r.json").read_text())["solutions"][0]) == ["data.txt"]
    assert "Reused 3 results" in grader("run", *words, "--resume", env=env).stdout
    assert "another TMPDIR" in grader("run", "s.json", "--solver=x=cat temporary", env=env).stderr


def test_a_package_stays_closed_to_a_command_that_names_it():
    files = ["submissions/accepted/a.py", "data/secret/1.in", "data/secret/1.ans", "data/secret/1.hint", "mine.txt"]
    for name in files:
        write("p/" + name, "1\n")
    write("p/problem.yaml", ""), write("p/opens.sh", OPENS.replace("$FILES", " ".join(files)))
    results = judge(".", "--solver=x=sh opens.sh .", "--time-limit=2000", "--reveal", cwd="p")
    assert printed(only(results)) == ["mine.txt"]


def test_the_first_line_of_a_script_opens_nothing():
    write("private/key", "text\n")
    write("by-variable", "#!/usr/bin/env -S A=private sh\n" + OPENS.replace("$FILES", "private/key"))
    write("by-argument", "#!/bin/cat private/key\n")
    results = judge(doubling(), "--solver=x=./by-variable", "--solver=y=./by-argument", "-j1")
    assert not any({"private/key", "text"} & set(printed(solution)[:1]) for solution in results["solutions"])
    write("copycat", "#!./right\n")
    assert "another solution" in refusal("s.json", build("right", DOUBLES), "--solver=x=./copycat")


def test_imports_stay_within_the_project_and_out_of_the_suite():
    write("project/p/1.in", "2\n"), write("project/p/1.ans", "4\n"), write("project/key.txt", "")
    modules = ["../lib/own", "../p/accepted", "../../outside", "./link"]
    for module in modules[:3]:
        write(os.path.normpath(f"project/bin/{module}.js"), "")
    write("project/bin/main.js", "".join(f"try {{ require('{module}'); console.log('{module}'); }} catch {{}}\n"
                                         for module in modules))
    os.symlink("../key.txt", "project/bin/link.js")
    assert printed(solver("p", "node bin/main.js", cwd="project")) == ["../lib/own"]


def test_an_executable_script_in_no_defined_language_is_a_solution():
    write("double", "#!/bin/sh\nread n; echo $((2 * n))").chmod(0o755)
    write("double.py", "#!/usr/bin/env python3\nprint(2 * int(input()))").chmod(0o755)
    results = judge(doubling(), "double", "double.py", "--solver=x=./double.py", "-j1")
    assert [(one["verdict"], one["language"]) for one in results["solutions"]] == [
        ("AC", "executable"), ("AC", "python"), ("AC", "executable")]


def test_a_python_command_starts_without_complaint():
    suite = write("s.json", {"io": "stdio", "cases": [{"input": "", "expected_stderr": ""}]})
    assert_accepted(solver(suite, "python3 -c pass"))


def test_named_files_are_found_from_the_working_folder_of_a_case():
    write("head.txt", "a\n"), write("out.txt", "stale\n")
    case = {"files": {"in.txt": "b\n"}, "expected_files": {"out.txt": "a b"}}
    assert_accepted(solver(write("s.json", {"io": "stdio", "cases": [case]}), "sort head.txt in.txt -o out.txt"))


def test_scripts_run_with_the_modules_that_they_import():
    write("src/solve.py", "#!/usr/bin/env -S python3 -u\r\nimport os, sys\r\nfrom parts.maths import double\r\n"
                          "print(double(int(open(sys.argv[1]).read())) + int(os.environ.get('EXTRA', 0)))")
    write("src/parts/__init__.py", ""), write("src/factor.py", "FACTOR = 2")
    write("src/parts/maths.py", "import factor\ndef double(n): return factor.FACTOR * n")
    shutil.copy("src/solve.py", "src/solve")
    write("solve.js", "console.log(require('./twice')(require('fs').readFileSync(0, 'utf8')))")
    write("twice.js", "module.exports = (n) => 2 * n")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
    write(next(Path("venv").glob("lib/*/site-packages")) / "installed.py", "print(4)")
    commands = {"named": "python3 src/solve.py {input}", "script": "src/solve {input}", "node": "node solve.js",
                "venv": "venv/bin/python -m installed", "variable": "env EXTRA=1 src/solve.py {input}"}
    results = judge(doubling(), *(f"--solver={name}={words}" for name, words in commands.items()), "-j1")
    assert verdicts(results) == {**dict.fromkeys(commands, "AC"), "variable": "WA"}, results["solutions"]
    assert results["solutions"][-1]["cases"][0]["stdout"] == "5\n"


def test_a_jar_runs_and_its_garbage_is_no_failure():
    write("Main.java", """public class Main { static byte[] kept; public static void main(String[] words) {
        for (int round = 0; round < 400; ++round) kept = new byte[1 << 20];
        System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }""")
    subprocess.run("javac Main.java && jar cfe solver.jar Main Main.class", shell=True, check=True)
    results = judge(doubling(limits={"memory_mb": 64, "time_ms": 10000}), "--solver", "jar=java -jar solver.jar",
                    "--solver", "own=java -XX:+UseParallelGC -Xmx32m -cp . Main", "-j1")
    assert verdicts(results) == {"jar": "AC", "own": "AC"}, results["solutions"]


def test_resuming_notices_each_thing_that_a_solver_rests_on():
    program = build_with_libraries("-Wl,--disable-new-dtags,-rpath,$ORIGIN/../lib")
    suite = inputs({"1.lp": "1\n"})
    write("settings.txt", "1"), write("data/table", "1")

    def is_reused(more=""):
        run = grader("run", suite, "--solver", f"x={program} @settings.txt data {{input}} {more}", "--json", "r.json",
                     "--resume", "-j1")
        assert run.returncode == 0, run.stdout + run.stderr
        return "Reused 1 result" in run.stdout

    assert [is_reused(), is_reused()] == [False, True]
    for change in [lambda: build_inner(3), lambda: write("settings.txt", "2"), lambda: write("data/table", "22"),
                   lambda: os.rename("in/1.lp", "in/1.mps"), lambda: build(program, DOUBLES)]:
        change()
        assert not is_reused()
    assert [is_reused(), is_reused("-v")] == [True, False]


def test_a_solver_that_changes_during_the_run_gets_no_verdict():
    write("flag", "wait\n")
    waits = "x=dash -c 'while read word < $0; test $word = wait; do :; done' flag"
    suite = inputs({"1": "", "2": ""}, limits={"time_ms": 60000})
    run = start("run", suite, "--solver", waits, "--json", "-", "-j1")
    await_process(run, "dash")
    write("flag", "go\n")
    solution = only(json.loads(run.communicate()[0]))
    assert case_verdicts(solution)[1] == "JE" and "flag changed during the run" in why(solution)


def test_the_hint_reruns_the_failed_case():
    run = grader("run", inputs({"1": "0\n", "2": "3\n"}), "--solver", "x=sh -c 'read n < $0; exit $n' {input}")
    (hint,) = [line[line.index(str(GRADER)):] for line in run.stdout.splitlines() if "--filter" in line]
    again = subprocess.run(["bash", "-c", hint + " --json -"], capture_output=True, text=True)
    assert " --solver " in hint and case_verdicts(only(json.loads(again.stdout))) == ["RE"]


@pytest.mark.parametrize("command, message", [
    ("./true --level=3", "takes NAME=COMMAND"),
    ("x=", "takes NAME=COMMAND"),
    ("x=A=1", "names no program"),
    ("x=./absent", "./absent: No such file"),
    ("x=for-arm", "not on PATH; for the file here, write ./for-arm"),
    ("x=./for-arm", "another architecture"),
    ("x=./no-mode", "chmod +x"),
    ("x=./text", "neither a Linux executable nor a script"),
    ("x=./script", "/absent/python: No such file"),
    ("x=./true 'open", "is not closed"),
    ("x=./true < {input}", "no shell reads"),
    ("x=IN={input} ./true", "only in an argument"),
    ("x=./true {output}", "{output} stands for nothing"),
])
def test_a_command_that_cannot_start_is_refused(command, message):
    program = Path(shutil.copy("/bin/true", "true")).read_bytes()
    write("for-arm", program[:18] + b"\x28\0" + program[20:]).chmod(0o755)
    write("no-mode", program), write("text", "echo 4"), write("script", "#!/absent/python")
    assert message in refusal(doubling(), "--solver", command)


def test_a_suite_that_needs_source_code_refuses_an_executable():
    shutil.copy("/bin/true", "solver")
    assert "calls a function" in refusal(write("f.json", function_suite({"n": "int"}, "int", [(1, 1)])), "solver")
    assert "takes only python" in refusal(doubling(languages=["python"]), "solver")
    assert "provides files" in refusal(doubling(provided=[write("driver.c", "").name]), "solver")
    interactor = {"path": write("talk.py", "").name, "protocol": "icpc", "interactive": True}
    assert "puts no input file there" in refusal(doubling(checker=interactor), "--solver", "x=cat {input}")
    assert "a class" in refusal(doubling(), FIXTURES, "--students", "--solver", "x=cat")
    assert grader("run", "s.json", "--solver", "x=cat driver.c", "--json", "driver.c").returncode == 2


def test_a_build_folder_is_not_taken_for_the_program_of_cmake():
    build("build/solver", DOUBLES)
    write("build/CMakeFiles/3.25.1/CompilerIdC/CMakeCCompilerId.c", "int main() {}")
    assert "name its file" in refusal(doubling(), "build")


EXITS = "by-input=sh -c 'read n; exit $n'"
ALWAYS = "always=sh -c 'exit 10'"


def test_any_listed_exit_code_passes_and_a_disagreement_is_pointed_out():
    suite = inputs({"sat": "10\n", "unsat": "20\n", "unknown": "0\n"}, expected_exit=[20, 10])
    run = grader("run", suite, "--solver", EXITS, "--solver", ALWAYS, "--json", "r.json", "-j1")
    first = json.loads(Path("r.json").read_text())["solutions"][0]
    assert case_verdicts(first) == ["AC", "WA", "AC"] and "code 0, and 10 or 20 is expected" in why(first)
    for text in [run.stdout, grader("report", "r.json").stdout]:
        assert "disagree on 1 case, by their exit codes:\n  unsat: 10 from always; 20 from by-input\n" in text


@pytest.mark.parametrize("codes", [[], [10, 256], [10, "20"], [1.5], [[10]], "10"])
def test_a_wrong_list_of_exit_codes_is_refused(codes):
    for suite in [{"expected_exit": codes, "cases": [{"input": ""}]}, {"cases": [{"expected_exit": codes}]}]:
        run = grader("check", write("s.json", {"io": "stdio", **suite}))
        assert run.returncode == 2 and "expected_exit" in run.stderr


def test_answer_and_stress_take_the_exit_code_of_a_trusted_command():
    suite = inputs({"sat": "10\n", "unsat": "20\n"}, expected_exit=[10, 20])
    assert grader("answer", suite, EXITS, "--out", "known.json").returncode == 0
    assert case_verdicts(only(judge("known.json", ALWAYS, "-j1"))) == ["AC", "WA"]
    write("gen.sh", "echo 20")
    words = ["--against", EXITS, "--generator", "sh gen.sh", "--seconds", "0.2", "-j1"]
    for model in suite, "known.json":
        run = grader("stress", model, ALWAYS, *words, "--out=found.json")
        assert run.returncode == 1 and "code 10, and 20 is expected" in run.stdout, run.stdout + run.stderr
    assert grader("stress", "found.json", "talks=sh -c 'echo hello; exit 20'", *words).returncode == 0
    for run in grader("answer", suite, EXITS, "--out=pairs/"), grader("stress", suite, ALWAYS, *words, "--out=pairs/"):
        assert run.returncode == 2 and "expected_exit" in run.stderr and not Path("pairs").exists()


def test_stored_answers_leave_the_inputs_in_their_files():
    suite = inputs({"1.cnf.gz": gzip.compress(b"")}, expected_exit=[10, 20])
    by_name = "x=sh -c 'case $0 in *.cnf.gz) exit 20; esac' {input}"
    os.mkdir("kept")
    assert grader("answer", suite, by_name, "--out", "kept/known.json").returncode == 0
    assert verdicts(judge("kept/known.json", by_name, ALWAYS, "-j1")) == {"x": "AC", "always": "WA"}
