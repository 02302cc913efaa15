"""The game in progress, the level and the other ways to begin a game."""

import sqlite3
import time

from harness import RIGHT, run
from mines_boards import BOARD, OPENING, mines_left, seconds, to_go

EXPERT = (30, 16)


def test_every_state_comes_back_after_quitting(mines):
    app = mines(board=BOARD)
    app.click_cell(5, 0, RIGHT)
    app.restart()
    app.wait_until(lambda: mines_left(app) == 3)
    assert "to start" in app.status()

    app.click_cell(*OPENING)
    app.click_cell(0, 0)
    app.key("ctrl+z")
    app.wait_until(lambda: seconds(app) >= 1)
    app.key("p")
    clock = seconds(app)
    app.restart()
    app.wait_for_status("paused")
    assert seconds(app) == clock
    app.click("Resume")
    assert (to_go(app), mines_left(app), app.cursor()) == (6, 3, "Row 1, column 1: covered")


def test_a_killed_game_loses_at_most_its_last_second(mines):
    app = mines(board=["." * 9 + "*"] * 9 + ["*" * 9 + "."])
    app.click_cell(0, 0)
    for column, delay in enumerate([0, 0.03, 0.07, 0.2, 0.45, 0.55]):
        app.click_cell(column, 9, RIGHT)
        # The promise is about the time that has passed, so here it must pass.
        time.sleep(1)
        app.click_cell(9, column, RIGHT)
        time.sleep(delay)
        clock = seconds(app)
        app.kill()
        app.restart()
        app.wait_for_status("paused")
        assert seconds(app) >= clock - 1
        app.key("p")
        assert app.content(column, 9) == "flagged"


def test_the_level_is_remembered_and_an_option_starts_afresh(mines):
    app = mines()
    app.click("Choose Level")
    app.choose_item("Expert")
    app.click_cell(5, 5, size=EXPERT)
    app.restart()
    app.wait_for_status("paused")
    app.restart("--level", "normal")
    assert "to start" in app.status()
    app.restart()
    assert (mines_left(app), app.action_state("win.level")) == (40, "normal")


def test_a_second_start_goes_to_the_first_window(mines, home):
    app = mines()
    assert run("parlour-mines", "--level", "expert", env=home.environment()).returncode == 0
    app.wait_until(lambda: mines_left(app) == 99)
    assert app.titles() == ["Mines"]


def test_an_unreadable_saved_game_is_set_aside(mines, home):
    app = mines(board=BOARD)
    app.quit()
    with sqlite3.connect(home.data / "mines.sqlite") as connection:
        connection.execute("UPDATE current_game SET state = x'0942'")
        journal = connection.execute("SELECT entry FROM journal ORDER BY place").fetchall()
    connection.close()
    app.restart()
    app.wait_for_text("set aside")
    (kept,) = home.data.glob("mines-unreadable-*")
    assert kept.read_bytes() == b"\x09\x42" + b"".join(entry for (entry,) in journal)


def test_restart_and_a_copied_code_give_the_same_board_unranked(mines):
    app = mines("--level", "expert")
    app.click_cell(7, 7, size=EXPERT)
    first = to_go(app)
    assert "Not ranked" not in app.status()
    app.key("ctrl+c")
    for keys in [["ctrl+r"], ["ctrl+n", "ctrl+v"]]:
        app.key(*keys)
        app.wait_for_status("Start at the marked cell. Not ranked")
        assert app.cursor() == "Row 8, column 8: covered, start here"
        app.key("Return")
        assert to_go(app) == first
    app.set_clipboard("shopping list")
    app.key("ctrl+v")
    app.wait_for_text("no board code")
    assert to_go(app) == first


def test_only_the_first_attempt_at_the_board_of_the_day_is_ranked(mines):
    app = mines()
    app.key("ctrl+d", "Return")
    app.wait_for_status("to go")
    first = app.status()
    app.key("ctrl+d")
    assert app.status() == first
    assert "Not ranked" not in first
    app.key("ctrl+n", "ctrl+d")
    app.wait_for_status("Start at the marked cell. Not ranked")
    app.key("Return")
    app.wait_for_status(first + " Not ranked")


