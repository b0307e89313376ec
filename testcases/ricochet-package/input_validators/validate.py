import re
import sys

text = sys.stdin.read()
header, *board, rest = text.split("\n")
assert re.fullmatch(r"[1-9]\d* [1-9]\d*", header) and rest == ""
rows, columns = map(int, header.split())
assert 3 <= rows <= 100 and 3 <= columns <= 100 and len(board) == rows
assert all(re.fullmatch(f"[.DRG]{{{columns}}}", row) for row in board)
assert text.count("R") == text.count("G") == 1
sys.exit(42)
