import sys

from slides import find, stops_from

board = sys.stdin.read().split()[2:]
moves = {find(board, "R"): 0}
stops = list(moves)
for stop in stops:
    for following in stops_from(board, stop):
        if following not in moves:
            moves[following] = moves[stop] + 1
            stops.append(following)
print(moves.get(find(board, "G"), -1))