def test_the_calendar_plays_a_past_day_and_copies_a_result(mines):
    app = mines()
    app.key("ctrl+d", "Return")
    app.wait_for_status("to go")
    for x in range(16 * 16):
        if "lost" in app.status() or "won" in app.status():
            break
        app.click_cell(x % 16, x // 16, size=(16, 16))
    app.activate("Calendar and Result to Copy", "push button")
    app.focus("Board of the Day")
    app.wait_for_text("Lost after")
    app.activate("Copy Result", "push button")
    app.toast("Result copied")
    title, ending, pace = app.clipboard().splitlines()
    assert title.startswith("Mines · Board of the Day · 2")
    assert ending.endswith("cleared.") and pace.startswith("3BV/s")

    app.activate("Previous Month", "push button")
    app.wait_for_text("Past days are not ranked.")
    app.activate("Play", "push button")
    app.wait_for_status("Start at the marked cell. Not ranked")
    app.wait_for_text("Board of a Past Day")


def test_a_day_is_not_called_unwon_while_its_game_goes_on(mines):
    app = mines()
    app.key("ctrl+d", "Return")
    app.wait_for_status("to go")
    app.action("win.calendar")
    app.wait_for_text("Still in progress.")
    app.close_window("Board of the Day")
    app.action("win.level", "easy")
    app.action("win.calendar")
    app.wait_for_text("Tried, but not won.")


def test_the_days_of_the_calendar_are_one_stop_for_tab(mines):
    def day():
        name = app.focused().name
        return name if name[-4:].isdigit() else None

    app = mines()
    app.action("win.calendar")
    app.focus("Board of the Day")
    app.activate("Previous Month", "push button")
    app.wait_for_text("Past days are not ranked.")
    last = app.wait_until(lambda: app.key("Tab") or day(), "a day")
    app.key("Up")
    assert day() not in (None, last)
    app.key("Tab")
    assert not day()
    app.key("shift+Tab")
    assert day() == last


def test_copying_the_board_of_the_day_uses_up_its_ranked_attempt(mines):
    app = mines()
    assert not app.action_enabled("win.copy-code")
    app.key("ctrl+d", "ctrl+c", "ctrl+n", "ctrl+d")
    app.wait_for_status("Start at the marked cell. Not ranked")


def test_a_long_game_can_be_had_back_however_it_was_left(mines):
    def undo_new_game():
        app.click(app.find("Undo", within=app.toast("New game started")))
        app.wait_for_status("paused")
        assert (mines_left(app), app.action_state("win.level")) == (99, "expert")

    app = mines("--level", "expert")
    app.click_cell(7, 7, size=EXPERT)
    app.wait_until(lambda: seconds(app) >= 15, timeout=60)
    app.action("win.level", "easy")
    app.key("ctrl+n", "ctrl+n")
    undo_new_game()
    app.restart("--level", "easy")
    undo_new_game()
    assert "Not ranked" not in app.status()
    app.key("ctrl+r")
    undo_new_game()
    assert "Not ranked" in app.status()
    app.key("ctrl+n")
    assert mines_left(app) == 99


def test_another_way_to_play_spares_the_game_in_progress(mines):
    app = mines("--level", "expert")
    app.click_cell(7, 7, size=EXPERT)
    before = app.status()
    app.action("win.mode", "no-guess")
    assert app.status() == before
    app.key("ctrl+n")
    assert "never have to guess" in app.status()
    app.click_cell(7, 7, size=EXPERT)
    app.wait_for_status("to go")


def test_a_slow_deal_can_be_stopped_and_the_clock_waits(mines):
    app = mines("--size", "1000x1000", "--mines", 400_000, settings={"mode": "no-guess"})
    app.key("Return")
    app.find("Stop Dealing")
    app.key("Escape")
    app.wait_for_status("to start")
    assert seconds(app) == 0
