"""Runs a solution as a whole program, and ends as the interpreter would.

The interpreter's own shutdown takes apart every module, which costs several times a small case.
It is skipped where the program has left nothing that would notice. PyPy's takes nothing apart.
"""

from __future__ import annotations

import _thread
import atexit
import builtins
import gc
import os
import sys
from _io import BufferedReader, BytesIO, FileIO, StringIO, TextIOWrapper  # type: ignore[import]
from _signal import SIG_DFL, SIGXCPU, signal  # type: ignore[import]
from os import _exit

from grader_depth import stop_watching
from grader_wire import IS_PYPY, finish, flush_streams, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable

globals().update({name: value for name, value in vars(builtins).items() if not name.startswith("_")})

# Listing more objects than this would add to the program's peak memory.
MAX_OBJECTS_TO_INSPECT = 100_000
SILENT_WHEN_DROPPED = {BufferedReader, BytesIO, FileIO, StringIO}


def report_threads_without_memory() -> None:
    # In CPython, threading takes its hook from _thread when it is first imported.
    owner, name = (__import__("threading"), "excepthook") if IS_PYPY else (_thread, "_excepthook")
    usual_hook = getattr(owner, name)

    def on_failure(failure: Any) -> None:
        if issubclass(failure.exc_type, MemoryError):
            finish(b"M", "MemoryError, in a thread")
        usual_hook(failure)

    setattr(owner, name, on_failure)
    if "threading" in sys.modules:
        sys.modules["threading"].excepthook = on_failure  # type: ignore


report_threads_without_memory()


def adopt_pipes() -> None:
    """The standard streams were made for files, and would try to seek."""
    try:
        os.lseek(0, 0, os.SEEK_CUR)
    except OSError:
        for name, fd, mode in ("stdin", 0, "r"), ("stdout", 1, "w"):
            stream = open(fd, mode, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)
            if fd == 1 and "GRADER_UNBUFFERED" in os.environ:
                stream.reconfigure(line_buffering=True)  # type: ignore
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        if not IS_PYPY:
            gc.freeze()  # They are the runner's, not the program's.
        signal(SIGXCPU, SIG_DFL)  # An interactor must not hear what the program never flushed.


def exit_code_of(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) & 0xFF
    print(request.code, file=sys.stderr)
    return 1


def execute(code: CodeType, names: dict[str, Any], explain: Callable[[BaseException], str]) -> int:
    """Returns the exit code."""
    usual_hook = sys.excepthook
    try:
        exec(code, names)
        return 0
    except SystemExit as request:
        return exit_code_of(request)
    except MemoryError:
        raise
    except BaseException as error:
        stop_watching()
        if sys.excepthook is not usual_hook:
            try:
                sys.excepthook(type(error), error, error.__traceback__)
            except SystemExit as request:
                return exit_code_of(request)
        report(b"E", explain(error))
        return 1


class Start:
    """How things stood before the program ran."""

    def __init__(self) -> None:
        self.stdout, self.stderr, self.blocks = sys.stdout, sys.stderr, sys.getallocatedblocks()


def may_notice_shutdown(start: Start) -> bool:
    """Whether the program left a stream of its own, or anything else with a finaliser."""
    if getattr(sys, "stdout", None) is not start.stdout or getattr(sys, "stderr", None) is not start.stderr:
        return True
    if sys.getallocatedblocks() - start.blocks > MAX_OBJECTS_TO_INSPECT:
        return True
    # The runner's own objects are frozen, and so are not listed.
    made = gc.get_objects()
    kinds = set(map(type, made))
    if Start not in kinds:
        return True  # The program froze its own too.
    if TextIOWrapper in kinds and all(
        type(getattr(value, "buffer", None)) is BufferedReader for value in made if type(value) is TextIOWrapper
    ):
        kinds.remove(TextIOWrapper)  # As in open(0).readline.
    if type in kinds:
        kinds.update(value for value in made if type(value) is type)  # Their instances may be untracked.
    return any(hasattr(kind, "__del__") for kind in kinds - SILENT_WHEN_DROPPED)


def run_program(
    code: CodeType, names: dict[str, Any], arguments: list[str], explain: Callable[[BaseException], str],
    flush_c_streams: Callable[[None], object],
) -> int:
    """Returns only if the interpreter must shut down, with the exit code."""
    sys.argv += arguments
    adopt_pipes()
    start = None if IS_PYPY else Start()
    exit_code = execute(code, names, explain)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if start is None or may_notice_shutdown(start):
        stop_watching()  # Shutting down gives its signal the default action, which kills.
        if not IS_PYPY:
            gc.unfreeze()
        return exit_code
    flush_streams()
    flush_c_streams(None)
    _exit(exit_code)
