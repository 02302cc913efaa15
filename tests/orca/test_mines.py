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


def test_orca_reads_the_verdict_and_the_steps(home):
    with Orca(home) as orca:
        app = home.mines(board=["...", "...", "*.*", ".*."])
        orca.wait_to_hear("Row 1, column 1: covered")
        app.key("Return")
        orca.wait_to_hear("cells opened")
        app.key("h")
        orca.wait_to_hear(r"A \(row 2, column")
        app.go_to(0, 2)
        app.key("Return")
        orca.wait_to_hear("A mistake")
        app.key("h")
        orca.wait_to_hear(r"Opening A \(row 3, column 1\) was a mistake")


def test_the_cell_is_said_once_on_entering_the_minefield(home):
    with Orca(home) as orca:
        app = home.mines(board=["*..", "...", "..."])
        orca.wait_to_hear("Reveal a cell to start")
        app.key("p")
        orca.wait_to_hear("The game is paused")
        before = len(orca.speech())
        app.key("p")
        orca.wait_to_hear("Reveal a cell to start")
        assert " ".join(orca.speech()[before:]).count("Row 1, column 1") == 1


def test_menu_items_and_every_window_are_named(home):
    with Orca(home) as orca:
        app = home.mines(board=["*..", "...", "..."])
        orca.wait_to_hear("Reveal a cell to start")
        app.key("F10")
        orca.wait_to_hear("^New")
        app.key("Down")
        orca.wait_to_hear("^Restart This Board")
        app.key("Escape")
        for action, title in [
            ("preferences", "Preferences"),
            ("high-scores", "High Scores"),
            ("statistics", "Statistics"),
            ("handbook", "Handbook"),
            ("shortcuts", "Keyboard Shortcuts"),
            ("configure-shortcuts", "Keyboard Shortcuts"),
            ("report-bug", "Report a Bug"),
            ("about", "About"),
        ]:
            orca.catch_up()
            app.action(f"win.{action}")
            orca.wait_to_hear(title)
            orca.catch_up()
            app.close_window(title)


def test_a_lesson_is_taken_by_ear(home):
    with Orca(home) as orca:
        app = home.mines()
        orca.wait_to_hear("Reveal any cell to start")
        app.activate("New to Mines? Take the first lesson", "push button")
        orca.wait_to_hear("Mines lie under some of the covered cells")
        app.key("Return")
        orca.wait_to_hear("touches only one covered cell.*row 3, column 4")
        app.key("space")
        orca.wait_to_hear("touches only two covered cells")


def test_what_is_due_is_said_anew_after_practice(home):
    with Orca(home) as orca:
        app = home.mines(board=["*....", ".*.*.", ".....", "....."])
        orca.wait_to_hear("Reveal a cell to start")
        for x, y, speech in [(0, 3, "cells opened"), (1, 1, "A mistake")]:
            app.go_to(x, y)
            app.key("Return")
            orca.wait_to_hear(speech)
        orca.catch_up()
        app.action("win.learn")
        app.wait_for_text("1 position from your games is due")
        app.focus("Learn")
        orca.catch_up()
        app.key("Return")
        orca.wait_to_hear("from a game of yours")
        # The position comes upside down, and this is its safe cell.
        app.key(*["Up"] * 3, "Home", "Down", "Down", "Right", "Right", "Return")
        orca.wait_to_hear("Right: that had to be safe")
        before = len(orca.speech())
        app.key("Escape")
        orca.wait_to_hear("Nothing is due until")
        orca.catch_up()
        assert "1 position" not in " ".join(orca.speech()[before:])
