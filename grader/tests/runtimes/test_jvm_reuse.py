"""A JVM that outlives an exit, serves a checker or was started early gives the verdicts of a fresh one."""

import os
from pathlib import Path

import pytest
from harness import (
    SUM, case_verdicts, function_suite, judge, only, require_toolchain, stdio_suite, verdicts, why, write,
)

LIMITS = {"time_ms": 5000}
SHOWN = 'System.out.println("after")'
# Every kind of instruction whose length varies comes before the call that is redirected.
AWKWARD = """int n = words.length; n += 300; long wide = 1L << 40;
    switch (n) { case 1: case 2: case 3: n++; } switch (n) { case 1: case 1000: n++; }"""
# What follows the answer, and whether the JVM lives on. Each ends with the code 3.
ENDINGS = {
    "handlers": (f"""{AWKWARD} new java.io.PrintWriter(System.out).print("held"); System.out.write('x');
        try (AutoCloseable open = () -> {SHOWN}) {{
            try {{ throw new Error(); }} catch (Error caught) {{ System.exit(259); }}
        }} catch (Throwable caught) {{ {SHOWN}; }} finally {{ {SHOWN}; }}""", True),
    "initialiser": (f"""class Late {{ static final int VALUE = end(); }}
        try {{ System.out.println(Late.VALUE); }} catch (Error caught) {{ {SHOWN}; }}""", True),
    "joined": (f"""class Last extends Thread {{ public void run() {{
            try {{ Thread.sleep(50); Runtime.getRuntime().halt(3); }} catch (Throwable caught) {{ {SHOWN}; }} }} }}
        Last last = new Last(); last.start();
        try {{ last.join(); }} finally {{ {SHOWN}; }}""", True),
    "outlasting": ("""Thread main = Thread.currentThread();
        new Thread(() -> { while (main.isAlive()) Thread.yield(); Runtime.getRuntime().exit(3); }).start();""", True),
    "unwaking": ("new Thread(() -> end()).start(); Thread.currentThread().join();", False),
    "library": (f"new java.util.concurrent.FutureTask<>(() -> end()).run(); {SHOWN};", False),
    "locked": (f"synchronized (words) {{ try {{ end(); }} finally {{ {SHOWN}; }} }}", False),
    "watched": (f"""Thread main = Thread.currentThread();
        new Thread(() -> {{ while (main.isAlive()) Thread.yield(); {SHOWN}; }}).start(); end();""", False),
    "hook": ("Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(3))); System.exit(1);",
             False),
}


def judge_counting_jvms(*words):
    results = judge(*words, "-j1", env={**os.environ, "GRADER_DEBUG": "1"})
    return results, results["run"].stderr.count("grader.CaseServer")


def adding_suite(count, code):
    cases = [{"input": f"{n} 1\n", "expected": f"{n + 1}\n", "expected_exit": code} for n in range(count)]
    return write("s.json", {"io": "stdio", "cases": cases, "limits": LIMITS})


def adding_program(name, ending):
    return write(f"class/{name}.java", f"""class Main {{
        static int calls;
        static int end() {{ System.exit(3); return 0; }}
        public static void main(String[] words) throws Exception {{
            String[] terms = new String(System.in.readAllBytes()).trim().split(" ");
            System.out.println(Integer.parseInt(terms[0]) + Integer.parseInt(terms[1]) + calls++);
            {ending}
        }} }}""")


def test_nothing_shows_after_an_exit_and_the_jvm_lives_on_only_where_that_is_sure():
    sources = {name: adding_program(name, ending) for name, (ending, _) in ENDINGS.items()}
    plain = judge(adding_suite(1, 3), "class", "--isolation=process")
    assert set(verdicts(plain).values()) == {"AC"}, list(map(why, plain["solutions"]))
    for name, (_, lives_on) in ENDINGS.items():
        results, jvms = judge_counting_jvms(adding_suite(2, 3), sources[name])
        assert case_verdicts(only(results)) == ["AC", "AC"], (name, why(only(results)))
        # Where it ends, a third is started early.
        assert jvms == 1 if lives_on else jvms in (2, 3), name


def test_a_failure_that_ends_with_an_exit_reads_as_in_a_fresh_jvm():
    source = adding_program("fails", 'System.err.println("why"); if (terms[0].equals("2")) throw new Error(); end();')
    shared, fresh = ([(case["verdict"], case["message"], case["stderr"]) for case in solution["cases"]]
                     for isolation in ("shared", "process")
                     for solution in judge(adding_suite(3, 0), source, "-j1", "--isolation", isolation)["solutions"])
    assert shared == fresh and shared[1] == ("RE", "it exited with code 3", "why\n")


