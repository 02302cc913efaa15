"""A newcomer, who does what the window says and uses only what the course has shown."""

import re
from collections.abc import Callable

from backgammon_table import BAR, OFF, Table, place_of
from harness.app import Point

MOST_GAMES = 6
PLACES = {"bar": BAR, "off": OFF}
BUSY = "Waiting|for you|cannot move"


class Pupil:
    """`tap` and `drag` are a mouse's or a finger's. No key is pressed, and no action called."""

    def __init__(
        self, game: Table, tap: Callable[[Point], object], drag: Callable[[Point, Point], object]
    ) -> None:
        self.game, self.app, self._tap, self._drag = game, game.app, tap, drag
        self.lessons = 0
        places = ((place_of(spot), spot) for spot in game.spots() if "Black’s" not in spot.name)
        self._where: dict[int | str | None, Point] = {
            place: self.app.rect(spot).at() for place, spot in places
        }

    def middle(self, place: int | str) -> Point:
        return self._where.get(place) or self.app.rect(self.game.spot(place)).at()

    def button(self, name: str) -> Point:
        """Looking a button up is slow, and none of them moves."""
        if name not in self._where:
            self._where[name] = self.app.rect(self.app.find(name, "push button")).at()
        return self._where[name]

    def state(self) -> object:
        return self.app.status(), [spot.name for spot in self.game.spots()]

    def act(self, start: Point, end: Point | None = None) -> None:
        """Taps or drags, and waits for the answer."""
        before = self.state()
        if end:
            self._drag(start, end)
        else:
            self._tap(start)
        self.app.wait_until(lambda: self.state() != before, f"an answer to {before}")

    def take_course(self) -> None:
        self.act(self.button("Learn to Play"))
        while order := re.search(r"Click ([^.]+)\.", self.app.status()):
            self.lessons += order[1] == "Next Lesson"
            self.act(self.meant_by(order[1]))
            if order[1] == "Double":
                self.app.wait_for_status("Well done")

    def meant_by(self, order: str) -> Point:
        if point := re.search(r"point (\d+)", order):
            return self.middle(int(point[1]))
        if "the bar" in order:
            return self.middle(BAR)
        if "the dice" in order:
            return self.middle("Die")
        return self.button(order.removesuffix(" to end your turn"))

    def win_a_game(self) -> None:
        """Even the best play loses some games, so it may take a few."""
        for _ in range(MOST_GAMES):
            if "You won" in self.play_game():
                return
            self.act(self.button("Play Again"))
        raise AssertionError("no game was won")

    def play_game(self) -> str:
        buttons = {"Roll": "Roll", "Confirm": "Confirm", "offers to resign": "Accept"}
        while not re.search("You (won|lost)", status := self.wait_for_turn()):
            if "Your move" in status:
                self.follow_hint()
            else:
                self.act(self.button(next(buttons[key] for key in buttons if key in status)))
        return status

    def wait_for_turn(self) -> str:
        return self.app.wait_until(
            lambda: None if re.search(BUSY, status := self.app.status()) else status, "my turn"
        )

    def follow_hint(self) -> None:
        self.act(self.button("Hint"))
        self.app.wait_for_status("The best play")
        left = hops(self.app.status().removeprefix("The best play is ").split(".")[0])
        while left:
            start, end = left.pop(0)
            dice = [int(die) for die in self.game.dice() if die.isdigit()]
            if start - end in dice:
                if start - end < max(dice):
                    self.act(self.middle("Die"))
                self.act(self.middle(start))
            else:
                self.act(self.middle(start), self.middle(end))
            if left and "must be home" in self.app.status():
                left.append((start, end))
        assert "Confirm" in self.app.status()


def hops(play: str) -> list[tuple[int, int]]:
    """Where each arrow of a play such as "bar/20*/16 8/4(2)" starts and ends."""
    found: list[tuple[int, int]] = []
    for route, times in re.findall(r"([\w/]+)(?:\((\d)\))?", play.replace("*", "")):
        places = [PLACES[it] if it in PLACES else int(it) for it in route.split("/")]
        found += list(zip(places, places[1:], strict=False)) * int(times or 1)
    return found
