"""The runner for a file that holds its own tests, as HumanEval's harness runs one.

It forks a child for each sample, and only that child, once it is sealed, reads the sample as its request. Unless
the file is __main__.py, it is given to `exec` with no names, and so no main block runs.
"""

from __future__ import annotations

import _thread
import builtins
import io
import os
import sys
from os import _exit, write

# Under -I or -P, the interpreter leaves this folder out.
sys.path.insert(0, os.path.dirname(__file__))

from grader_packages import why_missing  # noqa: E402
from grader_start import SERVER, freeze_objects, start  # noqa: E402
from grader_wire import encode_text, read_arguments, send  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

globals().update({name: value for name, value in vars(builtins).items() if not name.startswith("_")})

# Importing one of these would cost more than most samples do.
USUAL_MODULES = "bisect collections copy functools heapq importlib.util itertools math random re string typing".split()
# A harness passes on its caller's, so samples count on them.
USUAL_VARIABLES = {"PATH": "/usr/bin:/bin", "USER": "nobody", "LOGNAME": "nobody"}
MAX_MESSAGE_CHARACTERS = 2000
MAX_PRINTED_CHARACTERS = 16 << 20
# On the line that follows the tests, as formats/evaluation/ writes it.
PRINTS_END_MARK = "__import__('os').write(1, "


class NoStream(io.StringIO):
    """Keeps only the start of what is written, and cannot be read."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MAX_PRINTED_CHARACTERS else len(text)

    def readable(self) -> bool:
        return False

    def read(self, *_: object) -> NoReturn:
        raise OSError

    readline = readlines = read  # type: ignore[assignment]


def preload() -> None:
    for name in USUAL_MODULES:
        __import__(name)
    # A thread would otherwise reserve a stack as large as the memory limit.
    _thread.stack_size(16 << 20)


def end_with(kind: bytes, error: BaseException | None = None) -> NoReturn:
    message = ""
    if error is not None:
        try:
            detail = str(error)[:MAX_MESSAGE_CHARACTERS]
        except Exception:
            detail = ""
        message = type(error).__name__ + (f": {detail}" if detail else "")
    send(kind, encode_text(b"s", message), is_reusable=False)
    _exit(0)


def require_imports_of_task() -> None:
    """A sample is not to blame if one is missing."""
    from importlib.util import find_spec

    for name in os.environ.pop("GRADER_NEEDS").split():
        if name not in sys.modules and find_spec(name) is None:
            sys.exit(f"the task imports {name}, which is not installed for {sys.executable}")


def report_if_numpy_is_missing(error: BaseException) -> None:
    """The harness itself needs numpy, so its samples always have it. The judge has another runner try it."""
    if isinstance(error, ImportError) and error.name in ("numpy", None) and "numpy" not in sys.modules:
        if "numpy" in str(error).lower():
            send(b"P", encode_text(b"s", "numpy"), is_reusable=False)
            _exit(0)


def read_sample() -> tuple[CodeType, str, list[bytes]]:
    """Returns the code up to the end of the tests, the file's name, and the end mark alone in a list."""
    _, source, entry = read_arguments() or ("", "", "")
    before, _, ending = source.rpartition(PRINTS_END_MARK)
    program = before.rpartition("\n")[0]
    mark = ending.split('"')[1].replace("\\n", "\n").encode()
    try:
        return compile(program, "<string>", "exec", dont_inherit=True), entry, [mark]
    except Exception as error:
        end_with(b"U", error)


def set_up_surroundings(entry: str) -> dict[str, Any]:
    """Returns the sample's global names."""
    sys.argv = [entry]
    # The working folder comes last, so that no file of the sample's hides a module from the tests.
    sys.path.append("")
    for name in "random", "numpy.random":
        if name in sys.modules:
            sys.modules[name].seed()
    if entry != "__main__.py":
        sys.stdin = sys.stdout = sys.stderr = NoStream()
        return {}
    sys.modules["grader_runner"] = sys.modules["__main__"]
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = entry
    return vars(module)


def main() -> None:
    start(preload)
    if "GRADER_LIBRARY" in os.environ:
        send(b"R", encode_text(b"s", why_missing("numpy") if os.environ["GRADER_LIBRARY"] == "numpy" else ""))
        read_arguments()  # The judge ends it meanwhile.
    require_imports_of_task()
    for name, value in USUAL_VARIABLES.items():
        os.environ.setdefault(name, value)
    # A right sample may close or redirect its own.
    output = os.dup(1)
    serve_forks = SERVER.grader_serve_forks
    freeze_objects()
    send(b"R", encode_text(b"s", ""))

    serve_forks()
    code, entry, marks = read_sample()
    try:
        # While the sample runs, the mark lies only on this frame's stack, into which Python code cannot look.
        write(output, (marks.pop(), exec(code, set_up_surroundings(entry)))[0])  # type: ignore[func-returns-value]
    except AssertionError as error:
        end_with(b"A", error)
    except BaseException as error:
        report_if_numpy_is_missing(error)
        end_with(b"M" if isinstance(error, MemoryError) else b"E", error)
    end_with(b"A")


main()
