"""Whole matches against the computer, from the opening roll to the result."""

import json
import re

from backgammon_table import BAR, OFF, history, place_of
from harness import run

LENGTH = 2


def play_match(game, inputs):
    """Answers every prompt through `inputs` until the match is over, and checks the score."""
    while "match" not in (status := game.wait_for_player()):
        prompt = next(key for key in inputs if re.search(key, status))
        inputs[prompt]()
    mine, theirs = game.score()
    assert max(mine, theirs) >= LENGTH
    assert ("You won" if mine > theirs else "You lost") + " the match" in status
    for colour in ("white", "black"):
        assert sum(game.checkers(colour).values()) == 15


def test_by_mouse(table):
    game = table("--seed", 3, match_length=LENGTH)
    app = game.app
    where = {place_of(s): app.rect(s).at() for s in game.spots() if "Black’s" not in s.name}

    def move():
        for place in sorted(game.checkers().keys() - {OFF}, reverse=True):
            app.click(where[place])
            if targets := game.marked("legal target"):
                app.click(where[min(targets)])
                return
        raise AssertionError("no checker can move")

    play_match(
        game,
        {
            "Roll": lambda: app.click(where[BAR]),
            "Your move": move,
            "Confirm|cannot move": lambda: game.click("Die"),
            "Take or pass": lambda: app.click("Take"),
            "offers to resign": lambda: app.click("Accept"),
            "You (won|lost)": lambda: app.click("Next Game"),
        },
    )


def test_by_keyboard_with_history_and_log(table, home):
    """The dice are the game's own here, since a seeded game would not count."""
    game = table(match_length=LENGTH, game_log=True)
    app = game.app

    play_match(
        game,
        {
            "Roll": lambda: app.key("space"),
            "Your move": game.type_best_play,
            "Confirm|cannot move": lambda: app.key("Return"),
            "Take or pass|offers to resign": lambda: app.key("t"),
            "You (won|lost)": lambda: app.key("space"),
        },
    )
    score = game.score()
    app.key("ctrl+h")
    app.wait_until(lambda: history(app, "Total points") == score, "the points")
    won = [int(points >= LENGTH) for points in score]
    app.wait_until(lambda: history(app, "Matches won") == won, "the match")
    app.quit()

    (log,) = (home.data / "backgammon/logs").iterdir()
    assert re.search(r'Player 2 "Computer"', log.read_text())
    assert re.search(r'Began1 "\d{4}-\d\d-\d\d \d\d:\d\d', log.read_text())
    inspected = run("parlour-cli", "backgammon", "inspect", log, "--json")
    assert json.loads(inspected.stdout)["score"] == score
