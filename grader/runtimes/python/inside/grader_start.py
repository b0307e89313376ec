"""What the runner does before it knows of any solution. A process template does it once for all of them."""

from __future__ import annotations

import builtins
import ctypes
import gc
import os
import site
import sys
import warnings

from grader_packages import preload_numpy
from grader_wire import IS_PYPY, read_exactly

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, Callable

RUNNER_FOLDER = os.path.dirname(__file__)
SERVER = (ctypes.CDLL if IS_PYPY else ctypes.PyDLL)(os.path.join(RUNNER_FOLDER, "fork-server.so"))
LIBRARIES: list[str] = []
IMPLICIT_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json typing"
).split()


class CallingModules:
    """Imports the modules that read the task from the environment as they load, and so can only be compiled ahead."""

    NAMES = ("grader_function", "grader_class", "grader_nodes")
    code: dict[str, CodeType] = {}

    @classmethod
    def compile(cls, name: str) -> CodeType:
        if name not in cls.code:
            with open(os.path.join(RUNNER_FOLDER, name + ".py"), "rb") as file:
                cls.code[name] = compile(file.read(), file.name, "exec", dont_inherit=True)
        return cls.code[name]

    @classmethod
    def find_spec(cls, name: str, *_: object) -> object:
        return type(os.__spec__)(name, cls) if name in cls.NAMES else None  # type: ignore[misc,arg-type]

    @staticmethod
    def create_module(_: object) -> None:
        return None

    @classmethod
    def exec_module(cls, module: ModuleType) -> None:
        exec(cls.compile(module.__name__), vars(module))


def implicit_names() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for module in IMPLICIT_MODULES:
        exec(f"from {module} import *", names)
    # math.pow and re.compile must not hide the built-ins, nor typing's aliases the real classes.
    exec("from collections import *\nimport " + ", ".join(IMPLICIT_MODULES), names)
    return {name: value for name, value in names.items() if not hasattr(builtins, name)}


def freeze_objects() -> None:
    """The collector would otherwise touch, and so copy, every page in every child."""
    if IS_PYPY:
        gc.collect()
    else:
        gc.freeze()


def serve_starts() -> None:
    """Returns in a confined copy of this process, with the arguments and the variables of one solution's runner."""
    variables = {name + b"=" + value for name, value in os.environb.items()}
    freeze_objects()
    file = SERVER.grader_serve_starts()
    count, *words, _ = read_exactly(file, os.fstat(file).st_size).split(b"\0")
    os.close(file)
    sys.argv += map(os.fsdecode, words[:int(count)])
    for variable in words[int(count):]:
        if variable not in variables:
            name, _, value = variable.partition(b"=")
            os.environb[name] = value
    for folder in sys.path:
        if not folder.startswith("/"):  # It was looked for in another working folder.
            sys.path_importer_cache.pop(folder, None)


class NamedLibraries:
    """Finds the modules and packages that a suite names themselves. The folders that hold them are closed."""

    files: dict[str, str] = {}

    @classmethod
    def find_spec(cls, name: str, *_: object) -> object:
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, cls.files[name]) if name in cls.files else None


def offer_libraries() -> None:
    LIBRARIES[:] = filter(None, os.environ.pop("GRADER_LIBRARIES", "").split(":"))
    for library in reversed(LIBRARIES):
        start_file = library if library.endswith(".py") else os.path.join(library, "__init__.py")
        if os.path.isfile(start_file):
            NamedLibraries.files[os.path.basename(library).partition(".")[0]] = start_file
        else:
            sys.path.insert(0, library)
    if NamedLibraries.files:
        __import__("importlib.util")
        sys.meta_path.insert(0, NamedLibraries)  # type: ignore[arg-type]


def start(preload: Callable[[], None] | None = None) -> dict[str, Any]:
    """Returns the names that a solution may use without importing them."""
    wanted = os.environ["GRADER_PRELOAD"].split()
    is_template = bool(os.environ.pop("GRADER_TEMPLATE", ""))
    if "program" in wanted:
        __import__("grader_program")
    elif is_template and not preload:
        for name in CallingModules.NAMES:
            CallingModules.compile(name)
    sys.path[:] = filter(None, f"{os.environ.get('PYTHONPATH', '')}:{os.environ['GRADER_PATH']}".split(":"))
    site.setquit()
    site.setcopyright()
    site.sethelper()
    warnings.simplefilter("ignore", SyntaxWarning)
    if "numpy" in wanted:
        preload_numpy()
    implicit = implicit_names() if "implicit" in wanted else {}
    if not is_template:
        offer_libraries()
    if preload:
        preload()
    if is_template:
        serve_starts()
        offer_libraries()
    for name in "GRADER_PRELOAD", "GRADER_PATH", "GRADER_SORTEDCONTAINERS":
        os.environ.pop(name, None)
    return implicit


def import_calling_modules() -> None:
    sys.meta_path.insert(0, CallingModules)  # type: ignore[arg-type]
    __import__("grader_function")
    del sys.meta_path[0]
    CallingModules.code.clear()
