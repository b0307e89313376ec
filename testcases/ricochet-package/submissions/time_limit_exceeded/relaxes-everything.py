"""Tries every slide from every known stop, again and again, until nothing new turns up."""

import sys

board = sys.stdin.read().split()[2:]
reached = {divmod("".join(board).index("R"), len(board[0]))}
goal = divmod("".join(board).index("G"), len(board[0]))
moves = known = 0
while goal not in reached and len(reached) > known:
    moves, known = moves + 1, len(reached)
    for start in list(reached):
        for dy, dx in (1, 0), (-1, 0), (0, 1), (0, -1):
            y, x = start
            while 0 <= y + dy < len(board) and 0 <= x + dx < len(board[0]) and board[y + dy][x + dx] != "D":
                y, x = y + dy, x + dx
            reached.add((y, x))
print(moves if goal in reached else -1)
