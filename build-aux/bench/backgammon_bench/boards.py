"""Position IDs, as far as the peers' answers need them."""

import base64
import re
from itertools import pairwise

# The checkers on a side's own places: 0 is off, and 25 the bar.
Side = list[int]
BAR = 25


def read(position: str) -> tuple[Side, Side]:
    """The side on roll, and the other."""
    number = int.from_bytes(base64.b64decode(position + "=="), "little")
    counts = [len(stack) for stack in f"{number:080b}"[::-1].split("0")]
    return [0, *counts[BAR : 2 * BAR]], [0, *counts[:BAR]]


def write(on_roll: Side, other: Side) -> str:
    bits = "".join("1" * count + "0" for count in other[1:] + on_roll[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]


def after(position: str, play: str) -> str:
    """The result of a play such as "bar/20*/14 6/off(2)", with the opponent on roll."""
    mine, theirs = read(position)
    play = play.replace("bar", str(BAR)).replace("off", "0").replace("*", "")
    for route, times in re.findall(r"([\d/]+)(?:\((\d)\))?", play):
        for start, end in pairwise(map(int, route.split("/"))):
            mine[start] -= int(times or 1)
            mine[end] += int(times or 1)
            if end > 0:
                theirs[BAR] += theirs[BAR - end]
                theirs[BAR - end] = 0
    return write(theirs, mine)
