"""A blind player finishes a game: the real Orca says all that they need."""

from harness.orca import Orca


def test_a_game_is_won_by_ear(home):
    with Orca(home) as orca:
        app = home.mines(board=["*...", "....", "....", "..*."])
        for key, speech in [
            (None, "Row 1, column 1: covered"),
            ("space", "Row 1, column 1: flagged"),
            ("Right", "Row 1, column 2: covered"),
            ("Return", "Row 1, column 2: 1"),
            ("n", "Right: covered.*Left: flagged"),
            ("End", "Row 1, column 4: covered"),
            ("Return", "cells opened"),
        ]:
            if key:
                app.key(key)
            orca.wait_to_hear(speech)
        for x, y in [(0, 2), (3, 3)]:
            app.go_to(x, y)
            orca.wait_to_hear(f"Row {y + 1}, column {x + 1}: covered")
            app.key("Return")
        orca.wait_to_hear("You won")
