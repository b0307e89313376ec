"""Packages: how they load and score, and what verify makes of their submissions."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import SUM, grader, judge, only, write
from packages import LIMIT, NEW, acting, package, promises, verify

SPIN = "import time\nwhile time.process_time() < {}: pass\n"


@pytest.mark.parametrize("is_legacy", [True, False])
def test_each_folders_promise(is_legacy):
    package(("" if is_legacy else NEW) + "limits: {time_limit: 0.2, memory: 64}")
    wanted = {
        "accepted/AC": True, "accepted/AC-WA": False, "wrong_answer/AC-WA": True, "wrong_answer/AC": False,
        "wrong_answer/WA-RE": False, "time_limit_exceeded/TLE": True, "time_limit_exceeded/WA-TLE": is_legacy,
        "time_limit_exceeded/TLE-RE": False, "run_time_error/MLE": True, "run_time_error/WA-RE": is_legacy,
        "rejected/RE": True, "brute_force/WA": False, "partially_accepted/WA": False, "other/WA": None,
    }
    for name in wanted:
        write(f"p/submissions/{name}.py", acting(*name.split("/")[1].split("-")))
    write("p/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1")
    write("p/submissions/accepted/README.md", "")
    write("p/submissions/run_time_error/syntax.py", "(")
    solutions, run = verify("--junit=a.xml", "--markdown=a.md", "--csv=a.csv")
    assert "wrong_answer/AC.py,AC,3,3,3,3,false," in Path("a.csv").read_text()
    others = {"accepted/old.py": None, "run_time_error/syntax.py": False}
    assert promises(solutions) == {**{f"{name}.py": kept for name, kept in wanted.items()}, **others}
    assert run.returncode == 1
    assert "secret/1 is RE, and every case must be AC or WA" in run.stderr
    assert solutions["accepted/AC-WA.py"]["cases"][1]["stdout"] == "-1\n"
    assert int(ElementTree.parse("a.xml").getroot().get("failures")) == list(promises(solutions).values()).count(False)
    assert grader("report", write("r.json", run.stdout), "--json=-").stdout == run.stdout
    assert grader("verify", "p", "--only=*/AC.py", "--exit-zero").returncode == 0


def test_submissions_yaml():
    package(NEW + LIMIT + "constants: {step: 1}", submissions__submissions_yaml="""
wrong_answer: {permitted: [AC, WA, RTE]}
"*/{early,late}.py":
  authors: {name: nobody}
  sample: {permitted: [AC]}
