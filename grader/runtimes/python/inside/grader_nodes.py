"""Builds the nodes of a request, and lists those that an answer reaches."""

from __future__ import annotations

import builtins
import os
from _struct import pack  # type: ignore[import]
from keyword import iskeyword

from grader_wire import SEQUENCES, array_header, describe, encode, encode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

globals().update({name: value for name, value in vars(builtins).items() if not name.startswith("_")})


def parse_classes(text: str) -> dict[str, dict[str, str]]:
    """By class, the type of each field."""
    entries = [entry.split() for entry in text.split(";") if entry]
    return {name: dict(field.split(":") for field in fields) for name, *fields in entries}


CLASSES = parse_classes(os.environ.pop("GRADER_NODES", ""))
CLASS_NAMES = list(CLASSES)
LINK_KINDS = {name + brackets for name in CLASSES for brackets in ("", "[]")}
# LeetCode has these in every problem.
SITE_CLASSES = parse_classes("ListNode val:int next:ListNode;TreeNode val:int left:TreeNode right:TreeNode")
DEFAULTS = {"int": "0", "long": "0", "double": "0.0", "bool": "False", "string": "''", "char": "''"}


def define_class(name: str, fields: dict[str, str]) -> type:
    """With the constructor of LeetCode's templates, which takes `val` first, and calls it `x` in some."""
    parameters, lines = [], []
    for field in sorted(fields, key=lambda field: field != "val"):
        word = field + "_" if iskeyword(field) else field
        parameters.append(f"{word}={DEFAULTS.get(fields[field])}")
        value = f"[] if {word} is None else {word}" if fields[field].endswith("[]") else word
        if field == "val" and "x" not in fields:
            value += " if x is None else x"
        lines.append(f"setattr(_node, '{field}', {value})" if word != field else f"_node.{field} = {value}")
    if "x" not in fields:
        parameters += ["*", "x=None"]
    names: dict[str, Any] = {"__name__": "nodes"}
    exec(f"def __init__(_node, {', '.join(parameters)}): {'; '.join(lines)}", names)
    names["__init__"].__qualname__ = name + ".__init__"
    return type(name, (), {"__init__": names["__init__"], "__module__": "nodes"})


def provided_classes(has_implicit_imports: bool) -> dict[str, type]:
    classes = {**(SITE_CLASSES if has_implicit_imports else {}), **CLASSES}
    return {name: define_class(name, fields) for name, fields in classes.items()}


def maker_of(node_class: Any, value: Any) -> Callable[[Any], Any]:
    """A file's own constructor may set more than the fields, so it runs if it can."""
    makers: list[Callable[[Any], Any]] = [node_class, lambda _: node_class()]
    for maker in makers:
        try:
            maker(value)
            return maker
        except TypeError:
            continue
    return lambda _: node_class.__new__(node_class)


def holds_nodes(kind: str) -> bool:
    return kind.rstrip("[]") in CLASSES


class Nodes:
    """Those of one case."""

    def __init__(self, table: list[list[Any]], classes: dict[str, Any]) -> None:
        layouts = [list(fields.items()) for fields in CLASSES.values()]
        value_columns = [1 + [holds_nodes(kind) for _, kind in layout].index(False) for layout in layouts]
        makers: dict[int, Callable[[Any], Any]] = {}
        # Kept to the end, so that no new node can have the identity of one of them.
        self.given: list[Any] = []
        for row in table:
            value = row[value_columns[row[0]]]
            if row[0] not in makers:
                makers[row[0]] = maker_of(classes[CLASS_NAMES[row[0]]], value)
            self.given.append(makers[row[0]](value))
        for index, layout in enumerate(layouts):
            for column, (field, kind) in enumerate(layout, 1):
                is_link = holds_nodes(kind)
                for node, row in zip(self.given, table):
                    if row[0] == index:
                        setattr(node, field, self.resolve(row[column]) if is_link else row[column])
        table.clear()
        self.origins: dict[int, int] | None = None
        self.rows = bytearray()
        self.row_count = 0
        self.met: list[tuple[Any, str]] = []
        self.row_of: dict[int, int] = {}

    def resolve(self, link: Any) -> Any:
        if isinstance(link, list):
            return [self.resolve(item) for item in link]
        return None if link is None else self.given[link]

    def arguments(self, values: list[Any], kinds: list[str]) -> list[Any]:
        return [self.resolve(value) if holds_nodes(kind) else value for value, kind in zip(values, kinds)]

    def encode_links(self, value: Any, kind: str, out: bytearray) -> None:
        if kind in CLASSES and value is None:
            out += b"n"
        elif kind in CLASSES and hasattr(value, next(iter(CLASSES[kind]))):
            row = self.row_of.get(id(value))
            if row is None:
                row = self.row_of[id(value)] = self.row_count + len(self.met)
                self.met.append((value, kind))
            out += pack("<cq", b"i", row)
        elif kind not in CLASSES and isinstance(value, SEQUENCES):
            items = list(value)
            out += array_header(len(items))
            for item in items:
                self.encode_links(item, kind[:-2], out)
        elif value is None:
            out += b"n"
        else:
            out += encode_text(b"x", f"the number {value}" if isinstance(value, int) else describe(value))

    def encode(self, value: Any, kind: str, out: bytearray) -> None:
        """Adds rows for the nodes as they are now, since a later call may change them."""
        if not holds_nodes(kind):
            return encode(value, out)
        if self.origins is None:
            self.origins = {id(node): index for index, node in enumerate(self.given)}
        self.encode_links(value, kind, out)
        rows, missing = self.rows, object()
        for node, name in self.met:
            fields = CLASSES[name]
            origin = self.origins.get(id(node), -1)
            rows += pack("<cIcqcq", b"a", len(fields) + 2, b"i", CLASS_NAMES.index(name), b"i", origin)
            for field, field_kind in fields.items():
                held = getattr(node, field, missing)
                if held is missing:
                    rows += encode_text(b"x", "missing")
                elif field_kind in LINK_KINDS:
                    self.encode_links(held, field_kind, rows)
                else:
                    encode(held, rows)
        self.row_count += len(self.met)
        self.met, self.row_of = [], {}

    def with_table(self, answer: bytearray) -> bytes | bytearray:
        return array_header(2) + answer + array_header(self.row_count) + self.rows
