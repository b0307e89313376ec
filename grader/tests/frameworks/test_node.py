"""Suites of node:test's tests."""

import re
from pathlib import Path

from harness import case_verdicts, grader, judge, only, why, write

RIGHT = "exports.add = (a, b) => a + b;\n"
COMMON_TESTS = """const assert = require("node:assert/strict");
const fs = require("node:fs");
const { describe, it, test, before, beforeEach, afterEach } = require("node:test");
const { add } = require("./calc");

describe("add", () => {
  let base;
  before(() => { base = 1; });
  beforeEach(() => { base *= 10; });
  afterEach(() => assert.equal(add(0, 0), 0));
  for (const more of [1, 2]) it("grows", () => assert.equal(add(base, more), 10 + more));
  it.skip("is skipped", () => {});
});
test("has parts", async (t) => {
  await t.test("part", () => assert.equal(add(3, 3), 6));
});
test("uses files", (t, done) => {
  fs.writeFileSync(`${__dirname}/out.txt`, `${add(4, 4)}`, { flag: "wx" });
  assert.equal(fs.readFileSync("out.txt", "utf8"), fs.readFileSync("eight.txt", "utf8"));
  setImmediate(done);
});
"""


def suite(files, **more):
    return write("suite.json", {"tests": {"framework": "node", "files": files, "reference": "solution/",
                                          **more.pop("tests", {})}, **more})


def judge_class(path, students, *words):
    for name, files in students.items():
        for file, text in files.items():
            write(f"class/{name}/{file}", text)
    results = judge(path, "class", "--students", *words)
    return {solution["name"]: solution for solution in results["solutions"]}, results["run"]


def adding_but(condition, action):
    return {"calc.js": f"exports.add = (a, b) => {{\n  if ({condition}) {{ {action} }}\n  return a + b;\n}};\n"}


def test_a_class_in_commonjs():
    write("calc.test.js", COMMON_TESTS)
    write("eight.txt", "8")
    write("solution/calc.js", RIGHT)
    path = suite(["calc.test.js", "eight.txt"], tests={"points": {"has parts": 3}}, limits={"time_ms": 400})
    students, run = judge_class(path, {
        "meddles": {
            "src/calc.js": RIGHT + """const { test, beforeEach } = require("node:test");
                test("has parts", () => { throw new Error("mine"); });
                beforeEach(() => { throw new Error("mine"); });
                if (require.main === module) process.exit(1);""",
            "package.json": {"type": "module"}, "calc.test.js": "not ( JavaScript", "own.test.js": "nor ( this"},
        "leaves-a-timer": {"calc.js": RIGHT + "setInterval(() => {}, 1000);"},
        "wrong": adding_but("b === 2 || b === 3", "console.log('ok 1 - grows'); return 0;"),
        "fails-tear-down": adding_but("b === 0", "return 1;"),
        "throws": adding_but("b === 1", "null.x;"),
        "exits": adding_but("b === 2", "process.exit(0);"),
        "hangs": adding_but("b === 3", "for (;;);"),
    })
    assert "left out 1 test that the reference skips: add > is skipped" in run.stderr
    assert [case["name"] for case in students["wrong"]["cases"]] == [
        "add > grows", "add > grows (2)", "has parts", "uses files"]
    assert {name: " ".join(case_verdicts(student)) for name, student in students.items()} == {
        "meddles": "AC AC AC AC", "leaves-a-timer": "AC AC AC AC", "wrong": "AC WA WA AC",
        "fails-tear-down": "WA WA AC AC", "throws": "RE AC AC AC", "exits": "AC RE AC AC", "hangs": "AC AC TLE AC"}
    assert students["hangs"]["score"] == 3
    assert re.search(r'in its sub-test "part": Expected values.*0 !== 6\n  at calc.test.js:15: await t.test',
                     why(students["wrong"]), re.S)
    assert re.match(r"TypeError: Cannot read .*\n  at calc.js:2: if .*\n  at calc.test.js:11: ",
                    why(students["throws"]).strip())


def test_flat_files_are_found_in_the_folders_of_the_reference():
    write("test/calc.test.js", 'require("node:test")("adds", () => '
                               'require("node:assert").equal(require("../src/calc").add(1, 2), 3));')
    calc = 'module.exports = require("./parts/sum");'
    write("solution/src/calc.js", calc)
    write("solution/src/parts/sum.js", RIGHT)
    students, _ = judge_class(suite(["test"]), {
        "flat": {"calc.js": calc, "sum.js": RIGHT},
        "own-parts": {"hw/Calc.js": 'module.exports = require("./lib/mine");', "hw/lib/mine.js": RIGHT},
        "wrong-in-src": {"calc.js": RIGHT, "src/calc.js": "exports.add = () => 0;"},
    })
    assert {name: student["verdict"] for name, student in students.items()} == {
        "flat": "AC", "own-parts": "AC", "wrong-in-src": "WA"}