accepted/folder: {entrypoint: start.py}
accepted/*.py: {message: saw 2}
accepted/pypy.py: {language: python2}
""", output_validator__check_py="""import sys
given = input()
open(sys.argv[3] + "judgemessage.txt", "w").write("x" * 9000 + "saw " + given)
exit(42 if int(given) * {{step}} == int(open(sys.argv[2]).read()) else 43)""",
            submissions__wrong_answer__early_py=acting("WA"),
            submissions__wrong_answer__late_py=acting("AC", "WA", "RE"),
            submissions__accepted__folder__start_py="import main",
            submissions__accepted__folder__main_py="print(int(input()) * {{step}} if __name__ == 'main' else -1)",
            submissions__accepted__plain_py=SUM, submissions__accepted__padded_py="print('0' + input())",
            submissions__accepted__pypy_py=SUM)
    assert promises(verify()[0]) == {
        "accepted/folder": True, "accepted/padded.py": False, "accepted/plain.py": True, "accepted/pypy.py": None,
        "wrong_answer/early.py": False, "wrong_answer/late.py": True,
    }


def test_folders_of_java_and_of_mixed_languages():
    package(LIMIT,
            submissions__accepted__j__Start_java="class Start { public static void main(String[] x) { Echo.run(); } }",
            submissions__accepted__j__Util_java="class Echo { static void run() { "
            "System.out.println(new java.util.Scanner(System.in).next()); } }",
            submissions__accepted__mixed__a_py=SUM, submissions__accepted__mixed__b_js="")
    solutions, _ = verify()
    assert promises(solutions) == {"accepted/j": True, "accepted/mixed": False}
    assert "several languages" in solutions["accepted/mixed"]["message"]


FOLDERS = {
    "library/sol.py": "import sys, lib\nlib.main()",
    "library/lib.py": "def main(): print(input())\nif __name__ == '__main__': exit(1)",
    "path/__main__.py": "import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), 'lib'))\n"
                        "import helper\nprint(open(helper.TABLE).read()[int(input())])",
    "path/lib/helper.py": "import os\nTABLE = os.path.dirname(os.path.abspath(__file__)) + '/table.txt'",
    "path/lib/table.txt": "012",
    "json/main.js": "const fs = require('fs');\n"
                    "console.log(fs.readFileSync(__dirname + require('./t.json').name, 'utf8')[+fs.readFileSync(0)]);",
    "json/t.json": {"name": "/table.txt"},
    "json/table.txt": "012",
    "native/a.cpp": '#include <cstdio>\n#include "parts/open.txt"\nint next();  // In "b.cpp".\n'
                    "int main() { std::fseek(table, next(), SEEK_SET); std::putchar(std::fgetc(table)); }",
    "native/b.cpp": "#include <cstdio>\nint next() { return std::getchar() - '0'; }",
    "native/parts/open.txt": 'FILE* table = std::fopen("table.bin", "rb");',
    "native/table.bin": b"012\xff\x00",
    "vandal/main.py": "import os\nfor change in os.remove, lambda path: open(path, 'a'), lambda _: open('new', 'w'):\n"
                      "    try: change('kept.txt')\n    except PermissionError: continue\n    exit(1)\n"
                      "try: os.listdir('..')\nexcept PermissionError: print(input())",
    "vandal/kept.txt": "",
    "unincluded/a.c": '/*\n#include "b.c"\n*/\nvoid echo(void);\nint main() { echo(); }',
    "unincluded/b.c": "#include <stdio.h>\nvoid echo() { putchar(getchar()); }",
    "tested/solve.py": "try: from lib import echo\nexcept ImportError: pass\necho()",
    "tested/lib/__init__.py": '"""Import this\nfrom solve.py only."""\necho = lambda: print(input())  # __main__',
    "tested/test_solve.py": "import solve\nif __name__ == '__main__': exit(1)",
    "below/src/main.py": "import sys\nprint(open(sys.path[0] + '/table.txt').read()[int(input())])",
    "below/src/table.txt": "012",
    "modules/solve.mjs": "import { echo } from './lib/solve_utils.cjs';\necho();",
    "modules/lib/solve_utils.cjs": "exports.echo = () => console.log(require('./t')[+require('fs').readFileSync(0)]);",
    "modules/lib/t.json": [0, 1, 2],
    "classes/Fenwick.java": "class Fenwick { static int n; public static void main(String[] x) {} }",
    "classes/Solve.java": "class Solve { public static void main(String[] x) throws Exception { System.out.println("
                          'Fenwick.n + Solve.class.getResourceAsStream("t").readAllBytes()[System.in.read() - 48]);}}',
    "classes/t": bytes([0, 1, 2]),
}


def test_a_folder_starts_from_what_nothing_imports_and_may_only_read_its_files(tmp_path, monkeypatch):
    package(LIMIT)
    for name, content in FOLDERS.items():
        write(f"p/submissions/accepted/{name}", content)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    solutions, run = verify()
    assert promises(solutions) == {f"accepted/{name.split('/')[0]}": True for name in FOLDERS}, run.stderr
    assert not os.listdir("scratch")
    assert "accepted/tested names no entry point; starting from solve.py" in run.stderr
    assert "accepted/path names" not in run.stderr
    write("p/submissions/accepted/native/table.bin", "210")
    changed = verify("--only=*/native")[0]["accepted/native"]
    assert changed["verdict"] == "WA" and changed["digest"] != solutions["accepted/native"]["digest"]


def test_a_folder_with_two_possible_starts_is_not_guessed_at():
    package(LIMIT, submissions__accepted__two__a_py=SUM, submissions__accepted__two__b_py=SUM)
    assert "none of its files is the one to start" in verify()[0]["accepted/two"]["message"]


