"""What is particular to JavaScript, TypeScript, PyPy and Ruby."""

import os
import re
import shutil

import pytest
from harness import (
    BUILD, case_verdicts, check_forms, function_suite, grader, judge, only, require_toolchain, stdio_suite, verdicts,
    why, write,
)

SUMS = function_suite({"numbers": "int[]"}, "int", [([1, 2, 3], 6), ([], 0), ([5], 5)], limits={"time_ms": 5000})
PLAIN = {"languages": {"typescript": {"fast_path": None}}}


def processes_started(script, *words):
    run = grader("run", *words, "-j1", env={**os.environ, "GRADER_DEBUG": "1"})
    assert run.returncode == 0, run.stdout
    return sum("debug: starting" in line and script in line for line in run.stderr.splitlines())


@pytest.mark.parametrize("name, source", [
    ("words.js", '// We process each, and require no function fetch.\nconst solution = (n) => n + "process".slice(7);'),
    ("own-names.js", "function process(n) { return `${n}`; }\nconst solution = (n) => process(n);"),
    ("not-reached.js", "function solution(n) { if (n < 0) process.exit(1); return `${n}`; }"),
    ("module.js", "const end = await `\nexport const`;\nexport const solution = (n) => n + end.slice(13);"),
    ("typed.ts", "export function solution(n: number): string { return `${n}`; }"),
])
def test_cases_share_a_process_unless_they_reach_for_something_of_nodes(name, source):
    require_toolchain("typescript" if name.endswith(".ts") else "javascript")
    suite = write("s.json", function_suite({"n": "int"}, "string", [(n, str(n)) for n in range(8)]))
    assert processes_started("runner.cjs", suite, write(name, source)) == 1


def test_a_modules_earlier_cases_do_not_fill_the_heap():
    suite = write("s.json", function_suite({"n": "int"}, "int", [(n, n) for n in range(500)]))
    source = write("a.mjs", "export const solution = (n) => n;")
    assert processes_started("runner.cjs", suite, source, "--memory-limit=32") == 1


@pytest.mark.parametrize("name", ["a.js", "a.mjs"])
def test_a_case_that_starts_again_prints_once_and_leaves_nothing_behind(name):
    source = write(name, """console.log("loaded");
        function solution(n) {
          console.error("called");
          try { if (n > 1) process.calls = (process.calls ?? 0) + 1; } finally { console.log("done"); }
          return n > 1 ? process.calls : 1;
        }""")
    solution = only(judge(write("s.json", function_suite({"n": "int"}, "int", [(1, 1), (2, 1), (3, 1), (4, 0)])),
                          source, "-j1"))
    assert case_verdicts(solution) == ["AC", "AC", "AC", "WA"], why(solution)
    assert (solution["cases"][3]["stdout"], solution["cases"][3]["stderr"]) == ("loaded\ndone\n", "called\n")


LEAST = function_suite({"v": "int[]"}, "int", [([3, 1, 2], 1), ([5], 5), ([7, 6], 6)], implicit_imports=True)


@pytest.mark.parametrize("name, source", [
    ("lodash.js", "const solution = (v) => { _.used = !_.used; return _.used && _.min(v); };"),
    ("queue.js", """function solution(v) {
        Queue.prototype.uses = (Queue.prototype.uses ?? 0) + 1;
        const sorted = MinPriorityQueue.fromArray(v).toArray();
        return sorted instanceof Array && new Queue(sorted).front() * new Queue().uses; }"""),
    ("required.js", """const { AvlTree } = require("@datastructures-js/binary-search-tree");
        const { Graph } = require("@datastructures-js/graph");
        new Graph().addVertex(1).traverseBfs(1, () => {});
        const solution = (v) => v.reduce((tree, n) => tree.insert(n), new AvlTree()).min().getValue();"""),
    ("imported.mjs", """import { MinHeap } from "@datastructures-js/heap";
        export const solution = (v) => MinHeap.heapify(v).root();"""),
    ("own.js", "class Queue { static of = Math.min; }\nconst solution = (v) => Queue.of(...v);"),
])
def test_leetcodes_libraries_are_new_for_each_case_of_one_process(name, source):
    assert processes_started("runner.cjs", write("s.json", LEAST), write(name, source)) == 1


