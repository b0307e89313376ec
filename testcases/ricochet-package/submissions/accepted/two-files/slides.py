from __future__ import annotations

from typing import Iterator


def find(board: list[str], symbol: str) -> tuple[int, int]:
    return divmod("".join(board).index(symbol), len(board[0]))


def stops_from(board: list[str], start: tuple[int, int]) -> Iterator[tuple[int, int]]:
    for dy, dx in (1, 0), (-1, 0), (0, 1), (0, -1):
        y, x = start
        while 0 <= y + dy < len(board) and 0 <= x + dx < len(board[0]) and board[y + dy][x + dx] != "D":
            y, x = y + dy, x + dx
        yield y, x
