"""A pytest plugin that lists the tests or runs one, and replies to the judge."""

from __future__ import annotations

import os
import random  # noqa: F401  (each test seeds it anew)
import sys
import unittest.mock  # noqa: F401  (so that no file of a student's can stand in for what it imports)
from fnmatch import fnmatch
from importlib import import_module, metadata
from traceback import walk_tb
from typing import Any, Callable, Iterator, NoReturn

from grader_wire import finish

pytest: Any = import_module("pytest")
rewrite: Any = import_module("_pytest.assertion.rewrite")

# They spread, order or time a whole run, which is the judge's work.
UNWANTED_PLUGINS = ("xdist", "pytest_cov", "randomly", "timeout", "pytest_forked")
OPTIONS = ["--capture=no", "--tb=native", "--no-header", "-qq", "--color=no", "-Wignore::pytest.PytestUnknownMarkWarning",
           *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise"))]
SETTINGS_FILES = ("conftest.py", "pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini")
MAX_MESSAGE_LENGTH = 3000
MAX_PLACES = 5

plugins: list[object] = []


def load_plugins() -> None:
    """Those that are installed, and pytest's own."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    entries = {entry.name: entry for package in metadata.distributions() for entry in package.entry_points
               if entry.group == "pytest11" and not entry.name.startswith(UNWANTED_PLUGINS)}
    for entry in entries.values():
        try:
            plugins.append(entry.load())
        except Exception:  # It may be for another interpreter. A test that needs it fails the reference.
            continue
    for name in import_module("_pytest.config").default_plugins:
        import_module(f"_pytest.{name}")


def files_of(tests: list[str], provided: list[str], patterns: list[str]) -> list[str]:
    """As for pytest itself, a file that is named counts whatever it is called."""
    def counts(file: str, path: str) -> bool:
        name = os.path.basename(file)
        if file == path:
            return name.endswith(".py") and name not in ("conftest.py", "__init__.py")
        return file.startswith(path + "/") and any(fnmatch(name, pattern) for pattern in patterns)

    return list(dict.fromkeys(file for path in tests for file in provided if counts(file, path)))


def rewrite_ahead(folder: str, files: list[str], config: Any) -> None:
    """pytest would otherwise rewrite the assertions of a whole file for each test."""
    rewrite_file, known = rewrite._rewrite_test, {}
    for file in files:
        try:
            known[config.rootpath / file] = rewrite_file(type(config.rootpath)(folder, file), config)
        except (SyntaxError, ValueError):  # Collecting it says why.
            continue
    rewrite._rewrite_test = lambda path, *more: known.get(path) or rewrite_file(path, *more)


class Adapter:
    def __init__(self, folder: str, tests: list[str], provided: list[str], await_request: Callable[[], list[str]]):
        self.folders = (folder + "/", os.getcwd() + "/")
        self.tests, self.provided, self.await_request = tests, provided, await_request
        self.request: list[str] = []
        # The names that lead from a module to the wanted test.
        self.wanted: list[str] = []
        self.error: BaseException | None = None
        self.share: float | None = None

    def take_request(self) -> None:
        self.request = self.await_request()
        self.wanted = self.request[-1].partition("[")[0].split("::")[1:]
        # Only now, so that no file of the student's can run in the process that all tests are copied from.
        sys.path[:0] = [os.getcwd(), *filter(os.path.isdir, [os.path.abspath("src")])]
        sys.path_importer_cache.pop(os.getcwd(), None)

    def explain(self, error: BaseException) -> str:
        places = []
        for frame, line in walk_tb(error.__traceback__):
            file = frame.f_code.co_filename
            for folder in filter(file.startswith, self.folders):
                places.append((file[len(folder):], line))
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(self.folders[1]):
            places.append((os.path.relpath(error.filename or ""), error.lineno or 0))
        try:
            detail = error.msg if isinstance(error, SyntaxError) else str(error)
        except Exception:
            detail = ""
        text = detail if detail.startswith("assert ") else type(error).__name__ + (f": {detail}" if detail else "")
        text = text[:MAX_MESSAGE_LENGTH]
        for file, line in list(dict.fromkeys(reversed(places)))[:MAX_PLACES]:
            source = import_module("linecache").getline(self.folders[0] + file, line).strip()[:200]
            text += f"\n  at {file}:{line}" + (f": {source}" if source else "")
        return text

    def fail(self, report: Any) -> NoReturn:
        error = self.error
        if report.skipped:
            finish(b"A", f"skipped\n{error or ''}")
        if error is None:
            finish(b"A", f"failed\n{report.longreprtext[-MAX_MESSAGE_LENGTH:]}")
        if isinstance(error, pytest.Collector.CollectError) and error.__cause__:
            error = error.__cause__
        if isinstance(error, (AssertionError, pytest.fail.Exception)):
            finish(b"A", f"failed\n{self.explain(error)}")
        if isinstance(error, pytest.FixtureLookupError):
            finish(b"E", f"there is no fixture {error.argname}")
        finish(b"M" if isinstance(error, MemoryError) else b"E", self.explain(error))

    @pytest.hookimpl(tryfirst=True)  # type: ignore[misc]
    def pytest_collection(self, session: Any) -> bool:
        config = session.config
        files = files_of(self.tests, self.provided, config.getini("python_files"))
        if not self.request:
            rewrite_ahead(self.folders[0], files, config)
            self.take_request()
        if self.request[0] == "list":
            items = session.perform_collect([os.path.abspath(file) for file in files]) if files else []
            finish(b"A", "".join(f"{field}\0" for item in items for field in self.describe(item)))
        file = self.request[1].partition("::")[0]
        items = [item for item in session.perform_collect([os.path.abspath(file)]) if item.nodeid == self.request[1]]
        if not items:
            finish(b"E", "with this code, there is no such test")
        session.items = items[:1]
        return True

    @staticmethod
    def describe(item: Any) -> list[str]:
        test = getattr(item, "obj", None)
        return [item.nodeid, item.nodeid, item.nodeid.partition("::")[0], str(getattr(test, "__weight__", "")),
                getattr(test, "__visibility__", "")]

    @pytest.hookimpl(tryfirst=True)  # type: ignore[misc]
    def pytest_pycollect_makeitem(self, name: str) -> list[Any] | None:
        return [] if self.wanted and name not in self.wanted else None

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_make_collect_report(self) -> Iterator[None]:
        outcome: Any = yield
        report = outcome.get_result()
        # A file that is skipped whole has no tests to list.
        if report.failed or (report.skipped and self.request[0] == "run"):
            call = getattr(report, "call", None)
            self.error = call.excinfo.value if call and call.excinfo else None
            self.fail(report)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Iterator[None]:
        yield
        self.error = call.excinfo.value if call.excinfo else None
        # Gradescope's @partial_credit leaves it there.
        test = getattr(item, "obj", None)
        score, weight = getattr(test, "__score__", None), getattr(test, "__weight__", 0)
        if score is not None and weight:
            self.share = score / weight

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not report.passed:
            self.fail(report)
        if report.when == "teardown" and self.share is not None and self.share < 1:
            finish(b"A", f"passed {float(self.share)}\nthe test gives {self.share:.0%} of its points")
        if report.when == "teardown":
            finish(b"A", "passed")

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        finish(b"E", self.explain(excinfo.value))

    def pytest_internalerror(self, excinfo: Any) -> None:
        finish(b"E", self.explain(excinfo.value))


def run_session(folder: str, tests: list[str], provided: list[str], await_request: Callable[[], list[str]]) -> None:
    adapter = Adapter(folder, tests, provided, await_request)
    here = os.getcwd()
    options = [*OPTIONS, f"--rootdir={here}", f"--confcutdir={here}"]
    if any(os.path.basename(file) in SETTINGS_FILES for file in provided):
        # The teacher's settings may import the student's code, so they too are read in the child.
        adapter.take_request()
        options += [os.path.abspath(path) for path in tests]
    else:
        options += ["-c", os.path.join(os.path.dirname(__file__), "empty.ini"), "--noconftest"]
    try:
        pytest.main(options, [*plugins, adapter])
    except BaseException as error:
        finish(b"E", adapter.explain(error))
    finish(b"E", "pytest ended before the test had")