def test_a_promised_message_must_be_the_judges():
    package(NEW + LIMIT, submissions__accepted__a_py=SUM, submissions__accepted__b_py=SUM,
            submissions__submissions_yaml="accepted/a.py: {message: for judges}\naccepted/b.py: {message: for teams}",
            output_validator__judges_txt="for judges", output_validator__check_js="""const fs = require("fs");
fs.writeFileSync(process.argv[4] + "judgemessage.txt", fs.readFileSync(__dirname + "/judges.txt"));
fs.writeFileSync(process.argv[4] + "teammessage.txt", "for teams");
process.exit(42);""")
    assert promises(verify()[0]) == {"accepted/a.py": True, "accepted/b.py": False}


def test_the_time_limit_is_derived_printed_and_overridden():
    # Any time from 200 to 400 ms gives the same limit.
    package("limits: {time_multiplier: 10, time_resolution: 2}", ["secret/1"],
            submissions__accepted__a_py=SPIN.format(0.21) + SUM)
    for run in verify()[1], judge("p", write("sum.py", SUM))["run"]:
        assert json.loads(run.stdout)["suite"]["limits"]["time_ms"] == 4000
        assert "Time limit 4000 ms, derived" in run.stderr
    run = verify("--time-limit=1000")[1]
    assert "derived" not in run.stderr and "accepted/a.py: close to the limit" in run.stderr and run.returncode == 0
    os.remove("p/submissions/accepted/a.py")
    assert "pass --time-limit" in grader("run", "p", "sum.py").stderr
    write("p/.timelimit", "1.5\n")
    assert judge("p", "sum.py")["suite"]["limits"]["time_ms"] == 1500


def test_a_slow_submission_that_nearly_passes_is_a_warning():
    package("limits: {time_limit: 0.2}", ["secret/1"],
            submissions__time_limit_exceeded__a_py=SPIN.format(0.25) + SUM,
            submissions__time_limit_exceeded__b_py=acting("TLE"))
    solutions, run = verify()
    assert [len(one["promise"]["warnings"]) for one in solutions.values()] == [1, 0]
    assert "close to passing" in run.stderr and run.returncode == 0


def test_order_groups_flags_links_and_what_is_hidden():
    package(LIMIT + "validator_flags: float_tolerance 0.5\nkeywords: [any, thing]",
            ["sample/b", "secret/9", "secret/g/x", "secret/10"],
            data__secret__g__testdata_yaml="output_validator_flags: space_change_sensitive",
            data__invalid_input__bad_in="", statement__problem_tex="")
    os.symlink("g", "p/data/secret/linked")
    results = judge("p", write("a.py", "print(int(input()) + 0.25, end='')"))
    assert [(case["name"], case["group"], case["hidden"], result["verdict"])
            for case, result in zip(results["suite"]["cases"], only(results)["cases"])] == [
        ("sample/b", "sample", False, "AC"), ("secret/10", "secret", True, "AC"), ("secret/9", "secret", True, "AC"),
        ("secret/g/x", "secret/g", True, "WA"), ("secret/linked/x", "secret/linked", True, "WA"),
    ]
    assert "input" not in results["suite"]["cases"][-1]


def test_arguments_of_a_case():
    package(NEW + LIMIT, ["secret/1"], data__secret__1_yaml="args: ['a b', 0]")
    assert only(judge("p", write("a.py", "import sys; print(sys.argv[2])")))["verdict"] == "AC"


GROUPS = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2", "secret/c/1", "secret/c/2"]


def scores_of(*patterns):
    for index, pattern in enumerate(patterns):
        verdicts = ["AC" if mark == "." else "WA" for mark in pattern]
        write(f"p/submissions/partially_accepted/{index}.py", acting(*verdicts))
    solutions, run = verify()
    assert grader("report", write("r.json", run.stdout), "--json=-").stdout == run.stdout
    return [(one["score"], one["max_score"], one["as_promised"]) for one in solutions.values()]


def test_legacy_scoring():
    package(LIMIT + "type: scoring", GROUPS, data__testdata_yaml="on_reject: continue\ngrader_flags: ignore_sample",
            data__secret__testdata_yaml="grader_flags: first_error accept_if_any_accepted\naccept_score: 10",
            data__secret__a__testdata_yaml="grader_flags: min\naccept_score: 30",
            data__secret__b__testdata_yaml="grader_flags: sum\non_reject: break",
            data__secret__c__testdata_yaml="grader_flags: avg\naccept_score: 50")
    assert scores_of(".......", "x..x.x.", "..x...x", ".x.x.x.") == [
        (100, 100, False), (55, 100, True), (45, 100, True), (25, 100, False),
    ]


