"""The program behind build-aux/bench/library.

The library is open when the screen shows its list as it finally stands. The processor time is that
of all the game's threads until then, which leaves out what other programs took.
"""

import argparse
import contextlib
import random
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from harness import App, Home
from harness.screen import Rect, screen
from harness.waiting import TIMEOUT

SIZES = [100, 10_000]
OPPONENTS = 2000
ERRORS_A_SIDE = 15


def fill(database: Path, count: int) -> None:
    """Reviewed 7-point matches of the first player. The list reads neither record nor review."""
    chance = random.Random(1)
    with contextlib.closing(sqlite3.connect(database)) as records, records:
        records.execute("INSERT INTO own_names VALUES (1, 'Ada')")
        for number in range(1, count + 1):
            heading = [str(number), 350, 1_600_000_000 + 9000 * number, 7]
            sides = ["Ada", f"Opponent {chance.randrange(OPPONENTS)}", 7, chance.randrange(7)]
            losses = [
                it for _ in range(2) for it in (130, 3 * chance.random(), 25, chance.random())
            ]
            row = [number, 1, *heading, *sides, None, False, True, *losses]
            records.execute(f"INSERT INTO matches VALUES ({', '.join('?' * len(row))})", row)
            records.executemany(
                "INSERT INTO slips VALUES (?, ?, ?, ?, ?)",
                [
                    (number, error % 2, chance.randbytes(26).hex(), error % 9, chance.random())
                    for error in range(2 * ERRORS_A_SIDE)
                ],
            )


def processor_seconds(app: App) -> float:
    threads = Path(f"/proc/{app.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def open_library(app: App, area: Rect, wanted: bytes) -> tuple[float, float]:
    """Seconds by the clock, and of the processor."""
    app.restart()
    app.picture()
    started, used = time.perf_counter(), processor_seconds(app)
    app.action("win.library")
    while screen().picture(area).tobytes() != wanted:
        assert time.perf_counter() < started + TIMEOUT, "the list never showed"
        time.sleep(0.005)
    return time.perf_counter() - started, processor_seconds(app) - used


def measure(count: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Home(Path(folder)) as home:
        app = home.backgammon()
        app.find("Player")
        app.quit()
        fill(home.data / "backgammon.sqlite", count)
        app.start()
        app.action("win.library")
        app.wait_for_text("Ada against")
        app.picture("Library")
        x, y, width, height = screen().rect(app.window("Library"))
        area = Rect(x + width // 8, y + height * 3 // 4, width // 4, height // 8)
        wanted = screen().picture(area).tobytes()
        times = [open_library(app, area, wanted) for _ in range(rounds)]
    for name, seconds in zip(["by the clock", "of CPU"], zip(*times, strict=True), strict=True):
        low, middle, high = (1000 * it(seconds) for it in (min, statistics.median, max))
        print(f"{count} matches: {middle:.0f} ms {name} ({low:.0f} to {high:.0f})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    for count in SIZES:
        measure(count, rounds)


if __name__ == "__main__":
    main()
