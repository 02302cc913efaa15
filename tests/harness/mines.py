"""The Mines board. Cells count from 0 at the top left, `x` being the column."""

import re

from .accessibility import Node
from .app import App, Point
from .screen import LEFT

Size = tuple[int, int]


class Mines(App):
    size: Size | None = None
    """Columns and rows, which `cell` needs. Starting with `board=` sets it."""

    _board: Node | None = None

    def start(self, *arguments: object) -> None:
        self._board = None
        super().start(*arguments)

    def board(self) -> Node:
        self._board = self._board and self.tree(self._board)
        if not self._board or not self._board.role:
            self._board = self.find("Minefield")
        return self._board

    def cell(self, x: int, y: int, size: Size | None = None) -> Point:
        """The middle of a cell on the screen, while the board fits the window."""
        size = size or self.size
        assert size, "the board's size is not known"
        area = self.rect(self.board())
        side = min(area.width / size[0], area.height / size[1])
        middle_x, middle_y = area.at()
        return (
            int(middle_x + (x + 0.5 - size[0] / 2) * side),
            int(middle_y + (y + 0.5 - size[1] / 2) * side),
        )

    def click_cell(self, x: int, y: int, button: int = LEFT, size: Size | None = None) -> None:
        self.click(self.cell(x, y, size), button)

    def cursor(self) -> str:
        """What a screen reader says of the cursor's cell: "Row 2, column 5: flagged"."""
        return self.focused(self.board()).name

    def go_to(self, x: int, y: int) -> None:
        """Moves the cursor there with the arrow keys."""
        row, column = (int(number) - 1 for number in re.findall(r"\d+", self.cursor())[:2])
        across = ["Right"] * (x - column) + ["Left"] * (column - x)
        self.key(*across, *["Down"] * (y - row), *["Up"] * (row - y))

    def content(self, x: int, y: int) -> str:
        """Moves the cursor to a cell, and returns what it holds: "flagged", say."""
        self.go_to(x, y)
        return self.cursor().partition(": ")[2]
