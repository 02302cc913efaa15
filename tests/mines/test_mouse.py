"""Playing Mines with the mouse."""

import re
import time

from harness import LEFT, MIDDLE, RIGHT
from harness.screen import screen
from mines_boards import AFTER_OPENING, BOARD, OPENING, mines_left, readout, to_go


def opened(mines):
    app = mines(board=BOARD)
    app.click_cell(*OPENING)
    assert to_go(app) == len(AFTER_OPENING)
    return app


def test_a_win_flags_the_rest_and_the_smiley_starts_again(mines):
    app = opened(mines)
    for cell in AFTER_OPENING:
        app.click_cell(*cell)
    assert re.search(r"won in \d+\.\d\d", app.status())
    assert re.fullmatch(r"\d+:\d\d", readout(app, "Time"))
    assert (mines_left(app), app.content(0, 0)) == (0, "flagged")
    app.click("New Game")
    assert "to start" in app.status()
    assert (mines_left(app), readout(app, "Time")) == (10, "0:00")


def test_a_chord_on_a_wrong_flag_loses_and_shows_everything(mines):
    app = opened(mines)
    app.click_cell(0, 1, RIGHT)
    app.click_cell(1, 0, MIDDLE)
    assert "lost" in app.status()
    shown = [app.content(*cell) for cell in [(0, 0), (0, 1), (5, 0), (0, 4)]]
    assert shown == ["exploded mine", "wrong flag", "mine", "covered"]


def test_marks_cycle_on_the_press_and_the_counter_goes_negative(mines):
    app = mines(board=BOARD)
    app.move(app.cell(0, 0))
    app.press(RIGHT)
    assert app.cursor().endswith("flagged")
    app.release(RIGHT)
    app.click_cell(0, 0)
    assert app.cursor().endswith("flagged")
    for content in ["question mark", "covered"]:
        app.click_cell(0, 0, RIGHT)
        assert app.cursor().endswith(content)
    for x in range(5):
        app.click_cell(x, 1, RIGHT)
    assert mines_left(app) == -1


def test_every_way_of_chording_opens_the_neighbours_once(mines):
    app = opened(mines)
    app.click_cell(0, 0, RIGHT)
    orders = [(LEFT, RIGHT), (RIGHT, LEFT)]
    for presses, releases in [(first, then) for first in orders for then in orders]:
        app.move(app.cell(1, 0))
        for button in presses:
            app.press(button)
        app.release(releases[0])
        app.move(app.cell(1, 3))
        app.release(releases[1])
        assert (to_go(app), mines_left(app)) == (5, 3)
        app.key("ctrl+z")
    for button in [MIDDLE, LEFT]:
        app.click_cell(1, 0, button)
        assert to_go(app) == 5
        app.key("ctrl+z")
    assert to_go(app) == 6


def test_the_one_and_a_half_click_repeats(mines):
    app = opened(mines)
    app.move(app.cell(0, 0))
    app.press(RIGHT)
    app.click_cell(1, 0)
    assert to_go(app) == 5
    app.click_cell(1, 1)
    app.release(RIGHT)
    assert (to_go(app), mines_left(app)) == (4, 3)


def test_the_pressed_look_follows_the_pointer_and_never_sticks(mines):
    app = mines(board=BOARD)
    smiley = app.find("New Game")
    idle, calm = app.picture(app.board()), app.picture(smiley)
    app.move(app.cell(1, 3))
    app.press()
    pressed = app.picture(app.board())
    assert pressed != idle
    assert app.picture(smiley) != calm
    app.move(app.cell(2, 3))
    assert app.picture(app.board()) not in (idle, pressed)
    app.move((1900, 1070))
    app.release()
    assert app.picture(app.board()) == idle
    assert "to start" in app.status()
    app.drag(app.cell(1, 3), app.cell(0, 4))
    assert app.content(0, 4) == "1"


def test_the_flag_toggle_swaps_the_buttons(mines):
    app = mines(board=BOARD)
    app.click("Place Flags")
    app.click_cell(0, 0)
    app.click_cell(*OPENING, RIGHT)
    assert (mines_left(app), to_go(app)) == (3, len(AFTER_OPENING))


def test_the_first_click_is_safe_on_the_densest_board(mines):
    app = mines("--size", "3x3", "--mines", 8)
    app.click_cell(1, 1, size=(3, 3))
    assert "won" in app.status()


def test_one_click_clears_a_million_cells(mines):
    app = mines("--size", "1000x1000", "--mines", 1, "--seed", 1)
    app.click(app.board())
    app.wait_for_status("won")


def test_the_board_stays_in_sight_as_scrollbars_come_and_go(mines):
    app = mines("--size", "13x130", "--mines", 200)
    for step in ["ctrl+plus"] * 8 + ["easy", "custom", "ctrl+End", "easy", "ctrl+0", "custom"]:
        if step in ("easy", "custom"):
            app.action("win.level", step)
        else:
            app.key(step)
        assert len(app.picture(app.board()).getcolors(1 << 24)) > 1, step
    assert "without a current allocation" not in app.output()


def test_no_quick_click_is_lost_while_the_window_is_laid_out(mines):
    app = mines(board=["*." * 15] * 16)
    cells = [app.cell(x, y) for y in range(16) for x in range(1, 30, 2)]
    # Each click changes the status line, and the next falls into the frame that follows.
    for number, cell in enumerate(cells):
        screen().move(*cell)
        screen().button(LEFT, down=True)
        time.sleep(number % 5 * 0.004)
        screen().button(LEFT, down=False)
        time.sleep(0.012)
    app.wait_for_status("won")
