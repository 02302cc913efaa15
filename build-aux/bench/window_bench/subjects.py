"""The programs that are measured, and how each is brought to the same board."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

MIDDLE = (0.51, 0.52)
CONFIGURATION = {
    "gtk-3.0/settings.ini": "[Settings]\ngtk-enable-animations=0\n",
    "gtk-4.0/settings.ini": "[Settings]\ngtk-enable-animations=0\n",
    "kminesrc": "[KgDifficulty]\nLevel=Hard\n[KGameDifficulty]\nLevel=Hard\n",
}
# Large enough to show all of a 100x100 board.
LARGE_WINDOW = "[org/parlour/Games/Mines/shell]\nwindow-width=1000\nwindow-height=1060\n"


@dataclass(frozen=True)
class Subject:
    name: str
    command: str
    title: str = "Mines"
    click: tuple[float, float] | None = None
    """Where, in fractions of the window."""
    key: str = ""
    """Pressed after the click."""
    repaint: bool = False
    idle: bool = False
    settings: str = ""
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def file_name(self) -> str:
        return re.sub(r"\W+", "-", self.name).lower()

    def environment(self) -> dict[str, str]:
        """Lays out a home folder that the subject keeps over its runs, as a player would."""
        home = Path.home() / self.file_name
        for name, text in {**CONFIGURATION, "glib-2.0/settings/keyfile": self.settings}.items():
            path = home / ".config" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        is_ours = self.command.startswith(("parlour-", "empty-window"))
        lines = os.environ.get("PARLOUR_TOOLKIT_VARIABLES", "").splitlines() if is_ours else []
        toolkit = dict(line.split("=", 1) for line in lines)
        return {**toolkit, "HOME": str(home), "GSK_RENDERER": "cairo", **self.variables}


EMPTY = Subject("Empty window", "empty-window", title="Empty")
SQUARE = Subject("One square", "empty-window --square", title="Empty", click=MIDDLE)
EXPERT = Subject("Mines, Expert", "parlour-mines --level expert", click=MIDDLE)
HUNDRED = Subject(
    "Mines, 100x100",
    "parlour-mines --size 100x100 --mines 2000",
    click=MIDDLE,
    settings=LARGE_WINDOW,
)
THOUSAND = Subject(
    "Mines, 1000x1000", "parlour-mines --size 1000x1000 --mines 2000", click=MIDDLE, repaint=True
)
PAUSED = Subject("Mines, paused", EXPERT.command, click=MIDDLE, key="Pause", idle=True)
# With one mine, the first click wins.
FINISHED = Subject(
    "Mines, finished", "parlour-mines --size 30x16 --mines 1 --seed 1", click=MIDDLE, idle=True
)
BACKGAMMON = Subject("Backgammon", "parlour-backgammon", title="Backgammon")
KMINES = Subject("KMines, Expert", "kmines", click=MIDDLE)
GNOME = Subject("GNOME Mines, Expert", "gnome-mines --big", click=(0.4, 0.52))
TATHAM = Subject("Tatham's Mines, Expert", "sgt-mines 30x16n99", click=MIDDLE)
TATHAM_HUNDRED = Subject(
    "Tatham's Mines, 100x100",
    "sgt-mines 100x100n2000",
    click=MIDDLE,
    variables={"MINES_TILESIZE": "9"},
)

SUBJECTS = [
    EMPTY,
    SQUARE,
    EXPERT,
    HUNDRED,
    THOUSAND,
    PAUSED,
    FINISHED,
    BACKGAMMON,
    KMINES,
    GNOME,
    TATHAM,
    TATHAM_HUNDRED,
]
