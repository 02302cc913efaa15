"""The statistics window."""

import csv
import re

from harness.x11 import xdotool
from mines_boards import AFTER_OPENING, BOARD, OPENING
from replay_files import figures, result_figures
from scores import query

COPY = """
    INSERT INTO games SELECT NULL, ?, 8, 8, 10, 'classic', finished_at, ?, ?, 0, '', '', ?,
        bbbv, solved_bbbv, left_clicks, right_clicks, chords, no_flags, NULL
    FROM games LIMIT 1"""


def win(app):
    for cell in (OPENING, *AFTER_OPENING):
        app.click_cell(*cell)
    app.wait_for_status("won")


def open_statistics(app):
    app.action("win.statistics")
    app.focus("Statistics")


def wait_for_figures(app, expected):
    def shown():
        found = figures(app, "Statistics").items()
        return expected.items() <= {(name, value.replace("\xa0", " ")) for name, value in found}

    app.wait_until(shown, f"the figures {expected}")


def stored_games(home):
    return query(home.data / "mines.sqlite", "SELECT count(*) FROM games")[0][0]


def test_totals_follow_the_games_of_a_level(mines, home):
    app = mines(board=BOARD)
    win(app)
    app.wait_until(lambda: stored_games(home), "the game to be stored")
    games = [(1, 1, 9000), (1, 1, 5000), (0, 1, 100), (1, 1, 20_000), (1, 0, 1000)]
    for uid, (won, ranked, time_ms) in enumerate(games):
        query(home.data / "mines.sqlite", COPY, uid, won, ranked, time_ms)
    app.action("win.level", "easy")
    open_statistics(app)
    totals = {"Games": "4", "Win Rate": "75.0%", "Streak": "1", "Best Streak": "2"}
    wait_for_figures(app, totals | {"Best Time": "5.00 s", "Median Time": "9.00 s"})
    for chart in ("Progress", "Spread"):
        colours = app.picture(app.find(chart, "image")).convert("RGB").getdata()
        assert any(blue > red + 50 for red, _, blue in colours), chart
    app.click("Count Unranked Games")
    wait_for_figures(app, {"Games": "5", "Best Time": "1.00 s", "Median Time": "7.00 s"})
    wait_for_figures(app, {"Last 100": "80.0%", "Best 3BV/s": "7.00", "Best Efficiency": "100%"})
    app.click("History")
    app.picture("Statistics")
    app.click("Sort By")
    app.key("End", "Up", "Up", "Up", "Up", "Return")
    app.wait_until(
        lambda: any("Lost" in row.name for row in app.find_all(role="list item")[-1:]),
        "the loss to go last",
    )


def test_the_history_is_watched_exported_cleared_and_brought_back(mines, home, tmp_path):
    app = mines(board=BOARD, settings={"nickname": "=1+1"})
    open_statistics(app)
    app.wait_for_text("No Games Yet")
    app.close_window("Statistics")
    win(app)
    played = result_figures(app)
    open_statistics(app)
    wait_for_figures(app, {"Games": "1"})

    app.click("History")
    app.picture("Statistics")  # Waits until the page is drawn, and so takes clicks.
    app.click(app.wait_for_text("Won in"))
    app.focus("Replay")
    app.key("End")
    assert figures(app, "Replay") == played
    app.close_window("Replay")

    app.focus("Statistics")
    app.menu("Export All Games as CSV…")
    app.choose_file(tmp_path / "games.csv")
    app.wait_for_text("Saved “games.csv”")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert [row[key] for key in ("nickname", "won", "bbbv", "left")] == ["'=1+1", "1", "7", "7"]

    app.focus("Statistics")
    app.menu("Clear This History")
    app.wait_until(lambda: not app.find_all(role="list item"), "the history to empty")
    app.activate("Undo", "push button")
    app.wait_for_text("Won in")
    app.close_window("Statistics")
    open_statistics(app)
    wait_for_figures(app, {"Games": "1"})

    app.menu("Clear This History")
    app.find("Undo", "push button")
    app.close_window("Statistics")
    app.wait_until(lambda: stored_games(home) == 0, "the games to be deleted")


def test_quitting_while_the_statistics_load(mines):
    app = mines()
    for _ in range(5):
        xdotool("key", "--delay", 0, "ctrl+t", "ctrl+q")
        assert app.wait_for_exit() == 0
        app.start()


def test_the_history_of_a_finished_game_is_named_and_its_window_closes(mines):
    app = mines(board=BOARD)
    win(app)
    for _ in range(2):
        app.key("ctrl+t")
        app.focus("Statistics")
        wait_for_figures(app, {"Games": "1"})
        app.click("History")
        app.find(re.compile("^Won in .* 3BV 7"), "list item")
        app.close_window("Statistics")
    app.quit()
