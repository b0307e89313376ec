"""A project's files find each other as they do under the student's own tools."""

import pytest
from courses import write_all
from harness import function_suite, judge, only, require_toolchain, stdio_suite, why, write

OPS = "THREE = 3"
UNIT = "unit Calc; interface const Three = 3; implementation end."
PROJECTS = {
    "pascal-in": {"Sum.dpr": "program Sum; uses Calc in 'Calc.pas'; begin WriteLn(Three) end.", "Calc.pas": UNIT},
    "go-generator": {"sum.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(3) }',
                     "gen.go": "//go:build ignore\n\npackage main\nfunc main() {}"},
    "java-maven": {"pom.xml": "<project/>", "src/main/resources/n.txt": "3",
                   "src/main/java/app/Main.java": """package app;
        public class Main { public static void main(String[] a) throws Exception {
            System.out.println((char) Main.class.getResourceAsStream("/n.txt").read()); } }"""},
    "python-relative": {"calc/__init__.py": "", "calc/calc.py": OPS,
                        "calc/__main__.py": "from .calc import THREE\nprint(THREE)"},
    "python-src": {"src/calc/__init__.py": "", "src/calc/ops.py": OPS,
                   "src/calc/main.py": "from calc import ops\nprint(ops.THREE)"},
    "python-script": {"calc/__init__.py": "", "calc/calc.py": OPS, "calc/main.py": "import calc\nprint(calc.THREE)"},
}

DRIVERS = {
    "c": ("main.c", '#include <stdio.h>\n#include "calc.h"\nint main(void) { printf("%d\\n", three()); }'),
    "javascript": ("main.js", "console.log(require('./calc').three);"),
    "ruby": ("main.rb", "require_relative 'calc'\nputs THREE"),
}
MODULES = {
    "c-headers": {"headers/calc.h": "int three(void);",
                  "calc.c": '#include "headers/calc.h"\nint three(void) { return 3; }'},
    "c-sibling": {"calc/calc.h": "int three(void);", "util/util.h": "#define THREE 3",
                  "calc/calc.c": '#include "../util/util.h"\nint three(void) { return THREE; }'},
    "javascript-sibling": {"src/calc.js": "exports.three = require('../lib/util').size('../');",
                           "lib/util.js": "exports.size = text => text.length;"},
    "ruby-sibling": {"src/calc.rb": "require_relative '../lib/util'", "lib/util.rb": OPS},
}


def assert_accepted(language, files, suite):
    require_toolchain(language)
    write_all("class/kim", files)
    solution = only(judge(write("s.json", suite), "class", "--students"))
    assert solution["verdict"] == "AC", why(solution)


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_finds_its_own_files(name):
    assert_accepted(name.split("-")[0], PROJECTS[name], stdio_suite([("", "3\n")]))


@pytest.mark.parametrize("name", MODULES)
def test_modules_that_are_put_beside_a_driver_keep_their_imports(name):
    language = name.split("-")[0]
    write(*DRIVERS[language])
    assert_accepted(language, MODULES[name], stdio_suite([("", "3\n")], provided=[DRIVERS[language][0]]))


def test_a_function_is_taken_from_the_file_that_a_test_imports():
    files = {"calc.py": "def square(n): return n * n", "test.py": "import calc\nprint(calc.square(int(input())))"}
    assert_accepted("python", files, function_suite({"n": "int"}, "int", [(3, 9)], name="square"))
