"""The desktop that the tests run on: its windows, its pixels and its input devices."""

import functools
import os
from typing import NamedTuple, Protocol

from PIL import Image

LEFT, MIDDLE, RIGHT, SCROLL_UP, SCROLL_DOWN = 1, 2, 3, 4, 5
ON_GNOME = os.environ.get("PARLOUR_DESKTOP") == "gnome"
"""Whether this is build-aux/gnome-desktop, and not the X display of build-aux/desktop."""


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def at(self, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """The point at those fractions of the width and height."""
        return int(self.x + across * self.width), int(self.y + down * self.height)


class Screen(Protocol):
    """What both desktops can do. Windows are known by numbers, and places are in logical pixels."""

    def windows(self) -> list[int]:
        """Oldest first."""

    def owner(self, window: int) -> int:
        """A number that the windows of one program share."""

    def title(self, window: int) -> str: ...

    def rect(self, window: int) -> Rect: ...

    def active(self) -> int: ...

    def focus(self, window: int, *, wait: bool = True) -> None: ...

    def close(self, window: int) -> None: ...

    def ping(self, window: int) -> None:
        """Returns once the window's program has handled all earlier input, or the window is gone."""

    def move(self, x: int, y: int) -> None: ...

    def button(self, button: int, *, down: bool) -> None: ...

    def key(self, keys: str) -> None:
        """Presses and releases keys together, by xdotool's names: "ctrl+n"."""

    def type(self, text: str) -> None: ...

    def reset_input(self) -> None:
        """Lets go of what an earlier test left held, and parks the pointer."""

    def picture(self, rect: Rect) -> Image.Image:
        """The device pixels of the part of `rect` that is on the screen."""


@functools.cache
def screen() -> Screen:
    # Each desktop has only its own side's modules.
    if ON_GNOME:
        from .mutter import mutter

        return mutter()
    from .x11 import x11

    return x11()
