"""A suite's `libraries`, for programs and functions in JavaScript and TypeScript."""

import pytest
from harness import function_suite, judge, require_toolchain, stdio_suite, verdicts, why, write

IMPORTS = {
    "requires.js": 'const { twice } = require("old");',
    "imports.js": 'import { twice } from "old";',
    "imports-module.mjs": 'import { twice } from "@new/lib/math";',
    "imports.ts": 'import { twice } from "old";',
    "lacks.js": 'const { twice } = require("absent");',
}


@pytest.mark.parametrize("suite, use", [
    (stdio_suite([("", "42")]), "console.log(twice(21));"),
    (function_suite({"n": "int"}, "int", [(21, 42)]), "function solution(n) { return twice(n); }"),
], ids=["program", "function"])
def test_packages_are_found(suite, use):
    require_toolchain("typescript")
    write("node_modules/old/index.js", "exports.twice = (n) => 2 * n;")
    write("node_modules/@new/lib/package.json", {"type": "module", "exports": {"./math": {"import": "./m.js"}}})
    write("node_modules/@new/lib/m.js", 'export { twice } from "old";')
    for name, line in IMPORTS.items():
        write(f"class/{name}", f"{line}\n{use}\n")
    results = judge(write("s.json", {**suite, "libraries": ["node_modules"]}), "class")
    messages = "\n".join(map(why, results["solutions"]))
    assert verdicts(results) == {name: "RE" if name == "lacks.js" else "AC" for name in IMPORTS}, messages
    assert "Cannot find module 'absent': only Node's own modules, the suite's libraries and your files" in messages
