"""Drives the real programs as a player does: by mouse, keyboard and screen reader."""

from .accessibility import Node
from .app import App
from .home import LANGUAGES, MODERN, ROOT, Home, program, run
from .mines import Mines
from .screen import LEFT, MIDDLE, RIGHT, SCROLL_DOWN, SCROLL_UP, Rect
from .waiting import wait_until

__all__ = [
    "LANGUAGES",
    "LEFT",
    "MIDDLE",
    "MODERN",
    "RIGHT",
    "ROOT",
    "SCROLL_DOWN",
    "SCROLL_UP",
    "App",
    "Home",
    "Mines",
    "Node",
    "Rect",
    "program",
    "run",
    "wait_until",
]
