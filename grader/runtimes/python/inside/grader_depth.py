"""Tells the judge while a solution recurses far deeper than plain Python would let it.

The runner raises the recursion limit, so endless recursion may run out of time before it fails.
By then no handler may get to run, so the depth is looked at along the way.
"""

from __future__ import annotations

import sys
from _signal import ITIMER_PROF, SIGPROF, setitimer, siginterrupt, signal  # type: ignore[import]
from os import write
from os.path import dirname
from sys import _getframe, setrecursionlimit

from grader_wire import IS_PYPY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

RUNNER_FOLDER = dirname(__file__) + "/"
NOTES_FD = 7
# Deep enough for 100,000 levels that each pass through a decorator and a comprehension.
RECURSION_LIMIT = 500_000
PYPY_BYTES_PER_LEVEL = 787
USUAL_LIMIT = sys.getrecursionlimit()
PERIOD_SECONDS = 0.02

was_deep = False


def note_depth(is_deep: bool) -> None:
    global was_deep
    if is_deep != was_deep:
        was_deep = is_deep
        try:
            write(NOTES_FD, b"D\0" if is_deep else b"d\0")
        except OSError:
            stop_watching()


def look_at_depth(_: int, frame: FrameType | None) -> None:
    # A signal that comes while an error unwinds the solution is handled only here in the runner.
    # The next may come during this handler, which therefore calls no Python from elsewhere.
    if frame is None or frame.f_code.co_filename.startswith(RUNNER_FOLDER):
        return
    try:
        _getframe(10 * USUAL_LIMIT)
    except ValueError:
        note_depth(False)
    else:
        note_depth(True)


def start_watching() -> None:
    # Looking at frames makes PyPy build those that its compiler had left out, which slows recursion.
    if not IS_PYPY:
        setitimer(ITIMER_PROF, PERIOD_SECONDS, PERIOD_SECONDS)


def stop_watching() -> None:
    setitimer(ITIMER_PROF, 0)


def set_own_limit(limit: int, /) -> None:
    setrecursionlimit(limit)
    stop_watching()
    note_depth(False)


def limit_for_pypy() -> int:
    """PyPy takes the limit for an amount of stack, and crashes if there is less. The stack is as
    large as the memory limit, of which the frames on the heap need a part."""
    from resource import RLIMIT_STACK, getrlimit

    stack_bytes = getrlimit(RLIMIT_STACK)[0]
    return min(RECURSION_LIMIT, stack_bytes // PYPY_BYTES_PER_LEVEL * 3 // 4) if stack_bytes > 0 else RECURSION_LIMIT


def raise_recursion_limit() -> None:
    setrecursionlimit(limit_for_pypy() if IS_PYPY else RECURSION_LIMIT)
    sys.setrecursionlimit = set_own_limit  # type: ignore[assignment]
    signal(SIGPROF, look_at_depth)
    siginterrupt(SIGPROF, False)  # A stat waits for the warden, and Python would not try it again.
