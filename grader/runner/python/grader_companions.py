"""Lets a solution import the student's other files, which arrive in memory."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder
from os.path import dirname, join
from types import ModuleType


class Companions:
    """An import finder and loader. It looks beside the entry file, and then in the student's folder."""

    def __init__(self, entry: str, sources: dict[str, str]) -> None:
        self.sources = sources
        self.roots = [dirname(entry), ""]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        for root in self.roots:
            stem = join(root, *name.split("."))
            for path in stem + "/__init__.py", stem + ".py":
                if path in self.sources:
                    return ModuleSpec(name, self, origin=path, is_package=path != stem + ".py")  # type: ignore
        return None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__spec__.origin if module.__spec__ else None
        if path:
            module.__file__ = path
            exec(compile(self.sources[path], path, "exec", dont_inherit=True), vars(module))


class Folders(Companions):
    """Folders with no __init__.py. As in Python itself, any real module of that name comes first."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        folders = tuple(join(root, *name.split("."), "") for root in self.roots)
        if any(path.startswith(folders) for path in self.sources):
            return ModuleSpec(name, self, is_package=True)  # type: ignore
        return None


def install(entry: str, sources: dict[str, str]) -> None:
    # After built-in and frozen modules and before the search path, like a script's own folder.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Companions(entry, sources))  # type: ignore
    sys.meta_path.append(Folders(entry, sources))  # type: ignore
