"""A blind player finishes a game: the real Orca says all that they need."""

from backgammon_table import QUICK, xgid
from harness.orca import Orca


def test_a_game_is_won_by_ear(home):
    position = xgid({1: 2, 2: 1}, {6: 14}, dice="21", length=1)
    with Orca(home) as orca:
        app = home.backgammon("--position", position, settings=QUICK)
        for keys, speech in [
            ("", "Point 13: empty"),
            ("End", "Black’s tray: 1 black checker"),
            ("Down Down Left", "Point 1: 2 white checkers"),
            ("Left", "Point 2: 1 white checker"),
            ("space", "Can move to 1, off the board"),
            ("End", "White’s tray: 12 white checkers, legal target"),
            ("space", "Your move: play 1"),
            ("Left space End space", "Confirm your move"),
            ("Return", "offers to resign"),
            ("t", "You won the match"),
        ]:
            app.key(*keys.split())
            orca.wait_to_hear(speech)


def test_a_question_is_read_out_whole(home):
    with Orca(home) as orca:
        app = home.backgammon("--position", xgid(), settings=QUICK)
        orca.wait_to_hear("Point 13")
        app.key("f")
        orca.wait_to_hear("This counts as a loss of")


def test_the_first_prompt_and_every_window_are_said(home):
    with Orca(home) as orca:
        app = home.backgammon(settings=QUICK)
        orca.wait_to_hear("Roll to see who starts")
        for action, title in [
            ("preferences", "Preferences"),
            ("players", "Players"),
            ("edit", "Analysis Board"),
            ("library", "Library"),
            ("tournament", "New Match"),
            ("dice", "Dice Statistics"),
            ("save", "Save Game"),
            ("open", "Saved Games"),
        ]:
            orca.catch_up()
            app.action(f"win.{action}")
            orca.wait_to_hear(title)
            orca.catch_up()
            app.close_window(title)
