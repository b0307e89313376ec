"""Runs a solution as a whole program, and ends as the interpreter would.

The interpreter's own shutdown takes apart every module, which costs several times a small case.
This one does the steps that a program can notice, and takes apart only the program's own modules.
"""

from __future__ import annotations

import _thread
import atexit
import gc
import os
import sys
from _io import _IOBase  # type: ignore[import]  # a plain class, and so quick to test for
from os import _exit

from grader_wire import encode_text, finish, flush_streams, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable, NoReturn


def on_thread_failure(failure: Any, usual_hook: Callable[[Any], object] = _thread._excepthook) -> None:  # type: ignore
    if issubclass(failure.exc_type, MemoryError):
        finish(b"M", "an allocation was refused (MemoryError)")
    usual_hook(failure)


# threading takes its hook from here, when it is first imported.
_thread._excepthook = on_thread_failure  # type: ignore


def adopt_pipes() -> None:
    """The standard streams were made for files, and would try to seek."""
    try:
        os.lseek(0, 0, os.SEEK_CUR)
    except OSError:
        for name, fd, mode in ("stdin", 0, "r"), ("stdout", 1, "w"):
            stream = open(fd, mode, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)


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
        if sys.excepthook is not usual_hook:
            sys.excepthook(type(error), error, error.__traceback__)
        send(b"E", encode_text(b"s", explain(error)))
        return 1


def finalise_instances(kind: Any) -> None:
    finaliser = vars(kind)["__del__"]
    if not hasattr(finaliser, "__code__"):
        return
    kind.__del__ = lambda _: None
    for instance in gc.get_referrers(kind):
        if type(instance) is kind:
            try:
                finaliser(instance)
            except Exception as error:
                print(f"Exception ignored in {kind.__name__}.__del__: {error!r}", file=sys.stderr)


def release(modules: list[dict[str, Any]]) -> None:
    """Open files are flushed as they are dropped. Finalisers go first, while the globals still stand."""
    for names in modules:
        for name in [name for name, value in names.items() if hasattr(type(value), "__del__")]:
            names.pop(name, None)
    for names in modules:
        for kind in [value for value in names.values() if isinstance(value, type) and "__del__" in vars(value)]:
            finalise_instances(kind)
    for names in modules:
        while names:
            names.popitem()
    # What is left hangs in cycles, where the collector may close a file before its buffer.
    for stream in [value for value in gc.get_objects() if isinstance(value, _IOBase)]:
        try:
            stream.flush()
        except (OSError, ValueError):
            continue
    gc.collect()


def run_program(
    code: CodeType, names: dict[str, Any], arguments: list[str], explain: Callable[[BaseException], str],
    flush_c_streams: Callable[[None], object],
) -> NoReturn:
    sys.argv += arguments
    adopt_pipes()
    preloaded = len(sys.modules)
    exit_code = execute(code, names, explain)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_streams()
    imported = list(sys.modules.values())[preloaded:] if len(sys.modules) > preloaded else []
    own = [vars(module) for module in imported if hasattr(getattr(module, "__loader__", None), "sources")]
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    release([names, *own])
    flush_streams()
    flush_c_streams(None)
    _exit(exit_code)
