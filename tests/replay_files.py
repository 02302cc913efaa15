"""What the tests of replays share."""

import json
from pathlib import Path
from typing import Any

import pytest
from harness import App, run

END_OF_ANY_GAME = 1e8


def toollib_figures(path: Path) -> dict[str, int]:
    """An EVF file's figures by ms_toollib, named as `parlour-cli mines inspect` names them."""
    video = pytest.importorskip("ms_toollib").EvfVideo(str(path))
    video.parse()
    video.analyse()
    video.current_time = END_OF_ANY_GAME
    return {
        "width": video.column,
        "height": video.row,
        "mines": video.mine_num,
        "bbbv": video.bbbv,
        "time_ms": video.rtime_ms,
        "won": video.is_completed,
        "left": video.left,
        "right": video.right,
        "chords": video.double,
    }


def inspect(path: Path) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(
        run("parlour-cli", "mines", "inspect", path, "--json", check=True).stdout
    )
    return result


def figures(app: App, title: str) -> dict[str, str]:
    """The figures that the window with this title shows, by their captions."""
    windows = (node for node in app.tree().walk() if node.role in ("frame", "dialog"))
    window = next((node for node in windows if node.name.startswith(title)), None)
    if not window:
        return {}
    row = app.find("Figures", within=window)
    names = (child.name.partition(": ") for child in app.tree(row).children)
    return {caption: value for caption, _, value in names}


def result_figures(app: App) -> dict[str, str]:
    """The figures of the game that has just ended, from behind their button."""
    app.wait_until(lambda: "sensitive" in app.find("Show Figures").states)
    app.picture()
    app.click("Show Figures")
    found = figures(app, "Mines")
    app.key("Escape")
    app.wait_gone("Figures")
    return found
