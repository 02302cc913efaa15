"""The library of matches, their ratings, and practice of their errors."""

import ctypes
import re

from backgammon_table import Table, enter, xgid
from dropping import drop

MATCH = """; [EventDate "2024.02.29"]
 3 point match
 Game 1
 <b>Ann : 0                     {opponent} : 0
  1) 31: 6/2                     42: 8/4 6/4
  2)  Doubles => 2                Drops
      Wins 1 point
"""


def show_page(app, name):
    app.find(name, "page tab").call("Action.DoAction", "(i)", 0)


def test_a_folder_is_imported_rated_and_practised(table, tmp_path):
    folder = tmp_path / "matches"
    (folder / "older").mkdir(parents=True)
    for name, opponent in [("a.mat", "Bo"), ("copy.txt", "Bo"), ("older/b.mat", "Cy")]:
        (folder / name).write_text(MATCH.format(opponent=opponent))
    (folder / "<i>notes.txt").write_text("Buy milk")
    app = table().app
    app.key("ctrl+l")
    app.focus("Library")
    app.activate("Import Folder…")
    app.choose_file(folder)
    app.find("2 matches were imported. 1 match was there already.")
    app.find("<i>notes.txt")
    app.wait_for_text("neither a saved game nor a backgammon match file")
    app.close_window("Import")

    app.activate("Choose Names")
    app.click(app.find("<b>Ann", "check box"))
    app.close_window("Your Names")
    app.wait_gone("Choose Names")
    for opponent in ["Bo", "Cy"]:
        app.find(re.compile(rf"^<b>Ann against {opponent}, 1–0 .*02/29/24, PR [\d.]+, Distracted$"))
    show_page(app, "Rating")
    app.find(re.compile(r"^Overall, 2 matches, PR [\d.]+, Distracted$"))
    app.find(re.compile(r"^Cy, 1 match · Won: 0, lost: 0, PR"))

    show_page(app, "Practice")
    app.find("2 positions are due.")
    app.click("All Errors")
    app.focus("Practice")
    app.find("Do you double?")
    app.key("d")
    app.find(re.compile("^Blunder, loses"))
    app.key("n")
    app.find("How do you play 3-1?")
    board = Table(app)
    board.drag(8, 5)
    app.key("m", "9", "Escape", "m")
    enter(app, "6/5")
    app.find("That is best.")
    app.wait_for_text("It comes back on")
    app.key("Return")
    app.find("Done for Now")
    app.close_window("Practice")
    app.wait_for_text("Nothing is due until")


def test_escape_in_the_search_clears_it_and_then_closes(table, tmp_path):
    file = tmp_path / "a.mat"
    file.write_text(MATCH.format(opponent="Bo"))
    app = table().app
    app.key("ctrl+l")
    app.focus("Library")
    app.activate("Import Files…")
    app.choose_file(file)
    app.wait_for_text("<b>Ann against Bo")
    app.activate("Choose Names")
    for title in ["Your Names", "Library"]:
        app.focus(title)
        app.click(app.find("Search by name", within=app.front()))
        app.type("nobody")
        app.wait_until(lambda: "Bo" not in " ".join(app.front().labels()), "an empty list")
        app.key("Escape")
        app.wait_until(lambda: "Bo" in " ".join(app.front().labels()), "the whole list")
        app.key("Escape")
        app.wait_until(lambda title=title: title not in app.titles(), f"{title} to close")


def test_a_dropped_file_is_imported(table, tmp_path):
    file = tmp_path / "a.mat"
    file.write_text(MATCH.format(opponent="Bo"))
    app = table().app
    app.key("ctrl+l")
    app.focus("Library")
    drop(app, file, app.find("No Matches Yet"), "<b>Ann against Bo")


def test_a_played_match_is_kept_and_leads_on_to_the_table(table):
    game = table("--seed", 1, opponent="person", match_length=1)
    app = game.app
    while not app.find_all(re.compile("^Die: [1-6]")) or len(set(game.dice())) == 1:
        app.key("space")
    game.type_best_play()
    app.key("Return")
    app.action("win.forfeit")
    app.activate("Forfeit", "push button")
    app.wait_for_status("won")
    app.restart()

    app.key("ctrl+l")
    app.focus("Library")
    match = re.compile(r"^Player against Black, .*Match to 1 point")
    app.find(match)
    app.activate("Delete")
    app.find("No Matches Yet")
    app.activate("Undo")
    app.click(match)
    app.focus("Review")
    show_page(app, "Moves")
    app.find("167 pips")
    app.click("Position")
    app.choose_item("Play On as Black")
    app.wait_until(lambda: len(app.windows()) == 1, "the table")
    app.key("ctrl+shift+c")
    assert app.clipboard().split(":")[0] == xgid().split(":")[0]


def on_screen(text):
    """The letters of a right-to-left line, from left to right."""
    shown, direction = ctypes.create_unicode_buffer(len(text) + 1), ctypes.c_uint32(0x111)
    bidi = ctypes.CDLL("libfribidi.so.0")
    assert bidi.fribidi_log2vis(text, len(text), ctypes.byref(direction), shown, None, None, None)
    return re.sub(r"[^\w–]", "", shown.value)


def test_in_arabic_each_score_is_on_the_side_of_its_name(backgammon, tmp_path):
    file = tmp_path / "a.mat"
    file.write_text(MATCH.format(opponent="Bo"))
    app = backgammon(language="ar")
    app.action("win.library")
    app.wait_until(lambda: len(app.windows()) == 2, "the library")
    app.focus()
    drop(app, file, app.front(), "Ann")

    def row():
        """The review replaces it at some point."""
        labels = app.front().labels()
        names = [it for it in labels if "Ann" in it]
        scores = [it for it in labels if "–" in it and "1" in it]
        return names and scores and (names[0], scores[0])

    names, score = app.wait_until(row, "the match")
    assert re.search("Bo.+Ann", on_screen(names))
    assert on_screen(score).endswith("0–1")
