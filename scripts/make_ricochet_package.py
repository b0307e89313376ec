"""Rebuilds the data of testcases/ricochet-package from the bundled suite."""

import json
import shutil
from pathlib import Path

TESTCASES = Path(__file__).resolve().parent.parent / "testcases"
DATA = TESTCASES / "ricochet-package/data"

# Each folder takes every Nth case of some files.
SOURCES = {
    "sample": {"01-samples": 1},
    "secret/1-rules": {"02-rules": 4},
    "secret/2-shapes": {"04-shapes": 8, "05-random": 12},
    "secret/3-long": {"07-long-answers": 5, "08-many-paths": 3},
}

shutil.rmtree(DATA, ignore_errors=True)
for folder, files in SOURCES.items():
    (DATA / folder).mkdir(parents=True)
    cases = [
        case for stem, step in files.items()
        for case in json.loads((TESTCASES / f"ricochet/{stem}.json").read_text())["cases"][::step]
    ]
    for number, case in enumerate(cases, 1):
        board = case["input"]["board"]
        path = DATA / folder / f"{number:02}-{case['name']}"
        path.with_suffix(".in").write_text("\n".join([f"{len(board)} {len(board[0])}", *board, ""]))
        path.with_suffix(".ans").write_text(f"{case['expected']}\n")
