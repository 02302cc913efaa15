"""The program behind build-aux/kills.

A kill must lose no result that was shown, store none twice, and undo no move older than a second.
Both games begin with what release 1 stored, so the first kills meet the migration.
"""

import argparse
import contextlib
import random
import shutil
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from backgammon_table import QUICK, Table
from harness import RIGHT, ROOT, App, Home, Mines, program
from harness.bus import Call
from harness.screen import screen
from harness.waiting import wait_until
from mines_boards import mines_left


class Progress(NamedTuple):
    """It only ever grows in play."""

    results: int
    """Games or points, as the window shows them."""
    moves: int
    """0 once the game is over."""


def query(database: Path, sql: str) -> int:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return int(connection.execute(sql).fetchone()[0])


class MinesPlayer:
    """Opens one board again and again, flags some of its mines, and wins or loses."""

    game = "mines"
    BOARD = ["." * 9 + "*"] * 9 + ["*" * 9 + "."]
    MINES = 18

    def __init__(self, home: Home, rng: random.Random) -> None:
        self.home, self.rng = home, rng
        self.file = home.path / "board.txt"
        self.app: Mines = home.mines(board=self.BOARD)
        self.results = self.stored()

    def stored(self) -> int:
        return query(self.home.data / "mines.sqlite", "SELECT count(*) FROM games")

    def progress(self) -> Progress:
        status, flags = self.app.status(), self.MINES - mines_left(self.app)
        if "to go" in status or "paused" in status:
            return Progress(self.results, 1 + flags)
        return Progress(self.results, 0)

    def take_up(self) -> None:
        self.results = self.stored()

    def step(self) -> bool:
        """Says whether the step ends a game."""
        app, moves = self.app, self.progress().moves
        if "paused" in app.status():
            app.key("p")
        if moves == 0:
            app.action("win.open-file", self.file.as_uri())
            app.wait_until(lambda: "to start" in app.status() and mines_left(app) == self.MINES)
            app.click_cell(0, 0)
        elif moves < 9 and self.rng.random() < 0.5:
            app.click_cell(moves - 1, 9, RIGHT)
        else:
            app.click_cell(9, self.rng.choice([0, 9]))
            self.results += 1
            return True
        return False

    def settle(self, ended: bool) -> None:
        self.app.wait_until(lambda: ("to go" in self.app.status()) != ended, "the move")


class BackgammonPlayer:
    """Plays single games against the computer for a few turns, and forfeits them."""

    game = "backgammon"

    def __init__(self, home: Home, rng: random.Random) -> None:
        self.home, self.rng = home, rng
        self.app: App = home.backgammon(settings=QUICK | {"match-length": 0, "game-log": True})
        self.app.action("win.new")
        self.earlier = self.points = 0
        self.earlier = self.stored()
        self.take_up()

    def stored(self) -> int:
        sql = "SELECT total(points) FROM games"
        return query(self.home.data / "backgammon.sqlite", sql) - self.earlier

    def progress(self) -> Progress:
        moves = [move for move in self.table.moves() if "No moves" not in move]
        return Progress(sum(self.table.score()), len(moves))

    def take_up(self) -> None:
        self.table = Table(self.app)

    def step(self) -> bool:
        app, status = self.app, self.table.wait_for_player()
        self.points, moves = self.progress()
        if moves > 8 or "pass" in status or (moves and self.rng.random() < 0.35):
            app.action("win.forfeit")
            app.find("Forfeit", "push button").activate()
            # GTK clicks the button a quarter of a second later.
            time.sleep(0.22)
            return True
        elif "Your move" in status:
            self.table.type_best_play()
        else:
            app.action("win.roll" if "Roll" in status else "win.confirm")
        return False

    def settle(self, ended: bool) -> None:
        if ended:
            self.app.wait_until(lambda: self.progress().results > self.points, "the forfeit")
            self.app.wait_gone("Forfeit This Game?")
        self.table.wait_for_player()


Player = MinesPlayer | BackgammonPlayer


def kill_while_starting(home: Home, game: str, rng: random.Random) -> None:
    process = subprocess.Popen([program(f"parlour-{game}")], env=home.environment())
    time.sleep(rng.uniform(0, 0.6))
    process.kill()
    process.wait()
    bus = "org.freedesktop.DBus"
    owned = Call(bus, "/", f"{bus}.NameHasOwner", "(s)", (f"org.parlour.Games.{game.title()}",))
    time.sleep(0.2)
    wait_until(lambda: not screen().windows() and not home.bus.call(owned)[0], "its traces to go")


def play_and_kill(player: Player, rng: random.Random, also_while_starting: bool) -> None:
    app = player.app
    seen = [(0.0, player.progress())]
    for _ in range(rng.randrange(3)):
        player.settle(player.step())
        seen.append((time.monotonic(), player.progress()))
    ends = player.step()
    time.sleep(rng.uniform(0, rng.choice([0.01, 0.1, 0.1, 1.2])))
    killed = time.monotonic()
    app.kill()
    if also_while_starting:
        kill_while_starting(player.home, player.game, rng)
    app.start()
    player.take_up()

    shown = seen[-1][1].results
    least = max(progress for when, progress in seen if when < killed - 1)

    def is_whole() -> bool:
        now = player.progress()
        is_counted = now.results >= shown if ends else now.results == shown
        return is_counted and now.results == player.stored() and now >= least

    app.wait_until(is_whole, f"the game to come back after {[it for _, it in seen]}")
    assert player.game != "mines" or player.stored() <= shown + 1, "a game was stored twice"
    # The game that ended must not be there to be played again.
    came_back = player.stored() != shown and player.progress().moves > 0
    assert not came_back, f"a finished game came back after {seen}: {app.dump()}"
    app.assert_no_crash()


def run(home: Home, kind: type[Player], kills: int, seed: int) -> None:
    rng = random.Random(seed)
    shutil.copytree(ROOT / "tests/releases/1/data/parlour", home.data)
    kill_while_starting(home, kind.game, rng)
    player, done = kind(home, rng), 1
    while done < kills:
        also_while_starting = done + 1 < kills and rng.random() < 0.15
        play_and_kill(player, rng, also_while_starting)
        done += 1 + also_while_starting
        print(f"{kind.game}: {done} kills, {player.stored()} stored", flush=True)
    player.app.quit()
    database = home.data / f"{kind.game}.sqlite"
    assert query(database, "SELECT integrity_check = 'ok' FROM pragma_integrity_check")
    assert not list(home.data.rglob("*." + "[0-9A-Z]" * 6)), "temporary files are left"


def main() -> None:
    parser = argparse.ArgumentParser(prog="kills")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", choices=["mines", "backgammon"])
    options = parser.parse_args()
    kinds: list[type[Player]] = [MinesPlayer, BackgammonPlayer]
    kinds = [kind for kind in kinds if options.game in (None, kind.game)]
    for kind in kinds:
        with tempfile.TemporaryDirectory() as folder, Home(Path(folder)) as home:
            run(home, kind, options.kills // len(kinds), options.seed)


if __name__ == "__main__":
    main()
