import os
import shutil

import pytest
from harness import BUILD, GRADER, write

SYSTEM_PATH = "/usr/bin:/bin"


@pytest.fixture
def program(tmp_path):
    """The grader under test. Its doctor tries one language, since all of them take a minute."""
    script = write(tmp_path / "installed/grader",
                   f'#!/bin/sh\n[ "$*" = doctor ] && set -- doctor python\nexec "{GRADER}" "$@"\n')
    script.chmod(0o755)
    return script


@pytest.fixture
def installed(program, monkeypatch):
    monkeypatch.setenv("PATH", f"{program.parent}:{os.environ['PATH']}")


@pytest.fixture
def source_tree(program, tmp_path, monkeypatch):
    """Stands in for grader's source on a host without grader. Its `make install` only links the one under test."""
    if shutil.which("grader", path=SYSTEM_PATH):
        pytest.skip("this machine has a grader of its own")
    monkeypatch.setenv("PATH", SYSTEM_PATH)
    tree = tmp_path / "grader source"
    write(tree / "Makefile", f'install:\n\tmkdir -p "$(PREFIX)/bin"\n\tln -s "{program}" "$(PREFIX)/bin"\n')
    write(tree / "scripts/install-packages.sh", "#!/bin/sh\n").chmod(0o755)
    for name in "CMakeLists.txt", "grader/main.cpp", "solutions/one.cpp", "testcases/one.json":
        write(tree / name, name)
    return tree


@pytest.fixture
def without_landlock_or_ptrace():
    """Words to put before a command."""
    return [BUILD / "bin/on_host", "landlock_create_ruleset,ptrace", shutil.which("env")]
