"""The analysis board, by mouse and by keyboard."""

import re

import pytest
from backgammon_table import BAR, OFF, START, Table, enter, xgid
from harness import RIGHT
from PIL import Image


def edit(game):
    """Opens the editor, and returns its board."""
    game.app.key("ctrl+e")
    game.app.focus("Analysis Board")
    return Table(game.app)


def finish(game):
    game.app.wait_gone("Analysis Board", "frame")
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

    app.click("Play")
    assert finish(game) == xgid({BAR: 1, 24: 1, 20: 1, 13: 4, 8: 3, 6: 4}, dice="22", cube=(2, 1))
    assert game.dice() == ["2, used", "2", "2", "2"]
    app.find("This game does not count.")


def test_by_keyboard_and_on_to_a_win(table):
    game = table(match_length=0)
    app, editor = game.app, edit(game)

    app.key("i", "f")
    app.find("This Position Cannot Be Played")
    app.key("Escape")
    app.focus("Analysis Board")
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
    app.focus("Analysis Board")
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
    app.focus("Analysis Board")
    app.key("ctrl+q")
    app.find("Discard the Edited Position?")


@pytest.mark.usefixtures("non_latin_layout")
def test_its_letters_work_on_a_non_latin_layout(table):
    key_c = "54"
    game = table("--position", xgid())
    game.app.action("win.edit")
    game.app.focus("Analysis Board")
    game.app.key(key_c)
    game.app.wait_for_text("Cube: 2")


def test_the_findings_follow_the_position_and_go_further(table, tmp_path):
    game = table("--position", xgid(dice="31"))
    app = game.app
    edit(game)
    app.find(re.compile(r"^8/5 6/5, Equity \+0\.\d+, 2-ply$"))
    app.find(re.compile(r"^24/23 13/10, Equity .*, Difference .0\.\d+, \d-ply$"))
    app.activate("Go Deeper")
    app.find(re.compile(r"^8/5 6/5, .* 3-ply$"))
    app.key("l")
    app.activate("Stop")
    app.find(re.compile(r"^8/5 6/5, .* games, ±\d\.\d+$"))

    # White is off at once with 25 rolls of 36, and loses otherwise.
    app.set_clipboard(xgid({3: 1, 2: 1}, {1: 1}))
    app.key("ctrl+v")
    app.find("Wins, White: 69.4%, Black: 30.6%")
    app.find("Double, take", "label")
    app.find(re.compile(r"^Double, take, Equity \+0\.778"))
    app.find("Position", "page tab").call("Action.DoAction", "(i)", 0)
    app.find("Points to Win", "spin button").set_value(5)
    app.find("White’s Score", "spin button").set_value(4)
    app.wait_for_text("Score: 4–0")
    app.activate("Crawford Game", "check box")
    app.wait_for_text("Match to 5 points · Score: 4–0 · Crawford game")
    app.menu("Copy as XGID")
    wanted = xgid({3: 1, 2: 1}, {1: 1}, score=(4, 0), length=5, crawford=True)
    assert app.clipboard().rsplit(":", 1)[0] == wanted.rsplit(":", 1)[0]
    app.menu("Save Picture…")
    app.choose_file(tmp_path / "board.png")
    app.wait_for_text("Saved “board.png”")
    assert len(Image.open(tmp_path / "board.png").getcolors(1 << 20)) > 100


def test_the_analysis_of_a_game_that_counts_is_help(table):
    game = table()
    app = game.app
    app.key("space")
    game.wait_for_player()
    edit(game)
    app.find("Show Analysis")
    assert not app.find_all("Go Deeper") and not app.find_all("This game does not count.")
    # Another position is no help with this game.
    app.set_clipboard(xgid({6: 15}, {6: 15}, dice="21"))
    app.key("ctrl+v")
    app.find("Roll Out")
    assert not app.find_all("Show Analysis") and not app.find_all("This game does not count.")
    app.key("ctrl+z")
    app.find("Show Analysis")
    assert not app.find_all("Go Deeper"), "the other position's findings are still shown"
    app.activate("Show Analysis")
    app.find("Go Deeper")
    app.find("This game does not count.")


def test_after_a_game_it_opens_where_that_began(table):
    game = table("--position", xgid({2: 1, 1: 1}, {6: 5}, dice="21"))
    game.type("2/off 1/off")
    game.app.key("Return")
    game.app.wait_for_status("won")
    assert edit(game).checkers() == {2: 1, 1: 1, OFF: 13}


def test_before_a_move_is_confirmed_it_opens_on_that_choice(table):
    game = table("--position", xgid(dice="31"))
    game.type("8/5 6/5")
    assert edit(game).checkers() == START
