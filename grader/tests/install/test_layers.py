import subprocess
import sys

from harness import ROOT, write


def test_the_layer_check_finds_an_include_from_below():
    write("docs/architecture.md", "| `os/` | a |\n| `ricochet/` | b |\n| `cli/` | c |")
    write("grader/os/a.cpp", '#include "cli/b.hpp"\n#include "os/a.hpp"')
    write("grader/cli/b.hpp", '#include "os/a.hpp"\n#include "ricochet/c.hpp"')
    write("grader/util/d.cpp", "")
    run = subprocess.run([sys.executable, ROOT / "scripts/lint/check_layers.py"], capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.splitlines() == [
        "cli/b.hpp: may not include ricochet/", "os/a.cpp: may not include cli/",
        "util/d.cpp: its folder is not in the table",
    ]
