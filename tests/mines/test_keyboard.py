"""Playing Mines with the keyboard, pausing, and the Pocket game."""

import pytest
from harness import SCROLL_UP
from mines_boards import AFTER_OPENING, BOARD, OPENING, mines_left, seconds, to_go


def test_a_game_is_won_with_every_play_key(mines):
    app = mines(board=BOARD)
    assert app.cursor() == "Row 1, column 1: covered"
    app.key("space")
    assert app.cursor() == "Row 1, column 1: flagged"
    app.go_to(*OPENING)
    app.key("Return")
    for cell, key, left in [((1, 0), "c", 5), ((1, 1), "Control_L", 4), ((0, 3), "Shift_R", 3)]:
        app.go_to(*cell)
        app.key(key)
        assert to_go(app) == left
    for cell in AFTER_OPENING[3:]:
        app.go_to(*cell)
        app.key("Return")
    assert "won" in app.status()


def test_a_loss_can_be_undone(mines):
    app = mines(board=BOARD)
    app.key("Right", "Return", "Left", "Return")
    assert "lost" in app.status()
    assert app.cursor().endswith("exploded mine")
    app.key("ctrl+z")
    assert (to_go(app), app.cursor()) == (25, "Row 1, column 1: covered")


def test_the_cursor_jumps_and_stops_at_the_edges(mines):
    app = mines(board=BOARD)
    steps = [("Left Up", 1, 1), ("End Right", 1, 6), ("Page_Down Down", 5, 6), ("Home", 5, 1)]
    for keys, row, column in [*steps, ("Page_Up", 1, 1), ("ctrl+End", 5, 6), ("ctrl+Home", 1, 1)]:
        app.key(*keys.split())
        assert app.cursor() == f"Row {row}, column {column}: covered"


def test_a_modifier_that_is_part_of_something_else_plays_nothing(mines, home):
    app = mines(board=BOARD)
    app.key("space", "Right", "Return")
    with app.holding("ctrl"):
        app.click(app.cell(3, 3), SCROLL_UP)
    app.wait_until(lambda: home.setting("Mines", "fit-window") is False)
    app.key("ctrl+0", "Down", "shift+F1", "Escape")
    assert to_go(app) == 25
    app.key("ctrl+n")
    assert "to start" in app.status()


@pytest.mark.parametrize("key", ["Return", "space", "c"])
def test_in_a_mouse_game_the_first_key_only_shows_the_cursor(mines, key):
    app = mines(board=["*.*...", ".*....", "......", "......", "......", "*....."])
    app.click_cell(5, 3)
    app.key(key)
    assert app.cursor() == "Row 1, column 1: covered"
    assert "lost" not in app.status()
    app.key("Return")
    app.wait_for_status("lost")


def test_pause_hides_the_board_and_stops_the_clock(mines):
    app = mines(board=BOARD)
    app.key("Right", "Return")
    for pause, resume in [("ctrl+p", "p"), ("Pause", "Return")]:
        app.key(pause)
        app.wait_gone("Minefield")
        assert app.focused().name == "Resume"
        app.key(resume)
        assert app.cursor() == "Row 1, column 2: 1"
    app.wait_until(lambda: seconds(app) >= 1)
    app.minimise()
    app.wait_for_status("paused")


def test_the_first_check_starts_the_pocket_clock(mines):
    app = mines("--level", "pocket", "--seed", 3)
    assert (mines_left(app), seconds(app)) == (14, 0)
    app.click("CHECK")
    app.wait_until(lambda: seconds(app) >= 1)
    for name in ["Move Right", "Move Down", "Move Down", "Move Up", "Move Right", "Move Left"]:
        app.click(name)
    assert app.cursor().startswith("Row 2, column 2")


def test_a_pocket_defeat_shows_every_cell_and_only_flag_deals_again(mines):
    app = mines(board=["*" * 14] + ["." * 14] * 4)
    app.key("space", "space")
    assert app.cursor().endswith("covered")
    app.key("Return")
    assert "Defeat" in app.status()
    assert [app.content(1, 1), app.content(1, 4)] == ["3", "empty"]
    app.key("Return")
    assert "Defeat" in app.status()
    app.click("FLAG")
    assert "Press CHECK" in app.status()


def test_a_hostile_gtk_theme_leaves_the_cells_alone(mines, home):
    app = mines(board=BOARD)
    app.key("Right", "Return")

    def middle_of_the_number():
        picture = app.picture(app.board())
        side = picture.width // len(BOARD[0])
        return picture.crop((side * 5 // 4, side // 4, side * 7 // 4, side * 3 // 4))

    before = middle_of_the_number()
    home.set_style("* { color: red; } window, minefield { background: red; }")
    app.restart()
    app.key("p")
    assert middle_of_the_number() == before
    assert app.picture().getpixel((20, 90))[:3] == (255, 0, 0)
