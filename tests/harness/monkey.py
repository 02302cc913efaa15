"""Seeded random input, to find crashes. This is the program behind build-aux/monkey."""

import argparse
import math
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from gi.repository import GLib

from .app import BUTTON_DELAY, App
from .home import ROOT, Home, program
from .screen import LEFT, MIDDLE, RIGHT, SCROLL_DOWN, SCROLL_UP, screen
from .x11 import GONE, x11

KEYS = [
    *["Left", "Right", "Up", "Down", "Return", "space", "Tab"] * 4,
    *["Escape", "Home", "End", "Prior", "Next", "Delete", "BackSpace", "Shift_L", "Control_L"],
    *["ctrl+z", "ctrl+c", "ctrl+v", "ctrl+plus", "ctrl+minus", "ctrl+0", "shift+Tab", "F10"],
    *"abcdefghijklmnoprstuvwxyz0123456789",
]
TEXTS = ["13/8 6/5", "12,5", "-1", "99999999999", "<b>&", "{name} %s", "'; --"]
BUTTONS = [*[LEFT] * 6, RIGHT, RIGHT, MIDDLE, SCROLL_UP, SCROLL_DOWN]
CONTROLS = ("push button", "toggle button", "check box", "radio button", "page tab")
MEMORY_ALLOWANCE_MIB = 4
OVERSHOOT = 0.06
"""GTK looks at a list 50 ms after the wheel has turned, and warns if its dialog is just closing."""


def start_offline(home: Home, game: str, seed: int) -> App:
    """Whatever address the monkey types, a game without a network cannot reach it."""
    command = ["unshare", "--map-current-user", "--net", program(f"parlour-{game.lower()}")]
    return home.start(App, game, ["--seed", seed], command=command)


class Monkey:
    def __init__(self, app: App, seed: int) -> None:
        self._app = app
        self._random = random.Random(seed)
        self._commands = [command for command in app.commands() if command != "win.quit"]
        self._seen: set[int] = set()
        self._activated = 0.0
        self.history: list[str] = []

    def step(self) -> None:
        moves: dict[Callable[[], object], int] = {
            self._click: 30,
            self._key: 30,
            self._press_control: 10,
            self._command: 8,
            self._drag: 6,
            self._type: 4,
            self._close: 5,
            self._resize: 1,
        }
        (move,) = self._random.choices(list(moves), list(moves.values()))
        try:
            # A game that has closed its window takes a moment to end.
            self._app.wait_until(self._app.windows, "a window")
            self._leave_system_dialogs()
            screen().focus(self._app.windows()[-1], wait=False)
            self.history.append(f"{move.__name__} {move()}")
            if move in (self._key, self._type, self._press_control):
                self._activated = time.monotonic()
        except (GLib.Error, IndexError, *GONE):
            pass  # The window or widget vanished under the monkey's hands.
        except AssertionError:
            if self._app.running:
                raise
        self._app.assert_no_crash()
        if not self._app.running:
            # It has found Quit.
            self._app.wait_for_exit()
            self._app.start()

    def _leave_system_dialogs(self) -> None:
        """They are not ours to test, and they write files and use printers."""
        windows = set(self._app.windows())
        for window in windows - self._seen:
            if self._app.is_system_dialog(window):
                # GTK's file chooser trips an assertion if it closes while it still reads its folder.
                time.sleep(1)
                self._app.dismiss(window)
        self._seen = windows

    def _point(self) -> tuple[int, int]:
        area = screen().rect(self._app.windows()[-1])
        # The header bar and the edges would move, shrink or hide the window.
        x = area.x + self._random.randrange(12, max(area.width - 12, 13))
        return x, area.y + self._random.randrange(56, max(area.height - 12, 57))

    def _click(self) -> object:
        click = self._point(), self._random.choice(BUTTONS)
        if click[1] in (SCROLL_UP, SCROLL_DOWN):
            self._scroll(*click)
        else:
            self._app.click(*click)
        return click

    def _scroll(self, point: tuple[int, int], button: int) -> None:
        """Only while no button that was activated can still close a dialog."""
        time.sleep(max(self._activated + BUTTON_DELAY - time.monotonic(), 0))
        self._app.sync()
        self._app.click(point, button)
        time.sleep(OVERSHOOT)
        self._app.sync()

    def _drag(self) -> object:
        ends = self._point(), self._point()
        self._app.drag(*ends)
        return ends

    def _key(self) -> str:
        self._app.key(key := self._random.choice(KEYS))
        return key

    def _type(self) -> str:
        self._app.type(text := self._random.choice(TEXTS))
        return text

    def _command(self) -> str:
        command = self._random.choice(self._commands)
        if self._app.action_enabled(command) and len(self._app.windows()) == 1:
            self._app.action(command)
        return command

    def _press_control(self) -> object:
        nodes = self._app.front().walk()
        controls = [node for node in nodes if node.role in CONTROLS and node.name != "Minimize"]
        control = self._random.choice(controls)
        if "sensitive" in control.states and control.extents.width > 0:
            control.call("Action.DoAction", "(i)", 0)
            self._app.sync()
        return control

    def _close(self) -> None:
        screen().close(self._app.windows()[1:][-1])
        self._app.sync()

    def _resize(self) -> object:
        size = self._random.randrange(360, 1200), self._random.randrange(340, 900)
        # libadwaita's About dialog can warn as it turns into a bottom sheet or back, in any program.
        if "About" in self._app.titles():
            return None
        x11().resize(self._app.windows()[-1], *size)
        return size