def test_leetcodes_libraries_need_implicit_imports_and_no_shared_process():
    source = write("a.js", "const solution = (v) => process.pid && _.min(new Deque(v).toArray());")
    assert only(judge(write("s.json", LEAST), source))["verdict"] == "AC"
    assert "_ is not defined" in why(only(judge(write("s.json", {**LEAST, "implicit_imports": False}), source)))


def test_a_missing_library_is_the_judges_fault_and_only_where_it_is_used():
    for folder in "bin", "libexec":
        shutil.copytree(BUILD / folder, f"copy/{folder}", ignore=shutil.ignore_patterns("node_modules", "unit_tests"))
    write("class/uses.js", "function solution(v) { try { return new Stack(v).peek(); } catch { return 0; } }")
    write("class/local.js", "function solution(v) { class Stack {} return new Stack() && Math.min(...v); }")
    results = judge(write("s.json", LEAST), "class", program="copy/bin/grader")
    assert verdicts(results) == {"local.js": "AC", "uses.js": "JE"}
    assert "it uses @datastructures-js/stack" in why(results["solutions"][1])


def test_a_codec_may_be_plain_functions():
    methods = [{"name": name, "params": [{"name": "n", "type": "int"}], "returns": "int"} for name in ("pack", "open")]
    case = {"input": {"calls": ["Codec", "pack", "open"], "args": [[], [1], [2]]}, "expected": [None, 2, 1]}
    suite = write("s.json", {"class": {"name": "Codec", "constructor": [], "methods": methods}, "cases": [case]})
    solution = only(judge(suite, write("a.js", "var pack = (n) => n + 1, open = (n) => n - 1;")))
    assert solution["verdict"] == "AC", why(solution)


def test_a_checker_function_gets_long_integers_whole():
    write("check.js", """function check({ n, text }, expected, actual) {
        return (text === '" 12345678901234567890' && actual === n - 1n) || `${actual} is not the one before`; }""")
    cases = [(n, '" 12345678901234567890', 0) for n in (2**62, 2**62 + 1)]
    suite = function_suite({"n": "long", "text": "string"}, "long", cases,
                           checker={"path": "check.js", "protocol": "function"})
    solution = only(judge(write("s.json", suite), write("a.js", "const solution = () => 2n ** 62n - 1n;")))
    assert case_verdicts(solution) == ["AC", "WA"] and f"{2**62 - 1} is not the one" in why(solution), why(solution)


def test_typescript_forms():
    require_toolchain("typescript")
    check_forms("ts.txt", SUMS, "-j1")


