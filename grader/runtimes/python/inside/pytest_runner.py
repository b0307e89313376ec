"""The runner for pytest; toolchain/framework.hpp says what it is asked.

It loads pytest once for a class, and sets it up once for a student. Only the sealed child collects a test, because
that imports the student's code.
"""

from __future__ import annotations

import os
import sys
from _signal import SIGXCPU, signal  # type: ignore[import]

# Under -I or -P, the interpreter leaves this folder out.
sys.path.insert(0, os.path.dirname(__file__))

from grader_start import RUNNER_FOLDER, SERVER, freeze_objects, start  # noqa: E402
from grader_wire import (  # noqa: E402
    ARTIFACT_FD, decode, encode_text, finish, flush_streams, read_arguments, read_exactly, send,
)


def load_pytest() -> None:
    sys.path.append(RUNNER_FOLDER)
    __import__("grader_pytest").load_plugins()
    sys.path.remove(RUNNER_FOLDER)


def on_time_limit(*_: object) -> None:
    flush_streams()
    os._exit(1)


def await_request() -> list[str]:
    """Returns in the process of one test."""
    signal(SIGXCPU, on_time_limit)
    freeze_objects()
    send(b"R", encode_text(b"s", ""))
    SERVER.grader_serve_forks()
    request = read_arguments()
    if request is None:
        finish(b"R", "")
    sys.modules["random"].seed()
    return request


def main() -> None:
    start(load_pytest)
    from grader_pytest import run_session

    tests, provided = decode(read_exactly(ARTIFACT_FD, os.fstat(ARTIFACT_FD).st_size), 0, "surrogateescape")[0]
    os.environ.pop("GRADER_FILE")
    run_session(os.environ.pop("GRADER_FOLDER", ""), tests, provided, await_request)


main()
