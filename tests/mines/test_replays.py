"""Watching, saving and opening games."""

import re

import pytest
from dropping import drop
from harness import MIDDLE, RIGHT, run
from mines_boards import AFTER_OPENING, BOARD, OPENING
from PIL import Image
from replay_files import figures, inspect, result_figures, toollib_figures

CERTAIN_MINE = (2, 3)
CLICKS = "Left + Right + Chord"


def watch(app):
    app.action("win.watch-replay")
    app.focus("Replay")


def save(app, action, path):
    app.action(action)
    app.choose_file(path)
    app.wait_for_text(f"Saved “{path.name}”")


def lose(app):
    for cell in (OPENING, AFTER_OPENING[0], CERTAIN_MINE):
        app.click_cell(*cell)
    app.wait_for_status("lost")


def test_a_game_is_watched_exported_and_opened_with_the_same_figures(mines, tmp_path):
    app = mines(board=BOARD, settings={"question-marks": True, "nickname": "Zoë"})
    app.click_cell(1, 3, RIGHT)
    app.click_cell(*OPENING)
    for _ in ("flag", "question mark", "blank"):
        app.click_cell(0, 4, RIGHT)
    app.go_to(*CERTAIN_MINE)
    app.key("space")
    app.click_cell(1, 2, MIDDLE)
    app.click_cell(3, 3)
    assert not app.action_enabled("win.save-replay")
    app.go_to(0, 4)
    app.key("Return", "Right", "Return")
    app.wait_for_status("won")
    played = result_figures(app)
    expected = {"3BV": "7", CLICKS: "3 + 5 + 2", "Efficiency": "70%", "Flags": "Used"}
    assert expected.items() <= played.items()

    watch(app)
    app.key("End")
    assert figures(app, "Replay") == played
    app.close_window("Replay")

    file = tmp_path / "game.evf"
    save(app, "win.save-replay", file)
    app.action("win.open")
    app.choose_file(file)
    app.focus("Replay")
    app.key("End")
    assert figures(app, "Replay") == played
    app.wait_for_text("Zoë")

    report = inspect(file)
    assert f"{report['time_ms'] // 1000}.{report['time_ms'] % 1000 // 10:02}" in played["Time"]
    assert [report[key] for key in ("bbbv", "won", "left", "right", "chords")] == [7, True, 3, 5, 2]
    assert toollib_figures(file).items() <= report.items()


def test_the_viewer_steps_marks_the_mistake_and_hands_the_game_over(mines):
    app = mines(board=BOARD)
    lose(app)
    assert result_figures(app)["Flags"] == "None"
    watch(app)
    app.wait_for_text("Mistake: 1")
    app.key("Home")
    app.wait_for_text("Move 0 of 3")
    app.key("Right")
    app.wait_for_text("Move 1 of 3")
    assert figures(app, "Replay")["3BV"] == "1/7"

    board = app.find("Minefield", within=app.find("Replay", "frame"))
    plain = app.picture(board)
    app.key("o")
    app.wait_until(lambda: app.picture(board) != plain, "the odds")
    app.key("o")
    assert app.picture(board) == plain

    app.key("Next")
    app.wait_for_text("Next move: Mistake, risk 100.0%")
    app.activate("Play From Here")
    app.wait_until(lambda: len(app.windows()) == 1, "the viewer to close")
    assert "covered" in app.content(*CERTAIN_MINE)
    for cell in AFTER_OPENING[1:]:
        app.click_cell(*cell)
    app.wait_for_status("won")


def test_the_viewer_plays_pauses_and_scrubs(mines, shared):
    app = mines(shared / "mines/replays/custom-8x11.avf")
    app.focus("Replay")
    app.wait_for_text("王嘉宁")
    app.find("Play", "push button")
    assert figures(app, "Replay")["Time"].startswith("5.42")
    app.find("Timeline", "slider").set_value(2500)
    app.wait_until(lambda: figures(app, "Replay")["Time"].startswith("2.50"), "the seek")
    app.key("space")
    app.wait_until(lambda: figures(app, "Replay")["3BV"] == "8", "the end")


def test_an_undone_loss_replays_but_does_not_fit_evf(mines):
    app = mines(board=BOARD)
    lose(app)
    app.action("win.undo")
    for cell in AFTER_OPENING[1:]:
        app.click_cell(*cell)
    app.wait_for_status("won")
    watch(app)
    app.key("Home", "Right", "Right", "Right")
    take_over = app.find("Play From Here", "push button")
    assert "sensitive" not in take_over.states
    app.key("Right")
    assert "sensitive" in app.tree(take_over).states
    app.key("ctrl+s")
    app.wait_for_text("EVF cannot hold a game in which a move was undone.")


def test_a_board_and_a_picture_are_saved(mines, tmp_path):
    app = mines(board=BOARD)
    lose(app)
    save(app, "win.save-board", tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text().split() == BOARD
    save(app, "win.save-board", tmp_path / "a.mbf")
    assert list((tmp_path / "a.mbf").read_bytes()) == [6, 5, 0, 4, 0, 0, 5, 0, 1, 3, 2, 3]
    save(app, "win.save-picture", tmp_path / "a.png")
    picture = Image.open(tmp_path / "a.png")
    assert picture.size == (6 * 48, 5 * 48)
    red, green, _ = picture.getpixel((2 * 48 + 6, 3 * 48 + 24))
    assert red > 2 * green, "the fatal mine"


def test_a_dropped_board_is_played_even_if_misnamed(mines, tmp_path):
    file = tmp_path / "board.avf"
    file.write_text("*..\n...\n...\n")
    app = mines("--level", "easy")
    drop(app, file, app.board(), "The file is misnamed. It was read as TXT.")
    app.click_cell(2, 2, size=(3, 3))
    app.wait_for_status("won")


def test_a_bad_file_leaves_the_game_alone(mines, tmp_path):
    file = tmp_path / "<b>cut.evf"
    file.write_bytes(b"\x04\x80\0\x08")
    app = mines(board=BOARD)
    app.click_cell(*OPENING)
    app.action("win.open")
    app.choose_file(file)
    app.wait_for_text("Could Not Open “<b>cut.evf”")
    app.wait_for_text("The file is cut short.")
    app.key("Escape")
    app.activate("Resume", "push button")
    assert "covered" not in app.content(*OPENING)


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("a.rmv", b"", "empty"),
        ("a.mvf", b"%PDF-1.4\n", "named as MVF, but holds something else"),
        ("a.pdf", b"%PDF-1.4\n", "not a minesweeper board"),
        ("a.txt", b"*..\n..\n", "2 on line 2, but 3"),
        ("a.txt", b"*.x\n", "Line 1 has .x"),
        ("a.txt", b"." * 1001, "from 1 to 1,?000"),
    ],
    ids=["empty", "misnamed", "foreign", "ragged", "stray letter", "too wide"],
)
def test_the_command_line_names_what_is_wrong_with_a_file(home, tmp_path, name, contents, cause):
    (tmp_path / name).write_bytes(contents)
    result = run("parlour-mines", tmp_path / name, env=home.environment())
    assert result.returncode == 2
    assert re.search(cause, result.stderr)
