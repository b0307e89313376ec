"""The man page and completion, as they are installed."""

import re
import subprocess

import pytest
from harness import BUILD, grader, write

SHARE = BUILD / "share"


def test_the_man_page_is_sound_and_has_every_command_and_option():
    command = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n", SHARE / "man/man1/grader.1"]
    page = subprocess.run(command, capture_output=True, text=True, check=True)
    assert page.stderr == ""
    names = re.findall(r"^  (\w+)  ", grader("--help").stdout, flags=re.M)
    assert {"run", "verify", "completion"} <= set(names)
    for name in names:
        section = re.search(rf"^   grader {name}\b.*?(?=^   grader |^EXIT)", page.stdout, flags=re.M | re.S)[0]
        options = set(re.findall(r"(?<=[ ,])--[a-z-]+", grader(name, "--help").stdout)) - {"--help"}
        assert {option for option in options if option not in section} == set()


def in_bash(line):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _grader; printf "%s\\n" "${COMPREPLY[@]}"'
    return ["bash", "-c", script, SHARE / "bash-completion/completions/grader", *line.split(" ")]


def in_zsh(line):
    script = """file=$0; words=("$@"); CURRENT=$#; PREFIX=$words[-1]
    compset() { return 1 }; compadd() { shift; print -l -- ${(M)@:#$PREFIX*} }; _files() { print -l $PREFIX*(N) }
    () { source $file }; true"""
    return ["zsh", "-fc", script, SHARE / "zsh/site-functions/_grader", *line.split(" ")]


def in_fish(line):
    script = "source $argv[1]; complete -C $argv[2]"
    return ["fish", "--no-config", "-c", script, SHARE / "fish/vendor_completions.d/grader.fish", line]


@pytest.mark.parametrize("shell", [in_bash, in_zsh, in_fish])
def test_completion(shell, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("result.json", "")
    for line, wanted in {
        "grader ve": ["verify"],
        "grader run --isol": ["--isolation"],
        "grader run --sandbox re": ["required"],
        "grader run -q re": ["reference", "result.json"],
        "grader run --json re": ["result.json"],
        "grader run --repeat re": [],
        "grader gen ricochet --kind maz": ["maze"],
    }.items():
        lines = subprocess.check_output(shell(line), text=True).splitlines()
        assert sorted(word.split("\t")[0] for word in lines if word) == wanted, line
