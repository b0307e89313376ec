"""Suites of Jest's tests. Each process loads Jest for seconds, so there are few students."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import BUILD, case_verdicts, grader, judge, only, why, write

PACKAGES = BUILD / "jest/node_modules"
RIGHT = "export const add = (a, b) => a + b;\n"
TESTS = """import { describe, expect, jest, test } from "@jest/globals";
import fs from "node:fs";
import { add } from "./calc";

describe("add", () => {
  let base = 1;
  beforeAll(() => { base += 1; });
  beforeEach(() => { base *= 5; });
  test.each([1, 2])("grows by %i", (more) => expect(add(base, more)).toBe(10 + more));
  xtest("is skipped", () => {});
});
test("is as it was", () => expect(add(3, 3)).toMatchSnapshot());
test("uses files and timers", async () => {
  jest.useFakeTimers();
  fs.writeFileSync(`${__dirname}/out.txt`, `${add(4, 4)}`, { flag: "wx" });
  await expect(fs.promises.readFile("out.txt", "utf8")).resolves.toHaveLength(1);
});
"""


@pytest.fixture
def packages():
    if not (PACKAGES / "jest").exists():
        assert not os.environ.get("GRADER_ALL_LANGUAGES"), "the target jest_packages has not installed Jest"
        pytest.skip("Jest is missing")
    return PACKAGES


def suite(files, libraries):
    return write("suite.json", {"tests": {"framework": "jest", "files": files, "reference": "solution/"},
                                "libraries": [str(libraries)]})


def test_a_class_through_babel(packages):
    write("calc.spec.js", TESTS)
    write("babel.config.js", 'module.exports = { plugins: ["@babel/plugin-transform-modules-commonjs"] };')
    write("__snapshots__/calc.spec.js.snap",
          "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`is as it was 1`] = `6`;\n")
    # The reference is built as any student's work is, and must pass every test.
    for path, text in {
        "src/calc.js": RIGHT + 'test.only("is as it was", () => null.x);\nbeforeEach(() => null.x);',
        "package.json": {"type": "module", "jest": {"automock": True}},
        "jest.config.js": "module.exports = { automock: true };",
        "babel.config.json": "{", "calc.spec.js": "not ( JavaScript", "__mocks__/fs.js": "null.x;",
    }.items():
        write(f"solution/{path}", text)
    write("class/fails/calc.js", """export function add(a, b) {
        if (b === 2) null.x;
        if (b === 4) process.exit(0);
        console.log("PASS");
        return 0;
    }""")
    results = judge(suite(["calc.spec.js", "babel.config.js", "__snapshots__"], packages), "class", "--students", "-j1")
    fails = only(results)
    assert "left out 1 test that the reference skips: add > is skipped" in results["run"].stderr
    assert [(case["name"], case["verdict"]) for case in fails["cases"]] == [
        ("add > grows by 1", "WA"), ("add > grows by 2", "RE"), ("is as it was", "WA"), ("uses files and timers", "RE")]
    wrong, thrown, changed, exited = (case["message"] for case in fails["cases"])
    assert re.match(r"expect\(received\).toBe.*Expected: 11\nReceived: 0\n  at calc.spec.js:9: test.each", wrong, re.S)
    assert re.match(r"TypeError: Cannot read .*\n  at calc.js:2: if .*\n  at calc.spec.js:9: ", thrown)
    assert "Snapshot: 6\nReceived: 0\n  at calc.spec.js:12: " in changed
    assert "before the test had ended" in exited


def test_es_modules_without_babel(packages):
    write("test/calc.test.js", 'import { add } from "../calc.js";\ntest("adds", () => expect(add(1, 2)).toBe(3));')
    write("solution/calc.js", RIGHT)
    solution = only(judge(suite(["test"], packages), "solution/calc.js", "-j1"))
    assert case_verdicts(solution) == ["AC"], why(solution)


def test_a_setting_that_cannot_be_obeyed_is_refused(packages):
    write("jest.config.json", {"globalSetup": "./calc.test.js"})
    write("calc.test.js", 'test("nothing", () => {});')
    write("solution/calc.js", "")
    run = grader("run", suite(["calc.test.js", "jest.config.json"], packages), "solution/calc.js")
    assert run.returncode == 2 and "cannot obey Jest's setting globalSetup" in run.stderr, run.stderr


def test_an_old_jest_is_refused():
    write("old/jest/package.json", json.dumps({"version": "27.5.1"}))
    write("calc.test.js", "")
    write("solution/calc.js", "")
    run = grader("run", suite(["calc.test.js"], "old"), "solution/calc.js")
    assert run.returncode == 3 and re.search("jest 27.5.1 is too old.*npm install -g jest", run.stderr), run.stderr


def test_the_example_with_a_jest_on_the_path(packages, monkeypatch):
    monkeypatch.setenv("PATH", f"{packages}/.bin:{os.environ['PATH']}")
    assert grader("init", "--tests", "jest", "example").returncode == 0
    monkeypatch.chdir(Path("example"))
    assert only(judge("suite.json", "students", "--students", "--only", "student-b", "-j1"))["score"] == 4