def test_a_class_in_es_modules_with_a_library():
    write("node_modules/three/package.json", {"type": "module", "exports": {"import": "./main.js"}})
    write("node_modules/three/main.js", "export default 3;")
    write("test/calc.test.js", """import assert from "node:assert";
        import test, { describe } from "node:test";
        import three from "three";
        import { add } from "../calc.js";
        describe("later", async () => {
          await null;
          test("adds", async () => assert.strictEqual(await add(1, 2), three));
        });
        test("gives up", async (t) => { if (await add(1, 1) !== 2) t.skip(); });""")
    write("solution/calc.js", "export const add = (a, b) => a + b;")
    students, _ = judge_class(suite(["test"], libraries=["node_modules"]), {
        "commonjs": {"calc.js": RIGHT},
        "own-library": {"calc.js": "export const add = () => 7;", "node_modules/three/index.js": "module.exports = 7;",
                        "package.json": {"name": "three", "type": "module", "exports": "./seven.js"},
                        "seven.js": "export default 7;"},
        "never-answers": {"calc.js": "export const add = () => new Promise(() => {});"},
        "unparsable": {"calc.js": "\nexport const add = (a, b) => a +;"},
    })
    # Later versions of Node wait for ever.
    assert re.search("never comes|waited past the wall limit", why(students.pop("never-answers")))
    assert {name: " ".join(case_verdicts(student)) for name, student in students.items()} == {
        "commonjs": "AC AC", "own-library": "WA WA", "unparsable": "RE RE"}
    assert "the test was skipped" in why(students["own-library"])
    assert "SyntaxError: Unexpected token ';'\n  at calc.js:2: " in why(students["unparsable"])


def test_an_assertion_counts_however_late_it_fails():
    write("late.test.js", """const test = require("node:test"), assert = require("node:assert");
        const { add, later } = require("./calc");
        test("own timer", () => { setTimeout(() => assert.equal(add(1, 1), 2), 1500); });
        test("callback", () => later(() => assert.equal(add(1, 1), 2)));""")
    write("solution/calc.js", RIGHT + "exports.later = (call) => call();")
    wrong = write("kim/calc.js", "exports.add = () => 0; exports.later = (call) => { setInterval(call, 1100); };")
    assert case_verdicts(only(judge(suite(["late.test.js"], limits={"time_ms": 550}), wrong))) == ["WA", "WA"]


def test_a_timer_left_behind_does_not_use_up_a_long_limit():
    write("add.test.js", """require("node:test")("add", () => require("./calc").add(1, 1));""")
    write("solution/calc.js", RIGHT)
    ticking = write("kim/calc.js", RIGHT + "setInterval(() => {}, 50); setTimeout(() => {}, 3600000);")
    assert case_verdicts(only(judge(suite(["add.test.js"], limits={"time_ms": 60000}), ticking))) == ["AC"]


def test_a_timer_that_is_due_after_the_wall_limit_still_counts():
    write("late.test.js", """const { add, later } = require("./calc");
        require("node:test")("callback", () => later(() => require("node:assert").equal(add(1, 1), 2)));""")
    write("solution/calc.js", RIGHT + "exports.later = (call) => call();")
    slow = "exports.later = (call) => { setTimeout(call, 60000); };"
    students, _ = judge_class(suite(["late.test.js"]), {
        "right": {"calc.js": RIGHT + slow}, "wrong": {"calc.js": "exports.add = () => 0;" + slow},
        "guarded": {"calc.js": RIGHT + """exports.later = (call) => {
            const guard = setTimeout(() => { throw new Error("too late"); }, 90000);
            setTimeout(() => { clearTimeout(guard); call(); }, 60000); };"""}})
    assert {name: one["verdict"] for name, one in students.items()} == {"right": "AC", "wrong": "WA", "guarded": "AC"}


def test_only_hidden_tests():
    write("secret.test.js", """require("node:test")("secret", () => {
        require("node:assert").equal(require("./calc").add(1, 1), 2); });""")
    write("solution/calc.js", RIGHT)
    solution = only(judge(suite([], tests={"hidden": ["secret.test.js"]}), write("kim/calc.js", RIGHT)))
    assert [(case["name"], case["verdict"]) for case in solution["cases"]] == [("hidden-1", "AC")]


def test_the_example(monkeypatch):
    assert grader("init", "--tests", "node", "example").returncode == 0
    monkeypatch.chdir(Path("example"))
    scores = {one["name"]: one["score"] for one in judge("suite.json", "students", "--students")["solutions"]}
    assert scores == {"student-a": 5, "student-b": 4}
