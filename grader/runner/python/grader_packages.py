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
CLASSES = ("SortedList", "SortedDict", "SortedSet")
# Where an interpreter that lacks the package finds Debian's copy, which is pure Python.
DEBIAN_FOLDER = os.environ.pop("GRADER_SORTEDCONTAINERS", "")


def mentions_package(code: CodeType) -> bool:
    return any(name in CLASSES or name.partition(".")[0] == PACKAGE for name in code.co_names) or any(
        mentions_package(inner) for inner in code.co_consts if isinstance(inner, type(code))
    )


def report_missing(*_: object, package: str = PACKAGE, **__: object) -> NoReturn:
    finish(b"P", f"it uses the Python package {package}, which is not installed: apt install python3-{package}")


class MissingName(type):
    """A file that defines these names itself never comes to use the missing ones."""

    __call__ = __getitem__ = report_missing


class Finder:
    """Comes last, so it is only asked for what the interpreter lacks."""

    @staticmethod
    def find_spec(name: str, *_: object) -> Any:
        start = os.path.join(DEBIAN_FOLDER, "__init__.py")
        if name != PACKAGE or not DEBIAN_FOLDER or not os.path.isfile(start):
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


def report_if_missing(error: BaseException) -> None:
    finders: list[Any] = sys.meta_path
    if isinstance(error, ModuleNotFoundError) and error.name in (PACKAGE, "numpy") and Finder in finders:
        report_missing(package=error.name)
