"""Kotlin's functions and programs, and what it shares with Java."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import (
    case_verdicts, check_forms, function_suite, grader, judge, only, require_toolchain, stdio_suite, verdicts, why,
    write,
)

SUMS = [([1, 2, 3], 6), ([], 0), ([-4, 4, 7], 7)]
LIMITS = {"time_ms": 5000}
ADDING = stdio_suite([("1 2\n", "3"), ("20 22\n", "42")], limits=LIMITS)


@pytest.fixture
def kotlin():
    require_toolchain("kotlin")


def test_kotlin_forms(kotlin):
    # With one worker, every case of a solution follows the others in the same runner.
    check_forms("kt.txt", function_suite({"numbers": "int[]"}, "int", SUMS, limits=LIMITS), "-j1")


def test_kotlin_forms_with_implicit_imports(kotlin):
    suite = function_suite({"numbers": "int[]"}, "int", SUMS, name="maxRow", implicit_imports=True, limits=LIMITS)
    check_forms("kt-imports.txt", suite)


def test_kotlin_takes_every_type(kotlin):
    parameters = [  # The suite's type, Kotlin's, and a value.
        ("int", "Int", -2**31), ("int", "Long", 7), ("int", "Double", 2), ("long", "Long?", 2**63 - 1),
        ("double", "Double", 0.1), ("bool", "Boolean", True), ("string", "String", "é한😀\0"), ("string", "Char", "한"),
        ("int[]", "IntArray", []), ("long[]", "LongArray", [2**53 + 1]), ("double[]", "DoubleArray", [1e300]),
        ("bool[]", "BooleanArray", [True, False]), ("string[]", "CharArray", ["a", "b"]), ("int[]", "Array<Int>", [1]),
        ("int[][]", "Array<IntArray>", [[1], []]), ("string[][]", "List<List<String>>", [["a"], []]),
        ("long[][][]", "MutableList<Array<LongArray>>", [[[1, 2], []], []]),
    ]
    shown = ("[-2147483648, 7, 2.0, 9223372036854775807, 0.1, true, é한😀\0, 한, [], [9007199254740993], [1.0E300], "
             "[true, false], [a, b], [1], [[1], []], [[a], []], [[[1, 2], []], []]]")
    names = [f"p{index}" for index in range(len(parameters))]
    declared = ", ".join(f"{name}: {own}" for name, (_, own, _) in zip(names, parameters))
    given = ", ".join([*names[:-1], names[-1] + ".toTypedArray()"])
    write("class/all.kt", f"fun solution({declared}) = listOf(ArrayDeque(listOf(arrayOf<Any?>({given})"
                          ".contentDeepToString())), arrayOf(\"\"), charArrayOf('c'), emptyList<String>())")
    write("class/narrow.kt", f"fun solution({declared.replace('Long?', 'Int')}) = 0")
    suite = function_suite({name: kind for name, (kind, _, _) in zip(names, parameters)}, "string[][]",
                           [(*(value for _, _, value in parameters), [[shown], [""], ["c"], []])], limits=LIMITS)
    results = judge(write("s.json", suite), "class")
    assert verdicts(results) == {"all.kt": "AC", "narrow.kt": "CE"}, list(map(why, results["solutions"]))


def test_kotlin_programs_of_one_file_and_of_several(kotlin):
    adds = "fun main() = println(add(readln().split(' ').map(String::toInt)))\n"
    helper = "fun add(numbers: List<Int>) = numbers.sum()\n"
    write("class/alone/Main.kt", "package p\nfun main(args: Array<String>) {\n"
                                 "println(System.`in`.bufferedReader().readLine().split(' ').sumOf { it.toInt() })\n"
                                 "kotlin.system.exitProcess(0) }")
    write("class/alone/broken.kt", ") (")
    write("class/several/Main.kt", adds + "class Node")
    write("class/several/A.kt", "fun main() = println(-1)\n" + helper)
    write("class/several/clashes.kt", "class Node")
    write("class/deep/Main.kt", "import util.*\n" + adds)
    write("class/deep/util/add.kt", "package util\n" + helper)
    write("class/typo/Main.kt", adds)
    write("class/typo/add.kt", "\n" + helper.replace("sum", "summ"))
    write("class/library/Main.kt", helper)
    results = judge(write("s.json", ADDING), "class", "--entry", "Main.kt")
    found = {solution["name"].split("/")[0]: solution for solution in results["solutions"]}
    assert {name: solution["verdict"] for name, solution in found.items()} == {
        "alone": "AC", "several": "AC", "deep": "AC", "typo": "CE", "library": "CE"}, list(map(why, found.values()))
    assert found["typo"]["message"].startswith("add.kt:2: error") and "fun main()" in found["library"]["message"]


@pytest.mark.parametrize("language, flags, name, clean, warned", [
    ("java", ["-Xlint:all", "-Werror"], "A.java", "class A { int solution() { return 1; } }",
     "class A {\n int solution() { return (int) 1; } }"),
    ("kotlin", ["-Werror"], "a.kt", "fun solution() = 1", "val one: Int = 1\nfun solution() = one!!"),
], ids=["java", "kotlin"])
def test_compile_flags_are_obeyed_and_a_bad_one_is_no_fault_of_the_solution(language, flags, name, clean, warned):
    require_toolchain(language)
    write(f"class/clean-{name}", clean)
    write(f"class/warned-{name}", warned)
    suite = function_suite({}, "int", [(1,)], limits=LIMITS)
    first, second = judge(write("s.json", {**suite, "compile_flags": {language: flags}}), "class")["solutions"]
    assert (first["verdict"], second["verdict"]) == ("AC", "CE") and f"warned-{name}:2: " in second["message"]
    write("s.json", {**suite, "compile_flags": {language: ["-nonsense"]}})
    solution = only(judge("s.json", f"class/clean-{name}"))
    assert solution["verdict"] == "JE" and "compile_flags, -nonsense" in solution["message"]


@pytest.mark.parametrize("operator, verdict", [("+", "AC"), ("-", "WA"), ("+ nothing +", "CE")])
def test_java_files_get_one_verdict_in_a_package_and_under_entry(operator, verdict):
    write("p/problem.yaml", "name: Sum\n")
    write("p/data/secret/1.in", "1 2\n")
    write("p/data/secret/1.ans", "3\n")
    write("class/ann/Main.java", "public class Main { public static void main(String[] a) {\n"
                                 "var in = new java.util.Scanner(System.in);\n"
                                 "System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }")
    write("class/ann/Tools.java", f"class Adder {{ static int add(int a, int b) {{ return a {operator} b; }} }}")
    shutil.copytree("class", "p/submissions/accepted")
    for words in ["verify", "p"], ["run", "p", "class", "--entry", "Main.java"]:
        solution = only(json.loads(grader(*words, "--time-limit=5000", "--json=-").stdout))
        assert solution["verdict"] == verdict, why(solution)
        assert verdict != "CE" or solution["message"].startswith("Tools.java:1: error")


@pytest.mark.parametrize("lib", ["lib", "libexec/lib", "libexec/kotlin/lib"], ids=["zip", "homebrew", "conda"])
def test_an_old_kotlin_is_skipped_in_each_layout_without_being_started(lib):
    write("KotlinVersion.java",
          'package kotlin; public class KotlinVersion { public static String CURRENT = "1.3.31"; }')
    write(f"old/{lib}/kotlin-compiler.jar", "")
    subprocess.run(["javac", "-d", f"old/{lib}/kotlin-stdlib.jar", "KotlinVersion.java"], check=True)
    for script in "old/bin/kotlinc", Path("old", lib).parent / "bin/kotlinc":
        write(script, "#!/bin/sh\nexit 1\n").chmod(0o755)
    environment = {**os.environ, "PATH": f"{Path('old/bin').resolve()}:{os.environ['PATH']}"}
    solution = only(judge(write("s.json", ADDING), write("a.kt", "fun main() {}"), env=environment))
    assert solution["verdict"] == "SKIP" and "kotlin 1.3.31 is too old" in solution["message"]
    assert "micromamba install -c conda-forge kotlin" in grader("list", env=environment).stdout


REVERSING = function_suite({"head": "ListNode"}, "ListNode", [([1, 2, 3], [3, 2, 1]), ([], []), ([4, 5], [5, 4])],
                           name="reverse", limits=LIMITS)


def test_java_node_classes_are_the_files_own_or_else_ours():
    check_forms("java-nodes.txt", REVERSING, "-j1")


def test_kotlin_node_classes_are_the_files_own_or_else_ours(kotlin):
    check_forms("kt-nodes.txt", {**REVERSING, "implicit_imports": True}, "-j1")


def test_java_takes_node_classes_from_the_other_files_of_a_submission():
    body = ("class Main { ListNode reverse(ListNode h) { return h == null ? null : turn(h, null); }\n"
            "ListNode turn(ListNode h, ListNode t) { return h == null ? t : turn(h.next, new ListNode(h.val, t)); } }")
    # With our class in its place, the answers would be right.
    own = "class ListNode { public int val; public ListNode next; public ListNode(int v, ListNode n) { next = n; } }"
    write("class/beside/Main.java", body)
    write("class/beside/Tools.java", own)
    write("class/imported/Main.java", "package p; import common.*; " + body)
    write("class/imported/common/ListNode.java", "package common; public " + own)
    write("class/ours/Main.java", "package p; " + body)
    write("class/ours/q/Other.java", "package q; class Other { ) (")
    results = judge(write("s.json", REVERSING), "class", "--entry", "Main.java")
    assert {name.split("/")[0]: verdict for name, verdict in verdicts(results).items()} == {
        "beside": "WA", "imported": "WA", "ours": "AC"}, list(map(why, results["solutions"]))


def test_java_is_compiled_again_when_the_suites_node_class_changes():
    write("A.java", "class A { Cell solution() { Cell c = new Cell(); c.size = 7; return c; } }")
    for field, verdict in ("size", "AC"), ("weight", "CE"):
        fields = [{"name": field, "type": "int"}, {"name": "next", "type": "Cell"}]
        suite = function_suite({}, "Cell", [([7],)], nodes={"Cell": {"fields": fields, "notation": "list"}})
        solution = only(judge(write("s.json", {**suite, "limits": LIMITS}), "A.java"))
        assert solution["verdict"] == verdict, why(solution)


def test_java_classes_with_a_sequence_of_calls():
    check_forms("java-classes.txt", {
        "class": {"name": "Bag", "constructor": [{"name": "start", "type": "int[]"}], "methods": [
            {"name": "add", "params": [{"name": "n", "type": "int"}], "returns": "void"},
            {"name": "items", "params": [], "returns": "int[]"}]},
        "cases": 2 * [{"input": {"calls": ["Bag", "items", "add", "items"], "args": [[[5]], [], [2], []]},
                       "expected": [None, [5], None, [5, 2]]}],
        "limits": LIMITS}, "-j1")


def test_java_has_what_leetcode_provides_only_with_implicit_imports():
    suite = function_suite({}, "string", [("1=a",)], limits=LIMITS)
    check_forms("java-provided.txt", {**suite, "implicit_imports": True})
    solution = only(judge(write("s.json", suite), "class/pair.java"))
    assert solution["verdict"] == "CE" and "class Pair" in solution["message"]


def test_the_items_of_a_wildcard_list_keep_their_type():
    # This is also how Kotlin compiles a List<List<Long>>.
    source = write("Solution.java", """import java.util.List;
        class Solution {
            boolean solution(List<? extends List<Long>> numbers, List<? extends List<Character>> letters) {
                return numbers.get(0).contains(5L) && letters.get(0).contains('a');
            }
        }""")
    suite = function_suite({"numbers": "long[][]", "letters": "char[][]"}, "bool", [([[5]], [["a"]], True)],
                           limits=LIMITS)
    assert only(judge(write("s.json", suite), source))["verdict"] == "AC"


@pytest.mark.parametrize("body", [
    'return System.setProperty("left", "1") != null;',
    'return System.getProperties().remove("java.version") == null;',
    'return System.setProperty("java.version", "left").equals("left");',
    'boolean left = System.getProperties().getClass().isAnonymousClass();'
    'java.util.Properties own = new java.util.Properties() { }; own.putAll(System.getProperties());'
    'System.setProperties(own); return left;',
    'boolean left = System.out.printf("a").checkError(); System.out.close(); return left;',
    'return MethodHandles.publicLookup().findStatic(Class.forName("java.lang.System", false, null), "setProperty",'
    'MethodType.methodType(String.class, String.class, String.class)).invoke("left", "1") != null;',
])
def test_a_java_case_finds_nothing_that_another_left_in_system(body):
    # Only a leak passes, since a failure that a leak caused would be judged again in a fresh process.
    source = write("A.java", f"""import java.lang.invoke.*;
        class A {{ boolean solution() throws Throwable {{ {body} }} }}""")
    suite = write("s.json", function_suite({}, "bool", 5 * [(True,)], limits=LIMITS))
    assert case_verdicts(only(judge(suite, source, "-j1"))) == 5 * ["WA"]
