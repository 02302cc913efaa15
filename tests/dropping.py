"""Drags a file onto a game, as from a file manager."""

import select
import subprocess
import sys
import time
from pathlib import Path

from harness import ROOT, App, Node
from harness.x11 import x11


def drop(app: App, file: Path, target: Node, outcome: str) -> None:
    """Drops the file on `target`, and waits for a text with `outcome`."""

    def titled() -> list[int]:
        return [it for it in x11().windows() if x11().title(it) == "Drag source"]

    def has_begun(window: int, towards: tuple[int, int]) -> bool:
        """A window that is just opening can miss the press."""
        app.move(x11().rect(window).at())
        app.press()
        x11().ping(window)
        # GTK begins no drag in the first tenth of a second.
        time.sleep(0.15)
        app.move(towards)
        x11().ping(window)
        if select.select([output], [], [], 2)[0]:
            return True
        app.release()
        return False

    command = [sys.executable, str(ROOT / "tests/drag_source.py"), str(file)]
    source = subprocess.Popen(command, stdout=subprocess.PIPE)
    output = source.stdout
    try:
        (window,) = app.wait_until(titled, "the file to drag")
        area = app.rect(target)
        x11().resize(window, 60, 60)
        app.wait_until(lambda: x11().rect(window).x < area.x, "it to move")
        app.wait_until(lambda: has_begun(window, area.at(0.1)), "the drag to begin")
        for tenths in range(2, 9):
            app.move(area.at(tenths / 10))
            x11().ping(window)
        app.release()
        app.wait_for_text(outcome)
    finally:
        source.kill()
        source.communicate()