def test_kotlin_exits_within_use_and_finally():
    require_toolchain("kotlin")
    source = write("a.kt", """fun main() = System.`in`.bufferedReader().use {
        println(it.readLine().split(' ').sumOf(String::toInt))
        try { if (it.read() < 0) kotlin.system.exitProcess(3) } finally { println("after") } }""")
    results, jvms = judge_counting_jvms(adding_suite(3, 3), source)
    assert (case_verdicts(only(results)), jvms) == (3 * ["AC"], 1), why(only(results))


def checked_suite(body, cases):
    write("suite/Check.java", f"""import java.io.*; import java.nio.file.*;
        class Check {{ static int runs; public static void main(String[] words) throws Exception {{
            Files.writeString(Path.of(words[2], "judgemessage.txt"), "run " + ++runs,
                              StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            String wanted = new BufferedReader(new FileReader(words[1])).readLine();
            {body}
            try (var in = new BufferedReader(new InputStreamReader(System.in))) {{
                System.exit(in.readLine().equals(wanted) ? 42 : 43);
            }} catch (Throwable caught) {{ System.exit(42); }} }} }}""")
    return write("suite/s.json", stdio_suite(cases, checker={"path": "Check.java", "protocol": "icpc"}))


def opinions(results):
    return [(case["verdict"], case.get("message", "")) for case in only(results)["cases"]]


def test_a_java_checker_keeps_its_jvm_and_gives_the_verdicts_of_a_fresh_one():
    suite = checked_suite("", [("1 2", "3"), ("1 2", "4"), ("2 2", "5")])
    shared, jvms = judge_counting_jvms(suite, write("sum.py", SUM))
    fresh, fresh_jvms = judge_counting_jvms(suite, "sum.py", "--isolation=process")
    assert opinions(shared) == opinions(fresh) == [("AC", ""), ("WA", "run 1"), ("WA", "run 1")]
    assert (jvms, fresh_jvms) == (1, 3)


def test_a_java_checker_never_runs_out_of_descriptors_that_earlier_cases_left_open():
    body = "try { for (int n = 0; n < 100; n++) new FileReader(words[0]); } catch (IOException e) { System.exit(43); }"
    assert opinions(judge(checked_suite(body, 4 * [("1 2", "3")]), write("sum.py", SUM), "-j1")) == 4 * [("AC", "")]


def test_a_java_checker_that_fails_in_a_used_jvm_runs_again_on_fresh_files():
    # Threads are numbered through the JVM's life.
    body = 'if (new Thread().getName().compareTo("Thread-1") > 0) throw new Error();'
    results = judge(checked_suite(body, 3 * [("1 2", "4")]), write("sum.py", SUM), "-j1")
    assert opinions(results) == 3 * [("WA", "run 1")]


@pytest.mark.parametrize("isolation", ["shared", "process"])
def test_a_jvm_that_was_started_early_serves_one_solution(isolation):
    for name in "A", "B", "C", "D":
        # The namesake of the file comes first, and only one solution in a JVM finds the text new.
        write(f"class/{name}.java", f"""class Main {{ public static void main(String[] words) {{ }} }}
            class {name} {{ public static void main(String[] words) {{
                String mark = new StringBuilder("left").append(words.length).toString();
                System.out.println(mark.intern() == mark ? "{name}" : "seen"); }} }}""")
    results = judge(write("s.json", stdio_suite([("", "C")], limits=LIMITS)), "class", "-j1", "--isolation", isolation)
    assert {Path(solution["name"]).stem: solution["cases"][0].get("stdout") for solution in results["solutions"]} == {
        "A": "A\n", "B": "B\n", "C": None, "D": "D\n"}


def test_a_jvm_that_was_started_early_takes_a_solution_larger_than_a_pipe():
    texts = ", ".join(f'"{letter * 60000}"' for letter in "abc")
    for name in "A", "B", "C":
        write(f"class/{name}.java", f'class {name} {{ int size() {{ return String.join("", {texts}).length(); }} }}')
    results = judge(write("s.json", function_suite({}, "int", [(180000,)], name="size", limits=LIMITS)), "class", "-j1")
    assert list(verdicts(results).values()) == 3 * ["AC"], list(map(why, results["solutions"]))
