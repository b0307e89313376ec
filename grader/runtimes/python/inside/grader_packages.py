"""The packages that LeetCode provides beside the standard library."""

from __future__ import annotations

import os
import sys

from grader_wire import finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

PACKAGE = "sortedcontainers"
PROMISED = (PACKAGE, "numpy")
CLASSES = ("SortedList", "SortedDict", "SortedSet")
# Where an interpreter that lacks the package finds Debian's copy, which is pure Python.
DEBIAN_FOLDER = os.environ.get("GRADER_SORTEDCONTAINERS", "")


def mentions_package(code: CodeType) -> bool:
    return any(name in CLASSES or name.partition(".")[0] == PACKAGE for name in code.co_names) or any(
        mentions_package(inner) for inner in code.co_consts if isinstance(inner, type(code))
    )


def report_missing(*_: object, package: str = PACKAGE, **__: object) -> NoReturn:
    """The judge then has another runner try the package."""
    finish(b"P", package)


class MissingName(type):
    """A file that defines these names itself never comes to use the missing ones."""

    __call__ = __getitem__ = report_missing


class Finder:
    """Comes last, so it is only asked for what the interpreter lacks."""

    lacking: set[str] = set()

    @staticmethod
    def find_spec(name: str, *_: object) -> Any:
        start = os.path.join(DEBIAN_FOLDER, "__init__.py")
        if name != PACKAGE or not DEBIAN_FOLDER or not os.path.isfile(start):
            Finder.lacking.add(name)
            return None
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, start)


def offer_package() -> None:
    sys.meta_path.append(Finder)  # type: ignore[arg-type]


def package_names() -> dict[str, Any]:
    try:
        package = __import__(PACKAGE)
    except ModuleNotFoundError:
        missing = {name: MissingName(name, (), {}) for name in CLASSES}
        return {**missing, PACKAGE: MissingName(PACKAGE, (), missing)}
    return {PACKAGE: package, **{name: getattr(package, name) for name in CLASSES}}


def preload_numpy() -> None:
    before = set(sys.modules)
    try:
        __import__("numpy")
    except Exception:
        # Each case meets the fault itself.
        for name in set(sys.modules) - before:
            del sys.modules[name]


def why_missing(package: str) -> str:
    """Empty if it can be imported, or is not promised. No code of a solution may have run."""
    if package not in PROMISED or not os.environ.get("GRADER_IMPORTS"):
        return ""
    offer_package()
    try:
        __import__(package)
    except ImportError as error:
        if error.name == package and package in Finder.lacking:
            return f"it uses the Python package {package}, which is not installed: apt install python3-{package}"
        return (f"it uses the Python package {package}, which {sys.executable} cannot import; it may be built for "
                f"another interpreter, so install it for this one")
    return ""


def report_if_missing(error: BaseException) -> None:
    """Ends the case if the error came of importing a promised package that cannot be imported."""
    finders: list[Any] = sys.meta_path
    if not isinstance(error, ImportError) or Finder not in finders:
        return
    packages = [error.name] if error.name in Finder.lacking else []
    trace = error.__traceback__
    while trace is not None:
        # A package whose own start failed is gone from the modules.
        package = trace.tb_frame.f_globals.get("__name__")
        if package in PROMISED and package not in sys.modules:
            packages.append(package)
        trace = trace.tb_next
    for package in packages:
        if package in PROMISED:
            report_missing(package=package)