def resident_mib(app: App) -> float:
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(re.findall(r"RssAnon:\s+(\d+)", status)[0]) / 1024


def mines_games(home: Home, chance: random.Random) -> Iterator[App]:
    """Yields after each game of random clicks."""
    app = home.mines("--size", "8x8", "--mines", 24)
    cells = [app.cell(x, y, (8, 8)) for x in range(8) for y in range(8)]
    while True:
        for cell in chance.sample(cells, len(cells)):
            app.click(cell)
            if re.search("won|lost", app.status()):
                break
        app.key("ctrl+n")
        yield app


def backgammon_games(home: Home, chance: random.Random) -> Iterator[App]:
    """Yields after each game. One in twenty is played out by the hints, and the rest forfeited."""
    settings = {"animation": "instant", "sound": False, "level": "beginner", "match-length": 0}
    settings |= dict.fromkeys(["forced-moves", "auto-roll", "skip-closed-out"], False)
    app = home.backgammon(settings=settings | {"game-log": True})
    answers = {"Roll": "roll", "Your move": "hint", "The best play": "play-hint"}
    answers |= {"Confirm|cannot move": "confirm", "Take or pass|offers to resign": "take"}
    while True:
        steps = math.inf if chance.random() < 0.05 else chance.randrange(4)
        while steps > 0 and not re.search("won|lost", status := app.status()):
            for prompt, action in answers.items():
                if re.search(prompt, status):
                    app.action(f"win.{action}")
                    if action == "hint":
                        app.wait_for_status("The best play")
                    steps -= 1
                    break
        app.wait_until(lambda: "Waiting" not in app.status(), "the computer's move")
        if app.action_enabled("win.forfeit"):
            app.action("win.forfeit")
            app.focus("Forfeit")
            app.click(app.find("Forfeit", "push button", within=app.front()))
            app.wait_until(lambda: len(app.titles()) == 1, "the question to close")
        else:
            app.action("win.next-game")
        app.wait_for_status("who starts")
        yield app


def watch_memory(games: Iterator[App], count: int) -> None:
    """Fails if memory grows after the first fifth of the games."""
    memory = []
    for game, app in zip(range(1, count + 1), games, strict=False):
        if game % max(count // 5, 1) == 0:
            memory.append(resident_mib(app))
            print(f"{game} games: {memory[-1]:.1f} MiB", flush=True)
    assert memory[-1] - memory[0] < MEMORY_ALLOWANCE_MIB, "memory grew"


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-aux/monkey")
    parser.add_argument("game", choices=["mines", "backgammon"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--steps", type=int, help="instead of --seconds")
    parser.add_argument("--games", type=int, help="instead, play so often and watch memory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Home(Path(folder)) as home:
        if options.games:
            games = mines_games if options.game == "mines" else backgammon_games
            watch_memory(games(home, random.Random(options.seed)), options.games)
            return
        app = start_offline(home, options.game.title(), options.seed)
        monkey, end = Monkey(app, options.seed), time.monotonic() + options.seconds
        try:
            while len(monkey.history) < options.steps if options.steps else time.monotonic() < end:
                monkey.step()
        except AssertionError:
            # Timing decides much, so the same seed may not lead here again.
            if app.running:
                print(app.post_mortem(ROOT / "target" / "failures" / f"monkey-{options.game}.png"))
            raise
        finally:
            print(f"{len(monkey.history)} steps, ending with", *monkey.history[-40:], sep="\n  ")
            print(app.output())


if __name__ == "__main__":
    main()
