"""The first start, the course, one-click play, and clicks made from habit."""

from backgammon_pupil import Pupil
from backgammon_table import INSTANT, START, Table, enter, xgid
from harness.screen import RIGHT


def test_whoever_follows_the_course_wins_a_game_by_mouse(backgammon):
    game = Table(backgammon("--seed", 1, settings=INSTANT))
    pupil = Pupil(game, game.app.click, game.app.drag)
    pupil.take_course()
    assert (pupil.lessons, game.app.action_state("win.level")) == (11, "beginner")
    pupil.win_a_game()


def test_the_first_start_takes_a_name_and_the_course_keeps_the_match(backgammon, tmp_path):
    game = Table(backgammon("--position", xgid({13: 2}, dice="53"), settings=INSTANT))
    app = game.app
    app.click("Enter Name")
    app.focus("Your Name")
    enter(app, "Ann")
    app.wait_gone("Enter Name")
    assert "Ann" in app.tree(app.find("Score")).labels()

    app.focus("Backgammon")
    app.click("Learn to Play")
    app.find("Lesson 1 of 12")
    assert not app.action_enabled("win.opponent")
    app.key("space")
    assert (game.checkers(), game.dice()) == (START, ["6", "5"])
    app.action("win.export")
    app.choose_file(tmp_path / "own.mat")
    app.wait_until((tmp_path / "own.mat").exists, "the export")
    assert "53:" in (tmp_path / "own.mat").read_text()
    app.restart()
    assert (Table(app).checkers()[13], app.find_all("Learn to Play", "push button")) == (2, [])


def test_one_click_moves_and_the_dice_swap(backgammon):
    game = Table(backgammon("--position", xgid(dice="53"), settings=INSTANT))
    assert game.marked("can move") == [6, 8, 13, 24]
    game.click("Die")
    assert (game.dice(), game.app.status()) == (["3", "5"], "Your move: play 3-5.")
    game.click(13)
    assert game.checkers()[10] == 1
    game.app.click("Back Up")
    game.app.click(game.spot(8), RIGHT)
    assert game.marked("legal target") == [3, 5]
    game.app.key("Escape")
    game.click(3)
    assert game.checkers() == START | {8: 2, 6: 4, 3: 2}


def test_a_click_where_roll_was_neither_takes_nor_undoes(table):
    game = table("--position", xgid(length=2), opponent="person")
    app = game.app
    app.action("win.opponent", "person")
    for size in [(360, 640), (720, 360), (1010, 710)]:
        app.resize(*size)
        roll = app.rect(app.find("Roll", "push button"))
        app.click("Double")
        app.picture()
        for share in (0.05, 0.5, 0.95):
            app.click(roll.at(share, 0.5))
        assert "Take or pass" in app.status()
        app.set_clipboard(xgid(length=2))
        app.key("ctrl+v")
        app.wait_for_status("Roll the dice")

    app.set_clipboard(xgid({1: 1}, {6: 15}, dice="21", length=2))
    app.key("ctrl+v")
    app.wait_for_status("Your move")
    game.click(1, 0, "Die")
    app.click("Play Again")
    app.toast("finished match")
    app.click(roll.at())
    assert (game.score(), "not rolled" in game.dice()) == ([0, 0], False)


def test_nackgammon_without_the_cube_or_the_pips(table):
    game = table(pip_count=False)
    app = game.app
    app.key("ctrl+t")
    app.focus("New Match")
    for name in ("Doubling Cube", "Nackgammon"):
        app.find(name, "check box").activate()
    app.activate("Start")
    app.find("Nackgammon · Match to 5 points · Game 1")
    assert game.checkers() == {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
    assert not [name for name in app.tree().labels() if "pips" in name]
    assert not [spot for spot in game.spots() if "Cube" in spot.name]