def test_one_compiler_serves_all_typescript_files(tmp_path):
    require_toolchain("typescript")
    for index in range(4):
        write(f"class/{index}.ts", f"// {tmp_path} {index}\nconst solution = (n: number) => n;")
    suite = write("s.json", function_suite({"n": "int"}, "int", [(1, 1)]))
    assert [processes_started("compile_server.cjs", suite, "class") for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("language, name, source", [
    ("typescript", "a.ts", "function maxRow<T>(...all: T[]): T { return all[all.length - 1]; }"),
    ("pypy", "a.py", "class Solution:\n    def maxRow(self, *all: List[int]): return deque(all).pop()"),
])
def test_every_type_makes_the_round_trip(language, name, source):
    require_toolchain(language)
    values = {"int": -2**31, "long[]": [2**63 - 1, 0], "double[][]": [[0.1], []], "bool": True,
              "string[][][]": [[["한😀", ""], []]]}
    for kind, value in values.items():
        suite = function_suite({"x": kind}, kind, [(value, value)], name="maxRow", implicit_imports=True)
        solution = only(judge(write("s.json", suite), write(name, source), "--language", language))
        assert solution["verdict"] == "AC", why(solution)


SEVERAL_FILES = {
    "lib/index.ts": 'export { one } from "./one.js";\nexport type Count = number;',
    "lib/one.ts": "type A = 1;\ntype B = 2;\nexport const one = (v: number[]) => v.length / v.length;",
    "lib/one.js": "throw new Error('left from an earlier build');",
    "broken.ts": ") )",
}


def write_students(start, rest):
    for student, first in ("script", ""), ("module", "await 0;"):
        for name, text in SEVERAL_FILES.items():
            write(f"class/{student}/{name}", text)
        write(f"class/{student}/main.ts", f'import {{ one, Count }} from "./lib";{first}{start}\n{rest}')


def test_a_typescript_function_may_use_other_files():
    require_toolchain("typescript")
    write_students("", "function solution(n: Count) { return one(n ? [n] : null); }")
    suite = write("s.json", function_suite({"n": "int"}, "int", [(1, 1), (0, 1)]))
    for solution in judge(suite, "class", "--entry=main.ts")["solutions"]:
        assert case_verdicts(solution) == ["AC", "RE"], why(solution)
        assert "at lib/one.ts:3\n  at main.ts:2" in why(solution)


@pytest.mark.parametrize("is_plain", [False, True])
def test_a_typescript_program_may_use_other_files(is_plain):
    require_toolchain("typescript")
    write_students('import fs from "fs";', 'const n: Count = +fs.readFileSync(0, "utf8");\n'
                   'require("fs").writeSync(1, `${one(n ? [n] : null)}`);')
    words = ["--languages", write("plain.json", PLAIN)] if is_plain else []
    suite = write("s.json", stdio_suite([("1", "1"), ("0", "1")], limits={"time_ms": 5000}))
    for solution in judge(suite, "class", "--entry=main.ts", *words)["solutions"]:
        assert case_verdicts(solution) == ["AC", "RE"], why(solution)
        assert "lib/one.ts:3" in why(solution) + solution["cases"][1].get("stderr", "")


def test_typescript_obeys_a_flag_or_refuses_it_by_name():
    require_toolchain("typescript")
    source = write("a.ts", "function solution(v: number[]) { return total = v.reduce((a, b) => a + b, 0); }")
    for flags, verdict, words in ([], "AC", ""), (["--alwaysStrict"], "RE", "total is not defined"), (
            ["--strict"], "JE", "--strict cannot be obeyed"):
        solution = only(judge(write("s.json", {**SUMS, "compile_flags": {"typescript": flags}}), source))
        assert solution["verdict"] == verdict and words in why(solution), why(solution)


def test_a_typescript_without_a_javascript_api_is_named():
    write("typescript/package.json", {"version": "7.0.0"})
    write("typescript/lib/tsc.js", "")
    tsc = write("typescript/bin/tsc", "#!/bin/sh\n")
    tsc.chmod(0o755)
    environment = {**os.environ, "PATH": f"{tsc.parent.resolve()}:{os.environ['PATH']}"}
    results = judge(write("s.json", SUMS), write("a.ts", ""), env=environment)
    assert verdicts(results) == {"a.ts": "SKIP"} and "TypeScript 7.0.0 has no JavaScript API" in why(only(results))


def test_pypy_forms():
    require_toolchain("pypy")
    check_forms("pypy.txt", SUMS, "-j1", "--language=pypy")


def test_pypy_has_its_own_name_and_memory_and_no_warning():
    require_toolchain("pypy")
    source = write("a.py", 'import __pypy__\nout = open(1, "w")\nout.write(str(len(b"x" * int(input()))))')
    suite = write("s.json", stdio_suite([("16000000", "16000000"), ("1", "2"), ("200000000", "")]))
    solution = only(judge(suite, source, "--language=pypy", "--memory-limit=32"))
    assert case_verdicts(solution) == ["AC", "WA", "MLE"], why(solution)
    assert not solution["cases"][1].get("stderr")
    assert re.search(r"^  pypy .* pypy \d", grader("list").stdout, re.M)


def test_ruby_is_not_charged_for_its_stack_and_recurses_through_blocks():
    require_toolchain("ruby")
    source = write("a.rb", "def down(n)\n  n == 0 ? 0 : [1].sum { down(n - 1) + 1 }\nend\nputs down(gets.to_i)")
    suite = stdio_suite([("1", "1"), ("100000", "100000"), ("-1", "")], limits={"time_ms": 5000})
    shallow, deep, endless = only(judge(write("s.json", suite), source))["cases"]
    assert (shallow["verdict"], deep["verdict"]) == ("AC", "AC") and endless["verdict"] in ("RE", "MLE")
    assert shallow["memory_kb"] < 128 * 1024
