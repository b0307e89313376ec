"""The baselines: a solution with a main, compiled by hand, and started once for each case."""

import shutil
import sys
from functools import cache
from pathlib import Path

from measure import BUILD, FIXTURES, Cases, Command, output_of

BASELINE: Command = ["env", "-i", "LC_ALL=C.UTF-8", BUILD / "bin/bench_baseline"]


@cache
def runtime(extension: str) -> Command:
    """The judge's own, behind no shim."""
    if extension == "java":
        java = Path(shutil.which("javac") or "").resolve().with_name("java")
        return [java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"]
    return [output_of(["node", "-p", "process.execPath"])] if extension == "js" else [sys.executable, "-s", "-B"]


def with_main(solution: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    source = folder.resolve() / f"Plain{solution.suffix}"
    source.write_text(solution.read_text() + (FIXTURES / f"mains/main{solution.suffix}").read_text())
    return source


def build(solution: Path, folder: Path) -> Command:
    source, extension = with_main(solution, folder), solution.suffix[1:]
    if extension == "cpp":
        output_of(["g++", "-std=gnu++20", "-O2", source, "-o", source.with_suffix("")])
        return [source.with_suffix("")]
    if extension == "java":
        output_of(["javac", source])
        return [*runtime(extension), "-cp", source.parent, "Main"]
    return [*runtime(extension), source]


def in_bubblewrap(program: Command) -> Command:
    """With what a judge would ask of it: no network, no other processes, and only what it needs to read."""
    system = [word for path in ("/usr", "/lib", "/lib64", "/etc/ld.so.cache") for word in ("--ro-bind-try", path, path)]
    return [
        shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--new-session", *system,
        "--ro-bind", program[0], "/solution", "--proc", "/proc", "--dev", "/dev", "/solution",
    ]


def as_text(cases: Cases) -> list[tuple[str, str]]:
    return [("\n".join(case["input"]["board"]), f"{case['expected']}\n") for case in cases]


def cases_file(name: str, cases: Cases) -> Path:
    Path(name).write_text("".join(f"{given}\0{wanted}\0" for given, wanted in as_text(cases)))
    return Path(name)
