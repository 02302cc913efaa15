"""Reading and playing the Backgammon window, as a player sees it."""

import json
import re
from collections.abc import Mapping

from harness.accessibility import Node
from harness.app import App
from harness.home import run

BAR, OFF = 25, 0
START = {24: 2, 13: 5, 8: 3, 6: 5}
INSTANT = {"animation": "instant", "sound": False}
"""Settings under which nothing waits for the eye."""
BY_HAND = dict.fromkeys(["forced-moves", "auto-roll", "skip-closed-out", "guides"], False)
QUICK = INSTANT | BY_HAND | {"auto-move": 0, "level": "beginner"}
"""The same against Beginner, where a click selects and nothing plays itself."""


def xgid(
    white: Mapping[int, int] = START,
    black: Mapping[int, int] = START,
    *,
    dice: str = "00",
    turn: int = 1,
    cube: tuple[int, int] = (0, 0),
    score: tuple[int, int] = (0, 0),
    length: int = 0,
    crawford: bool = False,
) -> str:
    """Each side's checkers are in its own numbering. `cube` is its logarithm and its owner."""
    board = ["-"] * 26
    for place, count in white.items():
        board[place] = chr(ord("A") + count - 1)
    for place, count in black.items():
        board[BAR - place] = chr(ord("a") + count - 1)
    fields = [*cube, turn, dice, *score, int(crawford), length, 10]
    return f"XGID={''.join(board)}:{':'.join(map(str, fields))}"


class Table:
    """The main window, with White at the bottom and the default numbering."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.board = app.find("Backgammon board")

    def spots(self) -> list[Node]:
        return self.app.tree(self.board).children

    def spot(self, place: int | str) -> Node:
        """A point, the bar or the tray by its number, or anything by the start of its name."""
        names: dict[int | str, str] = {BAR: "White’s bar", OFF: "White’s tray"}
        start = names.get(place, f"Point {place}:" if isinstance(place, int) else place)
        return self.app.find(re.compile(f"^{re.escape(start)}"), within=self.board)

    def checkers(self, colour: str = "white") -> dict[int, int]:
        """How many stand on each place that has any, as numbered on screen."""
        found = ((place_of(s), re.search(rf"(\d+) {colour}", s.name)) for s in self.spots())
        return {place: int(count[1]) for place, count in found if count and place is not None}

    def marked(self, mark: str) -> list[int]:
        """The places that are "selected", or a "legal target"."""
        places = (place_of(spot) for spot in self.spots() if spot.name.endswith(mark))
        return [place for place in places if place is not None]

    def dice(self) -> list[str]:
        return [spot.name.removeprefix("Die: ") for spot in self.spots() if "Die" in spot.name]

    def moves(self) -> list[str]:
        return self.app.tree(self.app.find("Moves")).labels()

    def score(self) -> list[int]:
        seats = self.app.tree(self.app.find("Score")).children
        return [int(seat.labels()[-1]) for seat in seats]

    def click(self, *places: int | str) -> None:
        for place in places:
            self.app.click(self.spot(place))

    def drag(self, start: int, end: int) -> None:
        self.app.drag(self.spot(start), self.app.rect(self.spot(end)).at())

    def type(self, move: str) -> None:
        self.app.key("m")
        enter(self.app, move)

    def type_best_play(self) -> None:
        """Types what the engine's bare net would play with the dice on the board."""
        self.app.key("ctrl+c")
        dice = "".join(die[0] for die in self.dice()[:2])
        options = ["--dice", dice, "--plies", "0", "--json"]
        ranked = run("parlour-cli", "backgammon", "analyse", self.app.clipboard(), *options)
        self.type(json.loads(ranked.stdout)["moves"][0]["play"])

    def wait_for_player(self) -> str:
        """Waits until the computer is done, and returns the status line."""
        return self.app.wait_until(
            lambda: None if "Waiting" in (status := self.app.status()) else status, "my turn"
        )


def enter(app: App, text: str) -> None:
    app.type(text)
    app.key("Return")


def history(app: App, title: str) -> list[int]:
    """A row of the Players dialog: the player's figure and the computer's."""
    row = app.find(title, "label").parent
    return [int(cell) for cell in row.labels()[1:]] if row else []


def place_of(spot: Node) -> int | None:
    if point := re.match(r"Point (\d+)", spot.name):
        return int(point[1])
    return BAR if " bar:" in spot.name else OFF if " tray:" in spot.name else None
