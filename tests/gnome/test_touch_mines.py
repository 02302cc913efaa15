"""Playing Mines with fingers."""

import time

import pytest
from mines_boards import AFTER_OPENING, BOARD, OPENING, mines_left, to_go

LONG = 1.0
"""Longer than any long press takes."""


@pytest.mark.parametrize("scale", [1.0, 1.75])
def test_a_game_is_won_and_another_lost(mines, seat, scale):
    seat.set_scale(scale)
    app = mines(board=BOARD)
    app.picture()
    seat.tap(app.cell(*OPENING))
    app.wait_for_status("6 safe cells")
    seat.tap(app.cell(0, 0), LONG)
    app.wait_until(lambda: mines_left(app) == 3, "a flag")
    seat.tap(app.cell(1, 0))
    app.wait_for_status("5 safe cells")
    for cell in AFTER_OPENING[1:]:
        seat.tap(app.cell(*cell))
    app.wait_for_status("won")

    app.action("win.restart")
    seat.tap(app.rect(app.find("Place Flags")).at())
    app.wait_until(lambda: "pressed" in app.find("Place Flags").states, "the toggle")
    seat.tap(app.cell(5, 0))
    app.wait_until(lambda: mines_left(app) == 3, "a flag")
    seat.tap(app.cell(0, 0), LONG)
    app.wait_for_status("6 safe cells")
    seat.tap(app.cell(0, 0), LONG)
    app.wait_for_status("lost")


def test_a_long_press_shows_before_it_plays(mines, seat):
    app = mines(board=BOARD)
    seat.touch(app.cell(2, 2))
    time.sleep(LONG)
    red, green, _ = max(app.picture(app.board()).getdata(), key=lambda rgb: rgb[0] - rgb[1])
    assert red > 2 * green, "a ring in the flag's colour"
    assert mines_left(app) == 4
    seat.lift()
    app.wait_until(lambda: mines_left(app) == 3, "a flag")


@pytest.mark.parametrize("delay", [0, 0.4, 1])
def test_a_pinch_zooms_and_plays_nothing(mines, seat, home, delay):
    app = mines(board=BOARD)
    first, second = app.cell(1, 1), app.cell(4, 3)
    seat.touch(first)
    time.sleep(delay)
    seat.touch(second, finger=1)
    seat.stroke(second, app.cell(3, 2), finger=1)
    seat.lift(1)
    seat.lift(0)
    app.wait_until(lambda: home.setting("Mines", "fit-window") is False, "the zoom")
    assert (mines_left(app), "to start" in app.status()) == (4, True)


def test_the_tap_that_stops_a_gliding_board_plays_nothing(mines, seat):
    settings = {"fit-window": False, "cell-size": 40}
    app = mines("--size", "30x1000", "--mines", 6000, settings=settings)
    area = app.rect(app.board())
    low, high = area.at(0.5, 0.9), area.at(0.5, 0.1)
    bar = app.find(role="scroll bar")

    def flick():
        """Whether the board outruns the finger. A busy desktop may make a slow drag of it."""
        app.picture()
        reach = bar.value + low[1] - high[1]
        seat.touch(low)
        seat.stroke(low, high)
        seat.lift()
        time.sleep(0.15)
        return bar.value > reach + 10

    def tap_during_a_late_frame():
        with app.stalled():
            time.sleep(0.4)
            seat.tap(area.at())

    for stop in (
        lambda: seat.tap(area.at()),
        tap_during_a_late_frame,
        lambda: seat.tap(area.at(), LONG),
    ):
        app.wait_until(flick, "the board to glide")
        stop()
        app.picture()
        assert (mines_left(app), "to start" in app.status()) == (6000, True)
    seat.tap(area.at())
    app.wait_for_status("to go")
    assert to_go(app) < 24_000


def test_a_lesson_is_taken_by_touch(mines, seat):
    def tap(name, role="push button"):
        seat.tap(app.rect(app.find(name, role)).at())

    app = mines()
    app.picture()
    tap("New to Mines? Take the first lesson")
    app.wait_for_text("Mines lie under")
    app.focus("Learn")
    app.key("super+Up")
    app.wait_until(lambda: app.front().extents.width > 1000, "Learn to be maximised")
    app.picture()
    tap("Continue")
    app.wait_for_text("touch and hold")
    board = app.rect(app.find("Minefield", within=app.front()))
    # The board has 7 × 5 cells, and lies in the middle of a wider area.
    x, y = board.at()
    cell = min(board.width // 7, board.height // 5, 160)
    seat.tap((x - cell, y - cell), LONG)
    app.find("3 mines left")
