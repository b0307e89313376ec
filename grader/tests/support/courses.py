"""Writes classes, as folders and as the archives that course platforms give."""

import csv
import io
import os
import stat
import tarfile
import zipfile

from harness import SUM, stdio_suite, write

WRONG = "print(0)"


def zipped(files, links=()):
    """The bytes of a zip with these names and contents, and with `links` that lead out of it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name in links:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(entry, os.path.abspath("elsewhere"))
    return buffer.getvalue()


def tarred(files, links=None, compression=""):
    """The bytes of a tar archive with these names and contents, and with `links` from names to targets."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            data = content.encode() if isinstance(content, str) else content
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
        for name, target in (links or {}).items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, target
            archive.addfile(entry)
    return buffer.getvalue()


def write_all(folder, files):
    for name, content in files.items():
        write(f"{folder}/{name}", content)
    return folder


def sum_suite(path="sum.json", **settings):
    return write(path, stdio_suite([("1 2\n", "3\n"), ("0 0\n", "0\n")], **settings))


def week():
    """A set of two problems, and a class in which kim has both, lee half of one, and max only the other."""
    sum_suite()
    write("max.json", {"io": "stdio", "cases": [
        {"input": "1 2\n", "expected": "2\n"}, {"input": "8675309 5\n", "expected": "8675309\n", "hidden": True}]})
    write("week.json", {"name": "week", "problems": [
        {"name": "sum", "suite": "sum.json", "entry": "sum.*", "points": 40},
        {"name": "max", "suite": "max.json", "entry": "max.*", "points": 60}]})
    largest = "print(max(map(int, input().split())))"
    write_all("class", {"kim/sum.py": SUM, "kim/max.py": largest, "lee/sum.py": WRONG, "lee/max.py": WRONG,
                        "max/max.py": largest})
    return "week.json", "class"


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def notebook(*cells, language="python"):
    """A Jupyter notebook whose first cell is a heading, and whose others are code."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True), "metadata": {}, "outputs": [],
             "execution_count": None} for cell in cells]
    return {"nbformat": 4, "nbformat_minor": 4,
            "metadata": {"kernelspec": {"name": "kernel", "display_name": "Kernel", "language": language}},
            "cells": [{"cell_type": "markdown", "source": "Don't print(0)", "metadata": {}}, *code]}
