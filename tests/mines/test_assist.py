"""Hints, the odds and the verdict on a loss."""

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


def test_a_simple_hint_takes_two_steps_and_can_go_back(mines):
    app = opened(mines, [".*..*."])
    app.click_cell(2, 0)
    step(app, "Now look at")
    app.wait_for_text("1 of 2")
    assert app.content(2, 0) == "1, B in the hint"
    assert app.content(3, 0) == "covered"
    step(app, "So the ticked cell is safe.")
    assert app.cursor() == "Row 1, column 4: covered, certainly safe"
    app.click("Back")
    app.wait_for_text("1 of 2")
    app.click("Next")
    app.wait_for_text("2 of 2")
    app.key("shift+h")
    app.wait_for_text("1 of 2")


def test_a_pattern_is_drawn_with_what_its_numbers_still_need(mines):
    app = opened(mines, [".....", "*...*", ".*.*.", "..*.."], 2, 0)
    app.click_cell(0, 0)
    app.click_cell(4, 0)
    step(app, "so those are mines")
    step(app, "they read 1-2-1")
    assert app.content(1, 1).endswith("in the hint, needs 1 more mine")
    assert app.content(0, 1) == "covered, certainly a mine"


def test_small_cells_grow_while_a_hint_is_open(mines):
    def cell_side():
        app.picture()
        return app.focused(app.board()).extents.width

    app = mines("--level", "expert", "--seed", 1)
    app.resize(360, 640)
    app.key("Return")
    app.wait_for_status("to go")
    fitted = cell_side()
    app.key("h")
    app.wait_for_text("1 of")
    assert fitted < 17 <= cell_side()
    app.click("Close Hint")
    assert cell_side() == fitted


def test_a_hint_does_not_trust_a_flag(mines):
    app = opened(mines, TOSS)
    app.click_cell(0, 2, RIGHT)
    step(app, "No cell is certainly safe.")
    app.click("Show Me")
    app.wait_for_text("Its chance of a mine is 50%")


def test_a_move_retires_a_hint_and_leaves_the_board_in_place(mines):
    app = opened(mines, WALL)
    step(app, "1 of")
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
    step(app, "1 of")
    app.action("win.pause")
    app.wait_gone("Advice")
    assert not app.action_enabled("win.hint")


def test_each_kind_of_loss_is_named(mines):
    app = opened(mines, WALL)
    place = app.rect(app.board())
    app.click_cell(0, 2)
    app.wait_for_text("A mistake")
    app.click("Show Me")
    app.wait_for_text("it can only be a mine")
    assert app.content(0, 2) == "covered, A in the hint"
    for text in ("Look at", "hold at most 1", "its only other cell is a mine"):
        step(app, text)
    assert app.cursor() == "Row 3, column 1: covered, A in the hint, certainly a mine"
    app.click("Close Hint")
    app.wait_for_text("A mistake")
    assert app.content(0, 2) == "exploded mine"
    assert app.rect(app.board()) == place
    app.action("win.undo")
    app.wait_gone("Advice")
    app.click_cell(1, 3)
    app.wait_for_text("A needless guess")
    app.click("Show Me")
    app.wait_for_text("the ticked cell was safe.")
    assert app.cursor() == "Row 3, column 2: covered, certainly safe"


def test_a_poor_guess_is_shown_the_better_cell(mines):
    app = opened(mines, [".*..", "*...", "....", "...*"])
    app.click_cell(1, 0)
    app.wait_for_text("A poor guess: its chance of a mine was 67%, and another cell’s only 8%.")
    app.click("Show Me")
    app.wait_for_text("No cell was safe, but")
    assert app.cursor().endswith("covered, B in the hint, 8% chance of a mine")


def test_a_review_traces_a_wrong_flag_and_statistics_counts_it(mines):
    app = opened(mines, WALL)
    app.click_cell(1, 2, RIGHT)
    app.click_cell(0, 1)
    app.wait_for_text("A wrong flag made a number look complete.")
    app.activate("Review", "push button")
    app.focus("Replay")
    app.wait_for_text("Nothing was left to chance.")
    app.click(app.wait_for_text("It was put on a cell that was certainly safe."))
    app.wait_for_text("when the flag was placed")
    app.wait_for_text("Move 1 of 3")
    app.key("comma")
    app.wait_until(lambda: not app.find("Replay", "frame").find_all("Advice"), "the steps to go")
    app.close_window("Replay")

    app.action("win.statistics")
    app.focus("Statistics")
    app.activate("Coach", "page tab")
    app.wait_for_text("Wrong Flags")
    app.wait_for_text("Missing it lost 1 game.")


def test_a_forced_guess_has_nothing_to_show(mines):
    app = opened(mines, TOSS)
    app.click_cell(0, 2)
    app.wait_for_text("A forced guess")
    assert not app.find_all("Show Me")


def test_a_smaller_board_follows_a_hint_and_odds_in_the_far_corner(mines):
    app = mines("--level", "expert", "--seed", 1)
    for command in ("win.hint", "win.odds"):
        app.action("win.level", "expert")
        app.key("End", "Page_Down", "Return")
        assert app.cursor().startswith("Row 16, column 30")
        app.action(command)
        app.picture()
        app.action("win.level", "easy")
        app.wait_until(lambda: app.cursor() == "Row 1, column 1: covered", "the smaller board")
