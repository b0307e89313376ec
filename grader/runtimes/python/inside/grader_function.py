"""Finds a solution's function, calls it, and replies with its answer."""

from __future__ import annotations

import builtins
import os
import sys
from os import _exit
from sys import getrecursionlimit, setrecursionlimit
from time import perf_counter_ns

from grader_wire import array_header, encode, finish, flush_streams, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable, NoReturn

globals().update({name: value for name, value in vars(builtins).items() if not name.startswith("_")})

SIGNATURE = os.environ.pop("GRADER_SIGNATURE")
FUNCTION, RETURN_TYPE, *PARAMETER_TYPES = sys.argv[1:]
DEPTH_TO_REPLY = 1000
RESULT = os.environ.pop("GRADER_RESULT", "")
TAKES_JSON = bool(os.environ.pop("GRADER_JSON", ""))
IS_CLASS = "GRADER_METHODS" in os.environ
HAS_NODES = "GRADER_NODES" in os.environ

# Each is loaded only where it is needed, because every case's process is a copy of this one.
if TAKES_JSON:
    from json import loads

    SIGNATURE, PARAMETER_TYPES = "check(input, expected, actual)", ["", "", ""]
if IS_CLASS:
    from grader_class import find_class, make_calls
if HAS_NODES or "GRADER_IMPORTS" in os.environ:
    from grader_nodes import Nodes


def is_own(value: object) -> bool:
    return getattr(value, "__module__", None) == "solution"


def takes_the_arguments(function: Any, takes_self: bool = False) -> bool:
    code = getattr(function, "__code__", None)
    if code is None:
        return True
    most = code.co_argcount - (takes_self or hasattr(function, "__self__"))
    takes_any_number = code.co_flags & 0x04 != 0
    least = most - len(function.__defaults__ or ())
    return bool(least <= len(PARAMETER_TYPES) and (takes_any_number or len(PARAMETER_TYPES) <= most))


def uses_solution_class(code: CodeType) -> bool:
    """A comprehension, a lambda or an inner function has code of its own."""
    inner = (constant for constant in code.co_consts if isinstance(constant, type(code)))
    return "Solution" in code.co_names or any(map(uses_solution_class, inner))


def is_helper(function: Any, owner: Any) -> bool:
    """Whether the method of that name could be the answer, and `function` does not make use of its class."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    uses_owner = code is not None and uses_solution_class(code)
    is_static = isinstance(vars(owner).get(FUNCTION), staticmethod)
    return not uses_owner and takes_the_arguments(getattr(owner, FUNCTION), takes_self=not is_static)


def list_functions(names: dict[str, Any], prefix: str = "") -> list[str]:
    found = []
    for name, value in names.items():
        code = getattr(value, "__code__", None)
        if is_own(value) and isinstance(value, type) and not prefix:
            found += list_functions(dict(vars(value)), name + ".")
        elif is_own(value) and code is not None:
            found.append(f"{prefix}{name}({', '.join(code.co_varnames[:code.co_argcount])})")
    return found


def find_function(names: dict[str, Any], implicit: dict[str, Any]) -> Callable[..., Any]:
    function = names.get(FUNCTION)
    if isinstance(function, type) or function is implicit.get(FUNCTION):
        function = None
    owners = [
        value for value in names.values()
        if isinstance(value, type) and is_own(value) and hasattr(value, FUNCTION)
    ]
    has_solution_class = names.get("Solution") in owners
    if owners and not (is_own(function) and takes_the_arguments(function)):
        function = getattr((names["Solution"] if has_solution_class else owners[-1])(), FUNCTION)
    elif has_solution_class and is_helper(function, names["Solution"]):
        function = getattr(names["Solution"](), FUNCTION)
    if callable(function) and takes_the_arguments(function):
        return function  # type: ignore[no-any-return]
    found = "\n        ".join(list_functions(names)[:10]) or "no function at all"
    hint = "\nA method takes self first." if owners else ""
    finish(b"U", f"no function fits the suite\nwanted: {SIGNATURE}\nfound:  {found}{hint}")


def call_once(function: Callable[..., Any], arguments: list[Any], nodes: Nodes | None, out: bytearray) -> int:
    """Returns the nanoseconds spent in it."""
    if TAKES_JSON:
        arguments = loads(arguments[0])
    if nodes:
        arguments = nodes.arguments(arguments, PARAMETER_TYPES)
    started = perf_counter_ns()
    returned = function(*arguments)
    call_ns = perf_counter_ns() - started
    setrecursionlimit(max(getrecursionlimit(), DEPTH_TO_REPLY))
    parts = [(returned, RETURN_TYPE)]
    if RESULT:
        parts.append((arguments[int(RESULT)], PARAMETER_TYPES[int(RESULT)]))
        out += array_header(2)
    for value, kind in parts:
        if kind == "void":
            out += b"n"
        elif nodes:
            nodes.encode(value, kind, out)
        else:
            encode(value, out)
    return call_ns


def call_function(
    code: CodeType, names: dict[str, Any], arguments: list[Any] | None, implicit: dict[str, Any]
) -> NoReturn:
    exec(code, names)
    callee = find_class(FUNCTION, names, implicit) if IS_CLASS else find_function(names, implicit)
    if arguments is None:
        finish(b"R", "")
    nodes = None
    if HAS_NODES:
        own_classes = {name: value for name, value in names.items() if isinstance(value, type)}
        nodes = Nodes(arguments.pop(0), {**implicit, **own_classes})
    encoded = bytearray()
    if IS_CLASS:
        call_ns = make_calls(FUNCTION, callee, PARAMETER_TYPES, arguments, nodes, encoded)
    else:
        call_ns = call_once(callee, arguments, nodes, encoded)
    flush_streams()
    send(b"A", nodes.with_table(encoded) if nodes else encoded, call_ns)
    _exit(0)
