"""Prints where this interpreter lives, one fact a line: its executable, its version, its
search path, and then every path that it needs to read."""

import ctypes  # noqa: F401  (the runner needs it, and its libraries must show in the maps)
import os

import sys


def mapped_files() -> "set[str]":
    with open("/proc/self/maps") as maps:
        return {line[line.index("/"):].rstrip("\n") for line in maps if ".so" in line and "/" in line}


def main() -> None:
    if sys.version_info < (3, 8):
        sys.exit("python {}.{} is too old: grader needs version 3.8 or later".format(*sys.version_info))
    print(sys.executable)
    version = "python {}.{}.{}".format(*sys.version_info)
    is_pypy = sys.implementation.name == "pypy"
    print("pypy {1}.{2}.{3} ({0})".format(version, *sys.implementation.version) if is_pypy else version)
    print(os.pathsep.join(sys.path[1:]))
    # A distribution keeps its packages' data, fonts and settings apart from their code.
    settings = [os.path.join(sys.prefix, "pyvenv.cfg"), "/usr/share", "/etc/matplotlibrc", "/etc/mime.types"]
    own_folder = os.path.dirname(os.path.realpath(__file__))
    for path in sys.path + settings + sorted(mapped_files()):
        if os.path.isabs(path) and os.path.realpath(path) != own_folder:
            print(path)


main()
