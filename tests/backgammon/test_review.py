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
    app.wait_for_status("won the tournament")
    app.key("ctrl+r")
    app.focus("Review")

    app.find("Blunders, <b>Ann: 2, Bo & Co: 2")
    app.find(re.compile(r"^Error rate, <b>Ann: \d+\.\d, Bo & Co: [\d,]+\.\d$"))
    app.find(re.compile(r"^Luck, <b>Ann: \+0\.\d\d"))
    # Of the eight moments, the pass is the fourth.
    app.click(app.rect(app.find("<b>Ann: chance to win the tournament", "image")).at(0.46, 0.5))
    app.wait_until(lambda: app.focused().name.startswith("Bo & Co: Passes, Blunder"), "the pass")
    app.activate("Next Error")
    app.wait_until(
        lambda: app.focused().name.startswith("Bo & Co: 6-1: 8/2 6/5, Blunder"), "the play"
    )
    choices = app.tree(app.find("Choices, best first")).children
    assert choices[0].name.startswith("13/7 8/7, Wins")
    assert re.fullmatch(r"8/2 6/5, Wins .*, Played", choices[-1].name)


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
