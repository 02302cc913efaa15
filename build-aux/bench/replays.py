#!/usr/bin/env python3
"""How reading a replay scales with its length, and how fast seeking in it is.

    cargo build --release -p parlour-cli -p mines-engine --bins --examples
    build-aux/bench/replays.py [FOLDER_OF_THE_PROGRAMS]

Writes EVF games of growing length, and reads each with `parlour-cli mines inspect` and, if it is
installed, with ms_toollib. Reading times are CPU times, less that of a tiny game.
"""

import importlib.util
import random
import resource
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SIDE, MINES, PIXELS = 100, 2000, 16
EVENTS_A_SECOND = 1000
EVENTS_A_CLICK = 400
LENGTHS = (36_000, 360_000, 3_600_000)
PEER_LIMIT = 360_000
"""The longest game that ms_toollib is given, since it keeps the whole board after every move."""
RUNS = 5
MOVE, LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP = range(1, 6)
PEER = "import sys, ms_toollib; v = ms_toollib.EvfVideo(sys.argv[1]); v.parse(); v.analyse()"


def game(length: int) -> bytes:
    """An EVF 4 game of about `length` events, in which a restless pointer visits every cell."""
    rng = random.Random(1)
    cells = rng.sample(range(SIDE * SIDE), SIDE * SIDE)
    mines = set(rng.sample(cells[1:], MINES))
    bits = "".join("01"[cell in mines] for cell in range(SIDE * SIDE))
    data = bytearray(struct.pack(">5BHBHHI", 4, 0, 0, SIDE, SIDE, MINES, PIXELS, 0, 0, length))
    data += b"XX" + bytes(16) + b"benchmark\0" + bytes(5)
    data += int(bits, 2).to_bytes(len(bits) // 8, "big") + bytes(2)
    event = struct.Struct(">BBhh").pack
    jitter = (event(MOVE, 1, 1, 0) + event(MOVE, 1, -1, 0)) * (EVENTS_A_CLICK // 2 - 1)
    x = y = 0
    for cell in cells[: length // EVENTS_A_CLICK]:
        down, up = (RIGHT_DOWN, RIGHT_UP) if cell in mines else (LEFT_DOWN, LEFT_UP)
        to_x, to_y = cell % SIDE * PIXELS, cell // SIDE * PIXELS
        data += event(down, 1, to_x - x, to_y - y) + event(up, 1, 0, 0) + jitter
        x, y = to_x, to_y
    return bytes(data + bytes(3))


def cpu_ms(command: list[str | Path]) -> float:
    """The least CPU time of several runs."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    def once() -> float:
        before = spent()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return spent() - before

    return min(once() for _ in range(RUNS))


def main() -> None:
    root = Path(__file__).resolve().parents[2]
    programs = Path(sys.argv[1]) if len(sys.argv) > 1 else root / "target/release"
    has_peer = importlib.util.find_spec("ms_toollib") is not None
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.evf")
        ours: list[str | Path] = [programs / "parlour-cli", "mines", "inspect", "--json", file]
        peer: list[str | Path] = [sys.executable, "-c", PEER, file]
        file.write_bytes(game(EVENTS_A_CLICK))
        our_start, peer_start = cpu_ms(ours), cpu_ms(peer) if has_peer else 0
        print("events\tminutes\tread ms\tns an event\tms_toollib ms\tmedian seek ms\tworst seek ms")
        for length in LENGTHS:
            file.write_bytes(game(length))
            read = cpu_ms(ours) - our_start
            theirs = (
                f"{cpu_ms(peer) - peer_start:.0f}" if has_peer and length <= PEER_LIMIT else "-"
            )
            seeks = subprocess.check_output([programs / "examples/replay_seeking", file], text=True)
            median, worst = (f"{float(time):.2f}" for time in seeks.split())
            minutes, each = length / EVENTS_A_SECOND / 60, f"{read * 1e6 / length:.0f}"
            print(length, minutes, f"{read:.1f}", each, theirs, median, worst, sep="\t")


if __name__ == "__main__":
    main()
