"""The position editor, by mouse and by keyboard."""

import pytest
from backgammon_table import BAR, OFF, START, Table, enter, xgid
from harness import RIGHT


def edit(game):
    """Opens the editor, and returns its board."""
    game.app.key("ctrl+e")
    game.app.focus("Edit Position")
    return Table(game.app)


def finish(game):
    game.app.wait_gone("Finish")
    game.app.focus("Backgammon")
    game.app.key("ctrl+shift+c")
    return game.app.clipboard().removesuffix(":9") + ":10"


def test_by_mouse(table):
    game = table("--position", xgid())
    app, editor = game.app, edit(game)

    editor.drag(13, 20)
    editor.drag(6, OFF)
    editor.click(24, BAR)
    editor.drag(8, 12)
    app.wait_for_text("Both sides cannot stand on the same point")
    editor.click("Cube", "Cube")
    app.click(editor.spot("Cube"), RIGHT)
    app.click(editor.spot(1), RIGHT)
    app.wait_for_text("Black to roll · Cube: 4, White’s")
    app.click(editor.spot(8), RIGHT)
    editor.click("Die", "Die: 1")
    assert editor.dice() == ["2"] * 4
    app.click(editor.spot("Die"), RIGHT)
    app.wait_for_text("White to play 2-2-2-2 · Used: 2")

    app.click("Finish")
    assert finish(game) == xgid({BAR: 1, 24: 1, 20: 1, 13: 4, 8: 3, 6: 4}, dice="22", cube=(2, 1))
    assert game.dice() == ["2, used", "2", "2", "2"]
    app.find("This game does not count.")


def test_by_keyboard_and_on_to_a_win(table):
    game = table(match_length=0)
    app, editor = game.app, edit(game)

    app.key("i", "f")
    app.find("This Position Cannot Be Played")
    app.key("Escape")
    app.focus("Edit Position")
    app.key("m")
    enter(app, "16")
    app.wait_for_text("A count goes from -15 to 15")
    enter(app, "1")
    app.key("Return")
    enter(app, "15")
    app.wait_for_text("One side has 16 checkers")
    enter(app, "3,0")
    enter(app, "20,-3")
    app.key("Escape")
    assert (editor.checkers(), editor.checkers("black")) == ({1: 1, OFF: 14}, {20: 3, OFF: 12})

    app.key("c", "o", "o", "p", "p", "d")
    enter(app, "65")
    app.key("1", "r")
    app.wait_for_text("White to roll · Cube: 2, Black’s")
    app.key("r", "n", "ctrl+z", "f")
    assert finish(game) == xgid({1: 1}, {5: 3}, dice="65", cube=(1, -1))
    assert game.dice() == ["6, used", "5"]
    game.type("1/off")
    app.key("Return")
    app.wait_for_status("You won 2 points")


def test_saving_and_closing_leave_the_game_alone(table, home):
    game = table("--position", xgid())
    app = game.app
    edit(game)
    app.key("c", "s")
    app.find("Name", "text").set_text("Study")
    app.activate("Save")
    app.wait_for_text("Saved “Study")
    app.focus("Edit Position")
    app.key("i", "ctrl+w")
    app.activate("Discard")
    assert finish(game) == xgid()

    (saved,) = home.data.rglob("Study*")
    app.quit()
    game = table(saved)
    game.spot("Cube: 2")
    assert game.checkers() == START


def test_nothing_typed_or_edited_is_lost_unasked(table):
    game = table("--position", xgid())
    app = game.app
    edit(game)
    app.key("m")
    app.type("16")
    app.activate("Done")
    app.wait_for_text("A count goes from -15 to 15")
    app.key("Escape", "c", "s")
    app.activate("Cancel")
    app.wait_gone("Name", "text")
    app.focus("Edit Position")
    app.key("ctrl+q")
    app.find("Discard the Edited Position?")


@pytest.mark.usefixtures("non_latin_layout")
def test_its_letters_work_on_a_non_latin_layout(table):
    key_c = "54"
    game = table("--position", xgid())
    game.app.action("win.edit")
    game.app.focus("Edit Position")
    game.app.key(key_c)
    game.app.wait_for_text("Cube: 2")
