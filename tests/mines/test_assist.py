"""Hints, the odds and the verdict on a loss."""

from harness.orca import Orca
from harness.screen import RIGHT

# From the top left, the second row reads 1-2-1 and only (1, 2) is certainly safe.
WALL = ["...", "...", "*.*", ".*."]
# The last row is a coin toss.
TOSS = ["..", "..", "*."]


def opened(mines, board, x=0, y=0):
    app = mines(board=board)
    app.click_cell(x, y)
    return app


def step(app, text):
    app.key("h")
    return app.wait_for_text(text)


def test_a_hint_gives_the_clues_then_the_reason_then_the_cell(mines):
    app = opened(mines, WALL)
    step(app, "There is a safe move.")
    assert app.content(1, 2) == "covered"
    step(app, "Look at the")
    assert app.content(1, 2) == "covered"
    assert app.content(0, 1) == "1, part of the hint"
    step(app, "hold at most that many")
    step(app, "a mine in each of its other cells")
    step(app, "already has all its mines")
    step(app, "So row 3, column 2 is safe.")
    assert app.cursor() == "Row 3, column 2: covered, certainly safe"


def test_a_hint_does_not_trust_a_flag(mines):
    app = opened(mines, TOSS)
    app.click_cell(0, 2, RIGHT)
    step(app, "No cell is certainly safe.")
    app.click("Show Me")
    app.wait_for_text("Chance of a mine: 50%")


def test_a_move_retires_a_hint_and_leaves_the_board_in_place(mines):
    app = opened(mines, WALL)
    step(app, "There is a safe move.")
    step(app, "Look at the")
    place = app.rect(app.board())
    app.click_cell(1, 2)
    app.wait_for_text("Ask for another hint")
    assert app.content(1, 1) == "2"
    assert app.rect(app.board()) == place
    app.click("Close Hint")
    app.wait_gone("Advice")


def test_the_odds_follow_the_game_and_end_with_it(mines):
    app = opened(mines, WALL)
    app.key("o")
    app.wait_until(lambda: app.content(1, 2) == "covered, certainly safe")
    assert app.content(0, 2) == "covered, certainly a mine"
    assert app.content(0, 3) == "covered, 33% chance of a mine"
    app.key("o")
    assert app.content(0, 3) == "covered"
    app.key("o", "ctrl+n")
    assert app.action_state("win.odds") is False


def test_a_hint_or_the_odds_unrank_a_game(mines):
    app = mines("--level", "expert")
    for key in ("h", "o"):
        app.key("ctrl+n")
        app.click_cell(9, 9, size=(30, 16))
        assert "ranked" not in app.status()
        app.key(key)
        app.wait_for_status("ranked")


def test_a_pause_hides_the_hint(mines):
    app = opened(mines, WALL)
    step(app, "There is a safe move.")
    app.action("win.pause")
    app.wait_gone("Advice")
    assert not app.action_enabled("win.hint")


def test_each_kind_of_loss_is_named(mines):
    app = opened(mines, WALL)
    place = app.rect(app.board())
    app.click_cell(0, 2)
    app.wait_for_text("A mistake")
    assert app.rect(app.board()) == place
    app.action("win.undo")
    app.wait_gone("Advice")
    app.click_cell(1, 3)
    app.wait_for_text("A needless guess")
    app.click("Show Me")
    app.wait_for_text("Row 3, column 2 was safe.")
    assert app.cursor() == "Row 3, column 2: covered, certainly safe"
    app.click("Why?")
    app.wait_for_text("Look at the")


def test_a_forced_guess_has_nothing_to_show(mines):
    app = opened(mines, TOSS)
    app.click_cell(0, 2)
    app.wait_for_text("A forced guess")
    assert not app.find_all("Show Me")


def test_orca_reads_the_verdict_and_the_steps(home):
    with Orca(home) as orca:
        app = home.mines(board=WALL)
        orca.wait_to_hear("Row 1, column 1: covered")
        app.key("Return")
        orca.wait_to_hear("cells opened")
        app.key("h")
        orca.wait_to_hear("There is a safe move")
        app.click_cell(0, 2)
        orca.wait_to_hear("A mistake")
        app.key("h")
        orca.wait_to_hear("Row 3, column 2 was safe")
