"""Finds a solution's class, and makes a case's calls on one object of it."""

from __future__ import annotations

import builtins
import os
from time import perf_counter_ns

from grader_wire import array_header, encode, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader_nodes import Nodes

globals().update({name: value for name, value in vars(builtins).items() if not name.startswith("_")})

# Each is a name, a return type and the types of the parameters.
METHODS = [entry.split() for entry in os.environ.pop("GRADER_METHODS").split(";") if entry]


class Progress:
    """The call under way, which an error's message names."""

    number = 0
    name = ""


def describe_call() -> str:
    return f"call {Progress.number} ({Progress.name}): " if Progress.name else ""


def may_have(owner: type, method: str) -> bool:
    set_by_constructor = getattr(getattr(getattr(owner, "__init__"), "__code__", None), "co_names", ())
    return hasattr(owner, method) or hasattr(owner, "__getattr__") or method in set_by_constructor


def find_class(name: str, names: dict[str, Any], implicit: dict[str, Any]) -> Any:
    owner = names.get(name)
    if not callable(owner) or owner is implicit.get(name):
        own = [key for key, value in names.items() if isinstance(value, type) and value.__module__ == "solution"]
        finish(b"U", f"no class fits the suite\nwanted: {name}\nfound:  {', '.join(own[:10]) or 'no class at all'}")
    for method, returns, *kinds in METHODS:
        if isinstance(owner, type) and not may_have(owner, method):
            finish(b"U", f"the class {name} lacks a method\nwanted: {returns} {method}({', '.join(kinds)})")
    return owner


def make_calls(
    name: str, owner: Any, constructor_kinds: list[str], calls: list[Any], nodes: Nodes | None, out: bytearray
) -> int:
    """Returns the nanoseconds spent in them."""
    arguments = nodes.arguments(calls[0], constructor_kinds) if nodes else calls[0]
    Progress.name = name
    started = perf_counter_ns()
    instance = owner(*arguments)
    call_ns = perf_counter_ns() - started
    out += array_header(len(calls) - 1)
    for Progress.number in range(1, len(calls)):
        index, *arguments = calls[Progress.number]
        Progress.name, returns, *kinds = METHODS[index]
        if nodes:
            arguments = nodes.arguments(arguments, kinds)
        started = perf_counter_ns()
        result = getattr(instance, Progress.name)(*arguments)
        call_ns += perf_counter_ns() - started
        if returns == "void":
            out += b"n"
        elif nodes:
            nodes.encode(result, returns, out)
        else:
            encode(result, out)
    Progress.name = ""
    return call_ns
