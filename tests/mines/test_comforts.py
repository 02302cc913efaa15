"""What keeps a game from being lost by accident, its result, and the optional comforts."""

import re

import pytest
from gi.repository import GLib
from harness import RIGHT
from mines_boards import AFTER_OPENING, BOARD, OPENING, mines_left, to_go


def opened(mines, **settings):
    app = mines(board=BOARD, settings={key.replace("_", "-"): on for key, on in settings.items()})
    app.click_cell(*OPENING)
    return app


def test_shift_and_ctrl_never_play_blind_and_change_a_click(mines):
    app = opened(mines)
    app.key("Shift_L", "Control_L")
    assert to_go(app) == 6
    with app.holding("ctrl"):
        app.click_cell(0, 0)
    with app.holding("shift"):
        app.click_cell(1, 3)
        app.click_cell(1, 0)
    assert (mines_left(app), to_go(app)) == (3, 5)
    app.key("Down", "Down", "Shift_L")
    assert to_go(app) == 4


@pytest.mark.parametrize(("asked", "content"), [(False, "covered"), (True, "1")])
def test_a_screen_reader_keeps_shift_and_ctrl(mines, home, asked, content):
    on = GLib.Variant("b", True)
    reads = home.bus.offer(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status", "ScreenReaderEnabled", on
    )
    app = mines(board=BOARD, settings={"lone-modifiers-with-reader": asked})
    app.wait_until(lambda: app.cursor() and reads, "the game to ask")
    app.go_to(1, 0)
    app.key("Shift_L")
    assert app.content(1, 0) == content


def test_keys_play_at_the_pointer_and_a_number_with_its_flags_is_dimmed(mines):
    app = opened(mines, keys_at_pointer=True, dim_numbers=True, live_pace=True, sounds=True)

    def darkest_of_the_one():
        picture = app.picture(app.board()).convert("L")
        side = picture.width // len(BOARD[0])
        return picture.crop((side * 17 // 4, side // 4, side * 19 // 4, side)).getextrema()[0]

    before = darkest_of_the_one()
    app.move(app.cell(5, 0))
    app.key("space")
    assert darkest_of_the_one() > before + 40
    app.move(app.rect(app.find("Status")).at())
    app.key("Return")
    assert to_go(app) == 6
    app.wait_for_text("Estimated time")
    assert app.content(5, 0) == "flagged"


def test_the_clock_stops_behind_any_dialog(mines):
    app = opened(mines)
    for action, title in [
        ("statistics", "Statistics"),
        ("shortcuts", "Keyboard Shortcuts"),
        ("preferences", "Preferences"),
    ]:
        if app.action_state("win.pause"):
            app.action("win.pause")
        app.action(f"win.{action}")
        app.focus(title)
        app.close_window(title)
        assert app.action_state("win.pause")


@pytest.mark.parametrize("size", [(720, 705), (360, 640), (720, 360)])
def test_no_result_hint_or_toast_moves_the_board(mines, size):
    app = mines(board=BOARD, settings={"result-figures": size[0] == 360})
    app.resize(*size)
    app.picture()
    place = app.rect(app.board())

    def stays(text):
        app.wait_for_text(text)
        app.action("win.copy-code")
        app.toast("Board code copied")
        app.picture()
        assert app.rect(app.board()) == place

    app.click_cell(*OPENING)
    app.key("h")
    stays("1 of")
    app.click_cell(0, 0)
    stays("You hit a mine")
    app.key("ctrl+z")
    for cell in AFTER_OPENING:
        app.click_cell(*cell)
    stays("You won")
    app.wait_until(lambda: "sensitive" in app.find("Show Figures").states, "the figures")
    assert bool(app.find_all(re.compile(r"3BV:\s7"))) == (size[0] == 360)
    app.activate("Play Again", "push button")
    app.wait_for_status("to start")


def test_a_wide_board_stands_upright_on_a_phone(mines):
    app = mines(board=["*" + "." * 29] + ["." * 30] * 15)
    app.resize(360, 640)
    app.wait_until(lambda: app.rect(app.board()).height > 360, "the board to turn")
    app.wait_until(lambda: app.cursor() == "Row 1, column 16: covered", "the cursor's new name")
    app.key("Left")
    assert app.cursor() == "Row 1, column 15: covered"
    app.click_cell(15, 0, RIGHT, size=(16, 30))
    app.resize(900, 640)
    app.wait_until(lambda: app.cursor() == "Row 2, column 1: covered", "the board to turn back")
    assert app.content(0, 0) == "flagged"


def test_the_chooser_has_nine_by_nine_the_difficulty_and_the_custom_board(mines):
    app = mines()
    app.click("Choose Level")
    assert app.menu_items("Beginner")[0].description == "9 \N{MULTIPLICATION SIGN} 9, 10 mines"
    app.choose_item("No Guessing")
    for grade in ("Evil", "Hard"):
        app.activate(grade)
        app.find(f"No Guessing ({grade})")
    app.activate("Set Up Custom Game")
    for name, value in [("Columns", 5), ("Rows", 4), ("Mines", 3)]:
        app.find(name, "spin button").set_value(value)
    app.activate("Play Custom Game")
    app.wait_until(lambda: mines_left(app) == 3, "the custom game")
    app.key("ctrl+End")
    assert app.cursor() == "Row 4, column 5: covered"
