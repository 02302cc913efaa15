"""The boards are drawn on the screen's own pixels, at any scale and after any change of it."""

import pytest
from backgammon_table import QUICK, xgid
from harness import Rect
from mines_boards import BOARD
from PIL import ImageChops

# One logical pixel, and so no whole number of device pixels.
NUDGE = "backgammon-board { transform: translate(1px, 1px); }"
# Makes the board the only thing on the screen that is not blue or black.
ALONE = """
window, window.csd { background: #00f; box-shadow: none; outline: none; }
.strip, .panel, .footer, .controls, headerbar { opacity: 0; }
"""
GAMES = {
    "Mines": lambda home: home.mines(board=BOARD),
    "Backgammon": lambda home: home.backgammon("--position", xgid(), settings=QUICK),
}


def start(home, game, style=""):
    """In a window that keeps its size, so that only the scale tells the board to draw again."""
    size = {"window-maximized": False, "window-width": 800, "window-height": 520}
    home.set_settings(f"{game}/shell", size)
    home.set_style(ALONE + style)
    return GAMES[game](home)


def board_pixels(app, seat):
    pictures = [None]

    def still():
        app.sync()
        pictures.append(seat.picture(Rect(0, 0, 10_000, 10_000)))
        return pictures[-1] == pictures[-2]

    app.wait_until(still, "the screen to stand still")
    return pictures[-1].crop(pictures[-1].getchannel("R").point(lambda red: red > 90).getbbox())


def are_alike(first, second):
    if first.size != second.size or min(first.size) < 300:
        return False
    return max(high for _, high in ImageChops.difference(first, second).getextrema()) <= 2


@pytest.mark.parametrize("game", GAMES)
def test_a_board_is_as_sharp_after_a_change_of_scale_as_after_a_start(home, seat, game):
    seat.set_scale(1.5)
    app = start(home, game)
    fresh = board_pixels(app, seat)
    app.kill()
    seat.set_scale(1.25)
    app = start(home, game)
    assert not are_alike(fresh, board_pixels(app, seat))
    seat.set_scale(1.5)
    app.wait_until(lambda: are_alike(fresh, board_pixels(app, seat)), "the same pixels")


@pytest.mark.parametrize("scale", [1.25, 1.75])
def test_backgammon_is_as_sharp_wherever_it_begins(home, seat, scale):
    seat.set_scale(scale)
    app = start(home, "Backgammon")
    first = board_pixels(app, seat)
    app.kill()
    app = start(home, "Backgammon", NUDGE)
    app.wait_until(lambda: are_alike(first, board_pixels(app, seat)), "the same pixels")
