"""The review of a match, and the dice statistics."""

import hashlib
import re

from backgammon_table import xgid

MATCH = """ 3 point match

 Game 1
 <b>Ann : 0                     Bo & Co : 0
  1) 31: 6/2                     42: 8/4 6/4
  2)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 <b>Ann : 1                     Bo & Co : 0
  1) 61: 13/7 8/7                61: 8/2 6/5
      Wins 2 points
"""


def test_errors_are_counted_marked_and_shown(table, tmp_path):
    (tmp_path / "match.mat").write_text(MATCH)
    app = table(tmp_path / "match.mat").app
    app.wait_for_status("won the match")
    app.key("ctrl+r")
    app.focus("Review")

    app.find("Blunders, <b>Ann: 2, Bo & Co: 2")
    app.find(re.compile(r"^Performance rating, <b>Ann: \d+\.\d, Bo & Co: [\d,]+\.\d$"))
    app.find("Grade, <b>Ann: Distracted, Bo & Co: Distracted")
    app.find(re.compile(r"^Luck, <b>Ann: \+0\.\d\d"))
    # Of the eight moments, the pass is the fourth.
    app.click(app.rect(app.find("<b>Ann: chance to win the match", "image")).at(0.46, 0.5))
    app.wait_until(lambda: app.focused().name.startswith("Bo & Co: Passes, Blunder"), "the pass")
    app.activate("Next Error")
    assert "selected" in app.find(re.compile("^Bo & Co: 6-1: 8/2 6/5, Blunder")).states
    listed = app.find("Choices, best first")
    choices = app.tree(listed).children
    app.picture()
    frame = next(above for above in listed.ancestors() if above.role == "scroll pane")
    assert app.rect(choices[0]).y >= app.rect(frame).y
    assert choices[0].name.startswith("13/7 8/7, Wins")
    assert re.fullmatch(r"8/2 6/5, Wins .*, Played", choices[-1].name)
    assert "Gammons" in choices[0].name
    standing = app.tree(app.find("Score", within=app.front())).labels()
    assert {"Match to 3 points", "160 pips", "167 pips", "1", "0"} < set(standing)

    app.key("ctrl+shift+c")
    assert app.clipboard().endswith(":0:0:-1:61:1:0:0:3:9")
    app.key("ctrl+e")
    app.focus("Analysis Board")
    app.find(re.compile("^13/7 8/7, Equity"))
    app.key("f")
    app.wait_until(lambda: len(app.windows()) == 1, "the table")
    app.wait_for_text("The finished match was put away")


def test_next_error_stays_under_the_pointer_on_a_phone(table, shared):
    app = table(shared / "backgammon/matches/02-galaxy-3pt.txt").app
    app.key("ctrl+r")
    app.focus("Review")
    app.find(re.compile("^Blunders"))
    app.click("Moves")
    app.resize(360, 640, "Review")
    place = app.rect(app.find("Next Error"))
    for _ in range(4):
        app.click(place.at())
        app.picture()
        assert app.rect(app.find("Next Error")) == place


def test_the_seed_comes_after_the_game_and_explains_its_dice(table):
    game = table("--position", xgid({1: 1}, {6: 3}), "--seed", 5)
    app = game.app

    def value(title):
        return app.tree(app.find(title, "list item")).labels()[1]

    app.key("ctrl+d")
    fingerprint = value("Fingerprint")
    assert not app.find_all("Seed")
    app.close_window("Dice Statistics")
    app.focus("Backgammon")
    app.key("space")
    thrown = sorted(int(die[0]) for die in game.dice()[:2])
    game.type("1/off")
    app.key("Return")
    app.wait_for_status("won")

    app.key("ctrl+d")
    seed = value("Seed")
    assert hashlib.sha256(seed.encode()).hexdigest() == fingerprint
    digest = hashlib.sha256(f"{seed}:1".encode()).digest()
    assert sorted([byte % 6 + 1 for byte in digest if byte < 252][:2]) == thrown
    app.find("Rolls, Player: 1, Computer: 0")
    app.find("Every roll of this game came from this seed.")


def test_a_position_pasted_over_a_finished_match_is_against_the_computer(table, tmp_path):
    (tmp_path / "match.mat").write_text(MATCH)
    app = table(tmp_path / "match.mat").app
    app.wait_for_status("won the match")
    app.set_clipboard(xgid(dice="31"))
    app.key("ctrl+v")
    app.wait_for_status("Your move")
    assert app.action_state("win.opponent") == "computer"
