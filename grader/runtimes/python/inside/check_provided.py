"""Reads a provided driver and the provided files that it loads, and runs none of them.

Its arguments are the driver, or -m and a module. It lies among the provided files, with no file
of a student's. It prints the first fault that no student could mend, and then exits with 3.
"""

from __future__ import annotations

import sys

# No provided file may stand for a module that this script needs.
del sys.path[:next(index for index, place in enumerate(sys.path) if place != sys.path[0])]

import ast  # noqa: E402
import os  # noqa: E402
from importlib.util import find_spec  # noqa: E402

# No assignment asks a student to write one of these.
LIBRARIES = set(
    "pytest _pytest pytest_timeout pytest_mock hypothesis nose nose2 parameterized gradescope_utils timeout_decorator "
    "freezegun pexpect testfixtures numpy scipy pandas matplotlib sklearn sympy networkx PIL torch tensorflow".split()
)
RUN_TESTS = {"pytest", "unittest", "nose", "nose2"}
FOLDER = os.path.dirname(os.path.abspath(__file__))
PROVIDED = sorted(
    os.path.relpath(os.path.join(folder, name), FOLDER) for folder, _, names in os.walk(FOLDER) for name in names
)


def report(fault: str) -> None:
    print(fault)
    sys.exit(3)


def parse(path: str) -> ast.Module:
    with open(os.path.join(FOLDER, path), "rb") as file:
        source = file.read()
    try:
        compile(source, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        # The judge recodes a file that is not UTF-8, and a message could quote a hidden case.
        if source.decode(errors="ignore").encode() == source:
            report(f"the suite's provided file {path} has a syntax error at line {error.lineno}")
    return ast.parse(source)


def sure_imports(tree: ast.Module) -> list[str]:
    names: list[str] = []
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and statement.level == 0:
            names.append(statement.module)
    return names


def require_library(name: str, user: str) -> None:
    may_be_provided = any(
        name in os.path.splitext(path)[0].split(os.sep) or path.endswith((".whl", ".zip", ".egg")) for path in PROVIDED
    )
    if name in LIBRARIES and not may_be_provided and find_spec(name) is None:
        report(f"{user} needs the Python package {name}, which {sys.executable} does not have; install it for that "
               f"interpreter, or put another first on PATH")


def files_loaded_by(module: str, folder: str) -> list[str]:
    stem = os.path.join(folder, *module.split("."))
    files = [path for path in (stem + ".py", os.path.join(stem, "__init__.py")) if path in PROVIDED]
    if module not in RUN_TESTS:
        return files
    return files + [
        path for path in PROVIDED
        if path.endswith(("_test.py", "conftest.py"))
        or (os.path.basename(path).startswith("test") and path.endswith(".py"))
    ]


def main() -> None:
    folder = ""
    if sys.argv[1] == "-m":
        require_library(sys.argv[2], "the suite's run command")
        files = files_loaded_by(sys.argv[2], folder)
    else:
        files, folder = [sys.argv[1]], os.path.dirname(sys.argv[1])
    for path in files:
        for module in sure_imports(parse(path)):
            require_library(module.partition(".")[0], f"the suite's provided file {path}")
            files += [loaded for loaded in files_loaded_by(module, folder) if loaded not in files]


main()
