"""The High Scores window, and what the player hears when the records are in trouble."""

import contextlib
import re
import sqlite3

from scores import begin, query, win

BOARD = ["*..", "...", "..."]


def lines(app):
    return app.find_all(re.compile(r"^Rank \d+:"), "list item")


def open_scores(app):
    app.key("ctrl+h")
    app.focus("High Scores")


def test_wins_are_listed_marked_and_kept(mines, home):
    app = mines("--level", "easy", settings={"nickname": "<b>Ada</b> & co", "comment": "<i>hi"})
    win(app)
    app.wait_for_text("Your first high score")
    open_scores(app)
    first = app.find(re.compile("^Rank 1: <b>Ada</b> & co, "))
    assert app.find("<i>hi", within=first) and app.find("Latest win", within=first)
    assert not app.find_all("With pauses")
    app.close_window("High Scores")

    app.focus("Mines")
    win(app, midway=lambda: (app.action("win.pause"), app.action("win.pause")))
    app.restart()
    open_scores(app)
    app.find("With pauses")
    assert (len(lines(app)), len(app.find_all("With pauses"))) == (2, 1)
    assert not app.find_all("Latest win")
    app.click(lines(app)[0])
    app.focus("Replay")


def test_a_nameless_win_can_be_signed(mines, home):
    app = mines("--level", "easy")
    win(app)
    open_scores(app)
    app.find(re.compile("^Rank 1: "), "list item")
    assert not app.find_all(re.compile("Anonymous"))
    app.click(app.find("Nickname", "text"))
    app.type("Zoe")
    app.key("Return")
    app.wait_for_text("Rank 1: Zoe")
    app.wait_until(lambda: home.setting("Mines", "nickname") == "Zoe")


def test_a_name_that_was_declined_is_not_asked_for_again(mines):
    app = mines("--level", "easy")
    win(app)
    open_scores(app)
    app.activate("Do Not Ask Again")
    app.wait_gone("Nickname", "text")
    app.close_window("High Scores")
    open_scores(app)
    app.wait_until(lambda: lines(app), "the scores")
    assert not app.find_all("Nickname", "text")
    app.activate("World", "page tab")
    app.wait_for_text("need a server")


def test_losses_and_imported_boards_are_stored_but_not_listed(mines, home):
    app = mines(board=BOARD)
    app.click_cell(2, 2)
    app.wait_for_status("won")
    open_scores(app)
    app.find("No Scores Yet")

    app.restart("--level", "easy")
    app.click_cell(*begin(app)[0].pop())
    app.wait_for_status("lost")
    app.quit()
    games = query(home.data / "mines.sqlite", "SELECT width, won, ranked FROM games ORDER BY id")
    assert games[:1] + games[-1:] == [(3, 1, 0), (8, 0, 1)]


def test_a_damaged_database_is_set_aside_and_play_goes_on(mines, home):
    home.data.mkdir(parents=True)
    (home.data / "mines.sqlite").write_text("damage" * 100)
    app = mines(board=BOARD)
    app.wait_for_text("mines.sqlite.damaged-1")
    app.click_cell(2, 2)
    app.quit()
    assert (home.data / "mines.sqlite.damaged-1").read_text() == "damage" * 100
    assert query(home.data / "mines.sqlite", "SELECT won FROM games") == [(1,)]


def test_a_notice_outlives_the_dialog_that_it_came_in(mines, home):
    app = mines(board=BOARD)
    app.action("win.statistics")
    app.focus("Statistics")
    app.close_window("Statistics")
    with contextlib.closing(sqlite3.connect(home.data / "mines.sqlite", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        app.click_cell(1, 0)
        app.action("win.shortcuts")
        app.focus("Keyboard Shortcuts")
        app.find(re.compile("locked"), within=app.front())
        app.close_window("Keyboard Shortcuts")
        app.wait_for_text("locked")


def test_a_newer_database_is_left_untouched(mines, home):
    database = home.data / "mines.sqlite"
    home.data.mkdir(parents=True)
    query(database, "PRAGMA user_version = 999")
    before = database.read_bytes()
    app = mines(board=BOARD)
    app.wait_for_text("from a newer version")
    app.click_cell(2, 2)
    app.wait_for_status("won")
    app.quit()
    assert database.read_bytes() == before
