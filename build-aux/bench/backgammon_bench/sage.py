"""Open Sage as a program: `python -m backgammon_bench.sage PLIES`.

It answers each line {"position": ID} with the cubeless equity of the side on roll, or,
if the line has "dice" too, with the result of the best play.
"""

import json
import sys

from bgsage import BgBotAnalyzer

from . import boards
from .boards import BAR, Side


def to_sage(mine: Side, theirs: Side) -> list[int]:
    points = [mine[point] - theirs[BAR - point] for point in range(1, BAR)]
    return [theirs[BAR], *points, mine[BAR]]


def from_sage(board: list[int]) -> tuple[Side, Side]:
    points = board[1:BAR]
    mine = [0, *(max(count, 0) for count in points), board[BAR]]
    return mine, [0, *(max(-count, 0) for count in reversed(points)), board[0]]


def main() -> None:
    # It counts the bare net as one ply.
    level = f"{int(sys.argv[1]) + 1}ply"
    sage = BgBotAnalyzer(eval_level=level, cubeful=False, parallel_threads=1)
    for case in map(json.loads, sys.stdin):
        mine, theirs = boards.read(case["position"])
        if "dice" in case:
            best = sage.checker_play(to_sage(mine, theirs), *case["dice"]).moves[0]
            mine, theirs = from_sage(best.board)
            print(boards.write(theirs, mine))
        else:
            print(-sage.post_move_analytics(to_sage(theirs, mine)).cubeless_equity)


if __name__ == "__main__":
    main()