@pytest.mark.parametrize("file, line", [
    ("test_group_yaml", "max_score: {}\nscore_aggregation: {}\nrequire_pass: {}"),
    ("testdata_yaml", "scoring: {{score: {}, aggregation: {}, require_pass: {}}}"),
])
def test_current_scoring(file, line):
    package(NEW + LIMIT + "type: [scoring]", GROUPS, **{
        f"data__secret__a__{file}": line.format(20, "pass-fail", "[]"),
        f"data__secret__b__{file}": line.format(30, "sum", "secret/a"),
        f"data__secret__c__{file}": line.format(50, "min", "[]"),
    }, submissions__submissions_yaml="partially_accepted/1.py: {score: [80, 90], secret/b: {score: 15}}")
    assert scores_of("x......", "...x...", "..x....", ".x...x.") == [
        (100, 100, False), (85, 100, True), (50, 100, True), (0, 100, False),
    ]


def test_a_validators_scores():
    package(LIMIT + "type: scoring\nvalidation: custom score", data__sample__testdata_yaml="grader_flags: max",
            output_validators__v__main_py="import sys\n"
            "open(sys.argv[3] + 'score.txt', 'w').write(input() + '.5'); exit(42)")
    assert only(judge("p", write("sum.py", SUM)))["score"] == 4.5


@pytest.mark.parametrize("settings, files, fault", [
    (NEW + "type: [pass-fail, multi-pass]", {}, "the package has none"),
    (NEW + "type: [submit-answer, interactive]", {"output_validator__a_py": ""}, "submit-answer"),
    ("", {"data__secret__testdata_yaml": "grading: custom"}, "a custom grader needs type: scoring"),
    ("", {"include__main_cpp": ""}, "belong in include/default"),
    ("validation: custom", {}, "the package has none"),
    ("validator_flags: float_tolerance", {}, "must be followed by a number"),
    ("limits: {memory: much}", {}, 'limits.memory: is "much"'),
    ("limits: [", {}, "problem.yaml:1:"),
    ("type: scoring\ntype: pass-fail", {}, "duplicate key"),
    ("", {"data__secret__3_in": ""}, "3.in: it has no answer"),
    ("", {"submissions__submissions_yaml": "accepted: {permitted: [OK]}"}, '"OK" is not one of'),
])
def test_what_would_change_a_verdict_is_refused_by_name(settings, files, fault):
    package(settings, submissions__accepted__a_py=SUM, **files)
    run = grader("verify", "p")
    assert run.returncode == 2 and fault in run.stderr


@pytest.mark.parametrize("link, target, fault", [
    ("data/secret/1.ans", "../../../outside", "leads out of the package"),
    ("data/secret/loop", "..", "leads in a circle"),
    ("submissions/accepted/b.py", "../../../outside", "leads out of the package"),
])
def test_links_stay_inside(link, target, fault):
    package("", submissions__accepted__a_py=SUM)
    write("outside", "1")
    Path("p", link).unlink(missing_ok=True)
    os.symlink(target, f"p/{link}")
    run = grader("verify", "p")
    assert run.returncode == 2 and fault in run.stderr


def test_scoring_keys_count_under_either_version():
    package(NEW + LIMIT + "type: scoring", ["secret/a/1", "secret/b/1"],
            data__testdata_yaml="grader_flags: always_accept",
            data__secret__a__testdata_yaml="accept_score: 10", data__secret__b__testdata_yaml="accept_score: 90")
    assert scores_of(".x") == [(10, 100, True)]
    write("p/data/secret/b/testdata.yaml", "max_score: 90")
    assert "mix legacy scoring keys" in grader("verify", "p").stderr


def test_slips_earn_warnings_and_settings_are_not_overwritten():
    package(LIMIT + "validator_flag: x", submissions__runtime_error__a_py=SUM, data__9_in="",
            submissions__submissions_yaml="", data__secret__testdata_yaml="")
    for warning in "did you mean validator_flags", "did you mean run_time_error", "9.in: it is in neither":
        assert warning in verify()[1].stderr
    for file in "submissions/submissions.yaml", "data/secret/testdata.yaml":
        assert "will not overwrite" in grader("verify", "p", f"--json=p/{file}").stderr
