"""Puts back what one test may have changed, for the next in the same process."""

from __future__ import annotations

import builtins
import linecache
import os
import random
import sys
import threading
from typing import Any

from grader_start import LIBRARIES


def identities_in(names: dict[str, Any]) -> dict[str, int]:
    return {name: id(value) for name, value in names.items()}


class FreshState:
    def __init__(self, own_folders: tuple[str, ...]) -> None:
        self.own_folders = (*own_folders, *LIBRARIES)
        self.modules = dict(sys.modules)
        self.path = sys.path[:]
        self.folder = os.getcwd()
        self.rest = self.all_else()

    @staticmethod
    def all_else() -> tuple[object, ...]:
        settings = sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), sys.meta_path[:], threading.active_count()
        streams = [(id(stream), stream.closed) for stream in (sys.stdin, sys.stdout, sys.stderr)]
        return identities_in(vars(builtins)), dict(os.environ), settings, streams

    def is_own(self, module: object) -> bool:
        names = getattr(module, "__dict__", {})
        places = [names.get("__file__") or "", *names.get("__path__", ())]
        return "__spec__" not in names or any(str(place).startswith(self.own_folders) for place in places)

    def restore(self) -> bool:
        """Forgets the modules of the student and the suite. False if more has changed than can be put back."""
        try:
            added = sys.modules.keys() - self.modules.keys()
            own = [name for name in added if self.is_own(sys.modules[name])]
            # Compiled code cannot be loaded twice.
            if any(str(vars(sys.modules[name]).get("__file__")).endswith(".so") for name in own):
                return False
            for name in own:
                del sys.modules[name]
            sys.modules.update(self.modules)
            sys.path[:] = self.path
            for place in [place for place in sys.path_importer_cache if f"{place}/".startswith(self.own_folders)]:
                del sys.path_importer_cache[place]
            linecache.clearcache()
            os.chdir(self.folder)
            random.seed()
            return self.all_else() == self.rest
        except Exception:
            return False
