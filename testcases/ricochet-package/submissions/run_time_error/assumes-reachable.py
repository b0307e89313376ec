"""Looks the goal up without asking whether it was reached."""

import sys

board = sys.stdin.read().split()[2:]
moves = {divmod("".join(board).index("R"), len(board[0])): 0}
stops = list(moves)
for stop in stops:
    for dy, dx in (1, 0), (-1, 0), (0, 1), (0, -1):
        y, x = stop
        while 0 <= y + dy < len(board) and 0 <= x + dx < len(board[0]) and board[y + dy][x + dx] != "D":
            y, x = y + dy, x + dx
        if (y, x) not in moves:
            moves[y, x] = moves[stop] + 1
            stops.append((y, x))
print(moves[divmod("".join(board).index("G"), len(board[0]))])
