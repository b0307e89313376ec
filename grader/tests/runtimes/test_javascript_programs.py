"""Whole programs print what Node itself would, whether or not their cases share a process."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import case_verdicts, judge, only, why, write

LINES = "const rl = require('readline').createInterface({input: process.stdin, output: process.stdout});\n"
SHARING = {
    "file": "console.log(require('fs').readFileSync('/dev/stdin').toString().split('\\n').length, 1n, -0, '%d')",
    "text": "const {readFileSync} = require('node:fs'); process.stdout.write(readFileSync(0, 'utf8'))",
    "lines": LINES + "const all = []; rl.on('line', l => all.push(l)).on('close', () => { console.log(all.join('|'));"
                     "try { process.exit(); } finally { console.log('too late'); } })",
    "stream": "let all = ''; process.stdin.on('data', d => all += d); process.stdin.on('end', () => console.log(all))",
    "state": "globalThis.n = (globalThis.n ?? 0) + 1; console.log(n, [].seen); Array.prototype.seen = 1;"
             "if (require.main === module) console.log('main') // async import Promise",
}
NEEDING_NODE = {
    "closes": LINES + "rl.on('line', l => { console.log(l); rl.close(); }).on('close', () => console.log('end'))",
    "bytes": "console.log('a'); try { console.log(require('fs').readFileSync(0).length) } catch { console.log('b') }",
    "twice": "const fs = require('fs'); console.log(fs.readFileSync(0, 'utf8'), fs.readFileSync(0, 'utf8'))",
    "objects": "console.log([1, {a: 2}], new Map([[1, 2]]))",
    "timer": "console.log(1); setTimeout(() => console.log(3)); process.nextTick(() => console.log(2))",
    "promise": "console.log(1); Promise.reject(new Error('late'))",
    "awaits": "(async () => { console.log(1); await 0; console.log(3); })(); console.log(2)",
    "imports": "import('os').then(() => console.log(2)); console.log(1)",
    "handles": "const late = (async () => { throw 1; })(); setTimeout(() => {}); late.catch(() => console.log(1))",
    "code": "console.log(1); process.exitCode = 3",
    "halves": "process.stdout.write('\\ud83d'); process.stdout.write('\\ude00')",
}
SMALL = ["1 2\n", "a\n\nb\n", "no end", "", "\ufeffé\n"]
AWKWARD = ["a\r\nb\r\n", "word\n" * 20_000, "1\n"]


def judged_against_node(source, inputs):
    """The number of runners that were started."""
    cases = []
    for text in inputs:
        with open(write("input", text)) as given, open("output", "w") as printed:
            code = subprocess.run(["node", write("a.js", source)], stdin=given, stdout=printed,
                                  stderr=subprocess.DEVNULL).returncode
        cases.append({"input": text, "expected": Path("output").read_bytes().decode(), "code": code})
    verdicts = ["RE" if case.pop("code") else "AC" for case in cases]
    results = judge(write("s.json", {"io": "stdio", "compare": "exact", "cases": cases}), "a.js", "-j1",
                    env={**os.environ, "GRADER_DEBUG": "1"})
    assert case_verdicts(only(results)) == verdicts, why(only(results))
    return results["run"].stderr.count("program.cjs")


@pytest.mark.parametrize("name", SHARING)
def test_the_usual_ways_to_read_and_print_share_one_process(name):
    assert judged_against_node(SHARING[name], SMALL) == 1
    judged_against_node(SHARING[name], AWKWARD)


@pytest.mark.parametrize("name", NEEDING_NODE)
def test_anything_else_is_left_to_node(name):
    assert judged_against_node(NEEDING_NODE[name], SMALL[1:3]) > 1
