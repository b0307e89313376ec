"""Usage: list_units.py COMPILE-COMMANDS FOLDER

Writes a compilation database into FOLDER in which each unity file has a name that the static
analyzer looks into, and prints the files to lint, each ended by a zero byte.
"""

import json
import re
import sys
from pathlib import Path

folder = Path(sys.argv[2]).resolve()
units = {unit["file"]: unit for unit in json.loads(Path(sys.argv[1]).read_text())
         if "cmake_pch" not in unit["file"]}
for index, (file, unit) in enumerate(units.items()):
    # Clang cannot read what GCC has precompiled.
    unit["command"] = re.sub(r" -Winvalid-pch -include .*?cmake_pch\.hxx\"?", "", unit["command"])
    if Path(file).parent.name == "Unity":
        unit["file"] = str(folder / f"UnifiedSource{index}.cpp")
        unit["command"] = unit["command"].replace(file, unit["file"])
        text = Path(file).read_text().replace('"\n', '"  // NOLINT(bugprone-suspicious-include)\n')
        Path(unit["file"]).write_text(text)
(folder / "compile_commands.json").write_text(json.dumps(list(units.values())))
# The largest first, so that none is left to run alone at the end.
for unit in sorted(units.values(), key=lambda unit: "Unified" not in unit["file"]):
    print(unit["file"], end="\0")
