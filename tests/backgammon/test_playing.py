"""Rolling, moving, backing up, the cube, and how games end."""

import re

from backgammon_table import BAR, OFF, START, enter, xgid


def paste(game, position):
    game.app.set_clipboard(position)
    game.app.key("ctrl+v")
    game.app.wait_until(lambda: game.moves() == ["No moves yet"], "the position")


def test_moving_by_mouse_and_backing_up(table):
    black = {24: 2, 13: 4, 8: 3, 6: 5, 7: 1}
    game = table("--position", xgid(black=black, dice="65"))
    app, before = game.app, (game.checkers(), game.checkers("black"))

    game.click(24)
    assert (game.marked("selected"), game.marked("legal target")) == ([24], [13, 18])
    game.click(19)
    assert app.status() == "Point 19 is blocked."
    game.click(24)
    assert game.marked("selected") == []

    game.drag(13, 20)
    assert app.status() == "Checkers cannot move backwards."
    game.drag(24, 13)
    assert (game.checkers()[13], game.checkers("black")[BAR]) == (6, 1)
    app.key("ctrl+z")
    assert game.dice() == ["6, used", "5"]
    game.click(13, "Die: 5")
    assert game.checkers()[8] == 4

    app.key("ctrl+shift+z")
    assert (game.checkers(), game.checkers("black"), game.dice()) == (*before, ["6", "5"])
    app.key("space", "Return")
    assert (game.dice(), "can still be played" in app.status()) == (["6", "5"], True)


def test_typing_and_arrow_keys(table):
    game = table("--position", xgid(dice="53"), numbering="up", quadrant="top-right")
    app = game.app
    game.type("12,6")
    assert app.status() == "There is no 6 left to play."
    app.key("Escape")
    game.type("12,5")
    assert game.checkers()[17] == 4
    app.key("b")
    game.type("8/3 6/3")
    assert game.checkers()[22] == 2
    app.key("b", "b", "Home")
    assert app.focused(game.board).name == "Point 12: 5 white checkers"
    app.key("space", "Down", "Return")
    assert game.checkers()[17] == 4
    app.key("Up", "Home", "space", "Down", "Down", "Right", "Right")
    assert app.focused(game.board).name == "Point 15: empty, legal target"
    app.key("space", "Return")
    game.wait_for_player()
    assert game.moves()[0] == "5-3: 13/10 13/8"


def test_auto_move_and_unconfirmed_turns(table):
    game = table(
        "--position", xgid({2: 1, 1: 1}, {6: 14}, dice="65"), auto_move=2, confirm_turn=False
    )
    game.click(2)
    assert game.checkers()[OFF] == 14
    game.click(1)
    game.app.wait_for_status("You won 1 point.")


def test_a_result_says_why_it_scored_that(table):
    game = table("--position", xgid({1: 1}, {6: 15}, dice="21", cube=(1, 1)))
    app = game.app
    game.type("1/off")
    assert "won" not in app.status()
    app.key("Return")
    assert app.status() == "You won 4 points. A gammon pays twice the cube, which is at 2."
    paste(game, xgid({1: 1}, {6: 14, 22: 1}, dice="21", cube=(1, -1)))
    game.click(1, OFF, "Die")
    assert app.status().startswith("You won 6 points. A backgammon pays three times")


def test_a_double_needs_a_deliberate_answer(table):
    game = table("--position", xgid())
    app = game.app
    app.action("win.opponent", "person")
    game.click("Cube")
    app.key("space", "Return")
    game.click(8)
    assert app.status() == "Black: You are doubled to 2. Take or pass?"
    app.key("t", "d")
    assert game.spot("Cube").name == "Cube: 2, Black’s"
    assert app.status() == "The other player owns the cube."

    app.action("win.opponent", "computer")
    paste(game, xgid({3: 2}, {6: 14}))
    app.key("d")
    app.wait_for_status("You won 1 point. The double was passed.")


def test_forfeit_asks_and_the_cube_returns_after_the_crawford_game(table):
    game = table("--position", xgid(score=(6, 0), length=7, crawford=True))
    app = game.app
    app.key("d")
    assert app.status() == "Nobody may double in the Crawford game."
    app.key("f")
    app.wait_for_text("a loss of 1 point.")
    app.key("Return")
    app.wait_gone("Forfeit This Game?")
    assert game.score() == [6, 0]

    app.key("f")
    app.activate("Forfeit", "push button")
    app.wait_for_status("You lost 1 point.")
    assert (game.score(), game.checkers()) == ([6, 1], START)
    assert game.spot("Cube").name == "Cube: 1, centred"


def test_typed_dice_and_automatic_doubles(table):
    game = table(dice="typed", automatic_doubles=True)
    app = game.app
    app.key("space")
    enter(app, "47")
    assert "from 1 to 6" in app.status()
    enter(app, "44")
    assert game.spot("Cube").name == "Cube: 2, centred"
    app.key("space")
    enter(app, "31")
    left, right = (app.rect(game.spot(f"Die: {value}")).x for value in (3, 1))
    assert left < right
    game.type("8/5 6/5")
    app.key("Return")
    app.wait_for_status("Type the dice for Computer")
    app.key("Escape")
    assert "Type the dice for Computer" in app.status()
    app.key("space")
    enter(app, "65")
    app.wait_for_status("Your turn")
    assert game.moves()[-1].startswith("6-5: ")


def test_a_resignation_is_an_offer(table):
    game = table("--position", xgid({13: 15}, {1: 2}))
    app = game.app
    app.action("win.resign")
    app.activate(re.compile("^Plain game: 1 point"), "push button")
    app.wait_until(lambda: game.moves() == ["Offers to resign", "Plays on"], "the refusal")

    paste(game, xgid({1: 3}, {6: 14}, dice="21"))
    game.type("1/off(2)")
    app.key("Return")
    app.wait_for_status("offers to resign")
    app.action("win.resign")
    app.wait_for_text("The resignation must be answered first.")
    assert not app.find_all("Resign This Game?")
    app.key("p")
    app.wait_for_status("Your turn")


def test_hint_and_tutor(table):
    game = table("--position", xgid(dice="31"), tutor=True)
    app = game.app
    game.type("6/2")
    app.key("Return")
    app.wait_for_text("The best play makes point 5.")
    assert len(app.titles()) == 1
    app.activate("Think Again")
    app.wait_until(lambda: game.checkers() == START, "the move to be taken back")

    plain = app.picture(game.board)
    app.key("ctrl+i")
    app.wait_for_status("The best play is 8/5 6/5")
    assert re.search(r"chance to win is 5\d\.\d%", app.status())
    assert app.picture(game.board) != plain
    rows = app.tree(app.find("Best Plays by Equity", "list")).children
    app.click(rows[1])
    app.wait_for_status("gives up")
    app.click(rows[0])
    app.key("ctrl+Return", "Return")
    app.wait_until(lambda: game.moves()[0] == "3-1: 8/5 6/5", "the play")
    game.wait_for_player()
    app.key("ctrl+u")
    assert (game.checkers(), game.dice(), game.moves()) == (START, ["3", "1"], ["No moves yet"])


def test_a_hint_goes_when_its_turn_is_taken_back(table):
    game = table("--position", xgid(dice="31"), "--seed", 1)
    app = game.app
    game.type("8/5 6/5")
    app.key("Return")
    app.wait_for_status("Roll")
    app.key("space", "ctrl+i")
    app.wait_until(lambda: app.action_enabled("win.play-hint"), "a hint")
    app.key("ctrl+u")
    app.wait_for_status("taken back")
    assert not app.action_enabled("win.play-hint")
