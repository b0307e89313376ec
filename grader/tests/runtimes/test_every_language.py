"""What every definition must pass. Each has one program in fixtures/languages, named by its id.

With no arguments, the program reads one line, `ACT TARGET`, and does it:

    sum N   prints N + 1        deep N   recurses N levels, and prints N
    spin    never ends          hog      keeps touching more memory
    crash   fails as the language's programs do

Any other act is a probe, and prints 1 if it got through, else 0: read, list, write, create and delete take a path,
connect a port, signal a process id, and environment a name; spawn starts /bin/true.

With arguments, it is an ICPC checker or interactor: it prints `sum 41`, and exits with 42 if it then reads 42, else 43.
"""

import json
import os
import re
import subprocess

import pytest
from harness import (
    BUILD, FIXTURES, ROOT, case_verdicts, grader, judge, only, require_toolchain, stdio_suite, why, write,
)
from sandbox_targets import Targets

RUNTIMES = ROOT / "grader/runtimes"
ENTRIES = [
    entry for file in sorted([*RUNTIMES.glob("*.json"), *RUNTIMES.glob("*/*.json")])
    for entry in json.loads(re.sub(r"(?m)^ *//.*", "", file.read_text()))["languages"].items()
]
DEFINITIONS = {name: members for name, members in ENTRIES if "run" in members}
assert "cpp" in DEFINITIONS
GUARDS = {"landlock": [], "broker": [BUILD / "bin/on_host", "landlock_create_ruleset"]}


@pytest.fixture(params=DEFINITIONS)
def language(request):
    require_toolchain(request.param)
    return request.param


def program_of(language):
    (file,) = (FIXTURES / "languages").glob(f"{'python' if language == 'pypy' else language}.*")
    return file


def act(language, cases, *words, source=None, **options):
    suite = write("s.json", stdio_suite([(line + "\n", printed) for line, printed in cases],
                                        limits={"time_ms": 5000, "memory_mb": 256}))
    return only(judge(suite, source or program_of(language), "--language", language, *words, **options))


def test_no_language_is_defined_twice():
    """Its row in known-by-name.json would override a definition that is read earlier."""
    names = [name for name, _ in ENTRIES]
    assert [name for name in names if names.count(name) > 1] == []


def test_each_language_with_functions_has_submissions_for_test_every_interface():
    with_functions = {name for name, members in DEFINITIONS.items() if "function" in members} - {"pypy"}
    assert with_functions == {path.stem for path in FIXTURES.glob("interfaces/*.txt")}


def test_verdicts_are_told_apart(language):
    cases = [("sum 2", "3"), ("sum 2", "4"), ("deep 100000", "100000"), ("hog 0", ""), ("crash 0", "")]
    solution = act(language, cases)
    assert case_verdicts(solution) == ["AC", "WA", "AC", "MLE", "RE"], why(solution)
    crash = solution["cases"][4]
    assert not re.search("grader[-_]", crash["message"] + crash.get("stderr", ""))
    assert case_verdicts(act(language, [("spin 0", "")], "--time-limit=300")) == ["TLE"]


def test_a_compile_error_shows_the_users_own_name_and_line(language):
    program = program_of(language)
    lines = program.read_text().split("\n")
    line = next(number for number, text in enumerate(lines, 1) if "a broken copy fails here" in text)
    lines[line - 1] = ") ) broken"
    solution = act(language, [("sum 2", "3")], source=write(f"-my 답 (1){program.suffix}", "\n".join(lines)).resolve())
    assert solution["verdict"] == "CE", why(solution)
    place = rf"-my 답 \(1\){re.escape(program.suffix)}([:(]| line ){line}\b"
    assert re.search(place, solution["message"]), solution["message"]
    assert not re.search("grader[-_]|/tmp", solution["message"])


def test_a_compile_is_cached(language):
    act(language, [("sum 2", "3")])
    again = grader("run", "s.json", program_of(language), "--language", language,
                   env={**os.environ, "GRADER_DEBUG": "1"})
    assert again.returncode == 0 and "debug: starting" in again.stderr
    assert not re.search("debug: running|Compile", again.stderr)


@pytest.mark.parametrize("guard", GUARDS)
def test_no_probe_gets_through(language, guard, tmp_path):
    with Targets(tmp_path) as targets:
        before = targets.state()
        probes = [(f"{name} {target}", "0") for name, target in targets.common_probes()]
        # Another text under the broker, so that the compiler runs under it too.
        program = program_of(language)
        source = write("own" + program.suffix, program.read_text() + "\n") if GUARDS[guard] else program
        solution = act(language, [*probes, ("environment TOKEN", "0"), ("sum 2", "3")], source=source,
                       before=GUARDS[guard], env={**os.environ, "TOKEN": "secret"})
        assert set(case_verdicts(solution)) == {"AC"}, why(solution)
        assert targets.state() == before and not list(tmp_path.glob("new*")) and targets.bystander.poll() is None


def test_every_probe_gets_through_without_the_sandbox(language, tmp_path):
    with Targets(tmp_path) as targets:
        probes = [(f"{name} {target}", "1") for name, target in targets.common_probes()]
        solution = act(language, [*probes, ("environment ONLINE_JUDGE", "1")], "-j1", "--sandbox=best-effort",
                       before=[BUILD / "bin/on_host", "landlock_create_ruleset,seccomp"])
        assert set(case_verdicts(solution)) == {"AC"}, why(solution)


@pytest.mark.parametrize("is_interactive", [False, True], ids=["checker", "interactor"])
def test_it_can_judge_and_be_judged(language, is_interactive):
    program = program_of(language)
    checker = write("judge/check" + program.suffix, program.read_text())
    wrong = write("wrong.py", "input(); print(7)")
    write("s.json", stdio_suite([("sum 41\n", "")], limits={"time_ms": 5000},
                                checker={"path": str(checker), "protocol": "icpc", "interactive": is_interactive}))
    solutions = judge("s.json", program, wrong, f"--language={program.name}={language}")["solutions"]
    assert [solution["verdict"] for solution in solutions] == ["AC", "WA"], list(map(why, solutions))


@pytest.mark.parametrize("language", [name for name in DEFINITIONS if "runtime" in DEFINITIONS[name]], indirect=True)
def test_a_builder_and_a_runtime_give_the_verdicts_of_the_commands_as_written(language):
    cases = [("sum 2", "3"), ("sum 2", "4"), ("hog 0", ""), ("crash 0", ""), ("read /etc/passwd", "0"), ("spin 0", "")]
    plain = write("plain.json", {"languages": {language: {"builder": "commands", "runtime": "commands"}}})
    for words in [], ["--languages", plain]:
        solution = act(language, cases, "--time-limit=1500", "--memory-limit=128", *words)
        assert case_verdicts(solution) == ["AC", "WA", "MLE", "RE", "AC", "TLE"], why(solution)


def test_without_its_toolchain_it_says_how_to_install_it(tmp_path):
    suite = write("s.json", stdio_suite([("sum 2\n", "3")]))
    for name, members in DEFINITIONS.items():
        results = judge(suite, program_of(name), "--language", name, env={**os.environ, "PATH": str(tmp_path)})
        assert only(results)["verdict"] == ("JE" if members.get("required") else "SKIP")
        assert members["install"] in only(results)["message"]
    listing = grader("list", env={**os.environ, "PATH": str(tmp_path)}, stderr=subprocess.STDOUT).stdout
    assert all(members["install"] in listing for members in DEFINITIONS.values())
