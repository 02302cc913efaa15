"""Each option is changed in the real window, takes effect at once, and survives a restart."""

import pytest
from harness.screen import MIDDLE, RIGHT
from shell_controls import Preferences

# Revealing any cell of the top row opens just that cell.
BOARD = ["..*..", "*...*", ".....", "....*"]
REVEAL, AUTOREVEAL, TOGGLE_MARK, TOGGLE_FLAG, TOGGLE_QUESTION, NOTHING = range(6)


def now_and_after_a_restart(app):
    """Runs a loop's body twice, the second time on the same board in a new process."""
    yield
    app.restart(app.home.path / "board.txt")
    yield


def click_and_read(app, x, y, button, times=1):
    contents = []
    for _ in range(times):
        app.click_cell(x, y, button)
        contents.append(app.content(x, y))
    return contents


def colours(app, widget=None):
    """How many pixels of each colour the board has."""
    picture = app.picture(widget or app.board()).convert("RGB")
    return {colour: count for count, colour in picture.getcolors(1 << 24)}


def main_colour(app, widget=None):
    counts = colours(app, widget)
    return max(counts, key=counts.get)


def test_question_mark_and_click_on_a_number(mines):
    app = mines(board=BOARD)
    assert click_and_read(app, 4, 0, RIGHT, 3) == ["flagged", "question mark", "covered"]
    preferences = Preferences(app)
    preferences.toggle("Enable the ? mark")
    preferences.toggle("Left click on a number autoreveals")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        assert click_and_read(app, 4, 0, RIGHT, 2) == ["flagged", "covered"]
        app.click_cell(0, 1, RIGHT)
        app.click_cell(0, 0)
        app.click_cell(0, 0)
        assert app.content(1, 0) == "covered"
        app.click_cell(0, 0, MIDDLE)
        assert app.content(1, 0) == "2"


def test_each_mouse_button_can_do_something_else(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app)
    preferences.choose("Left button", TOGGLE_FLAG)
    preferences.choose("Middle button", TOGGLE_QUESTION)
    app.find("No button reveals cells.")
    preferences.choose("Right button", REVEAL)
    app.wait_gone("No button reveals cells.")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        assert click_and_read(app, 4, 0, 1, 2) == ["flagged", "covered"]
        assert click_and_read(app, 4, 0, MIDDLE, 2) == ["question mark", "covered"]
        assert click_and_read(app, 0, 0, RIGHT) == ["1"]


def test_a_mouse_button_can_autoreveal_or_do_nothing(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app)
    preferences.choose("Middle button", NOTHING)
    preferences.choose("Right button", AUTOREVEAL)
    preferences.close()
    for _ in now_and_after_a_restart(app):
        app.key("Return", "Down", "space")
        app.click_cell(0, 0, MIDDLE)
        assert app.content(1, 0) == "covered"
        app.click_cell(0, 0, RIGHT)
        assert app.content(1, 0) == "2"


def test_lone_modifiers_and_the_keyboard_can_be_turned_off(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app)
    preferences.toggle("Shift and Ctrl play when pressed alone")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        app.key("Shift_L")
        assert app.content(0, 0) == "covered"
        app.key("Return")
        assert app.content(0, 0) == "1"

    app.key("Right")
    preferences = Preferences(app)
    preferences.toggle("Enable the keyboard")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        before = app.cursor()
        app.key("space", "Return")
        assert app.cursor() == before
    app.click_cell(2, 0)
    app.wait_for_status("lost")
    app.key("ctrl+n")
    app.wait_until(lambda: "lost" not in app.status(), "a new game")


def test_the_first_click_can_be_merely_safe(mines):
    # Thirty mines on 49 cells: a safe click next to never finds an empty cell by itself.
    dense = ("--size", "7x7", "--mines", 30, "--seed", 1)

    def first_click():
        app.click_cell(3, 3, size=(7, 7))
        return app.content(3, 3)

    app = mines(*dense)
    assert first_click() == "empty"
    preferences = Preferences(app)
    preferences.choose("First click", 1)
    preferences.close()
    assert app.content(3, 3) == "empty"
    app.restart(*dense)
    assert first_click().isdigit()


def test_pausing_when_the_focus_is_lost(mines):
    app = mines(board=BOARD)
    app.key("Return")
    preferences = Preferences(app)
    assert not app.action_state("win.pause")
    preferences.toggle("Pause when the window loses focus")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        app.key("Return", "F1")
        app.focus("Handbook")
        app.wait_until(lambda: app.action_state("win.pause"), "a pause")
        app.close_window("Handbook")


def test_themes_and_dark(mines):
    app = mines(board=BOARD)
    seen = [main_colour(app)]
    for title, position in [("Theme", 1), ("Theme", 2), ("Theme", 3), ("Light or dark", 2)]:
        preferences = Preferences(app, "Appearance")
        preferences.choose(title, position)
        preferences.close()
        seen.append(main_colour(app))
    assert len(set(seen)) == len(seen)
    for _ in now_and_after_a_restart(app):
        assert main_colour(app) == seen[-1]


def test_pocket_has_a_theme_of_its_own(mines):
    app = mines("--level", "pocket")
    display = main_colour(app)
    preferences = Preferences(app, "Appearance")
    preferences.choose("Pocket theme", 1)
    preferences.close()
    classic = main_colour(app)
    assert classic != display
    app.restart()
    assert main_colour(app) == classic


def test_a_colour_button_changes_the_preview_and_the_board(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app, "Appearance")
    preferences.press("Covered cell")
    app.focus("Covered cell")
    app.click("Very Light Green")
    app.activate("Select")
    green = (0x8F, 0xF0, 0xA4)
    app.wait_until(lambda: green in colours(app, preferences.find("Preview")), "the preview")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        assert main_colour(app) == green


def test_each_colour_button_stores_its_own_colour(mines, home):
    app = mines()
    preferences = Preferences(app, "Appearance")
    buttons = {f"Number {number}": number for number in range(1, 9)}
    buttons |= {"Flag": "flag", "Explosion": "explosion", "Wrong flag": "wrong-flag"}
    for name, key in (buttons | {"Open cell": "open"}).items():
        assert home.setting("Mines", f"color-{key}") is None
        preferences.press(name)
        app.focus(name)
        app.click("Very Light Green")
        app.click("Select")
        app.wait_until(lambda key=key: home.setting("Mines", f"color-{key}"), "the colour")


def test_passing_through_the_density_keeps_an_exact_mine_count(mines):
    app = mines("--size", "100x100", "--mines", 1234)
    preferences = Preferences(app, "Custom")
    app.click(app.rect(preferences.find("Mine density (%)", "spin button")).at(0.1, 0.5))
    app.key("Tab")
    assert preferences.number("Mines") == 1234


def test_every_stored_colour_is_painted(mines):
    keys = [*range(1, 9), "flag", "explosion", "wrong-flag", "covered", "open"]
    chosen = {f"color-{key}": (200, 10 + 15 * index, 77) for index, key in enumerate(keys)}
    app = mines(settings={key: f"rgb{colour}" for key, colour in chosen.items()})
    preferences = Preferences(app, "Appearance")
    assert set(chosen.values()) <= set(colours(app, preferences.find("Preview")))
    preferences.press("Use the Theme’s Colours")
    assert not set(chosen.values()) & set(colours(app, preferences.find("Preview")))


def test_a_fixed_cell_size(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app, "Appearance")
    preferences.toggle("Fit the window")
    preferences.set_number("Size in pixels", 20)
    preferences.close()
    for _ in now_and_after_a_restart(app):
        app.wait_until(lambda: app.rect(app.board())[2:] == (100, 80), "cells of 20 pixels")


def test_nickname_and_comment_go_with_a_score(mines):
    app = mines("--size", "3x3", "--mines", 8)
    preferences = Preferences(app, "Scores")
    for title, text in [("Nickname", "<Ada>"), ("Comment", "first & last")]:
        app.click(preferences.find(title, "text"))
        app.key("ctrl+a")
        app.type(text)
    preferences.close()
    app.restart("--size", "3x3", "--mines", 8)
    app.key("Return")
    app.wait_for_status("won")
    app.key("ctrl+h")
    app.wait_for_text("<Ada>")
    app.wait_for_text("first & last")


def test_a_custom_game_leaves_the_game_in_progress_alone(mines):
    app = mines(board=BOARD)
    app.key("Return")
    preferences = Preferences(app, "Custom")
    assert preferences.number("Mine density (%)") == 20
    preferences.set_number("Columns", 1000)
    assert preferences.find("Columns", "slider").value == 1000
    preferences.find("Columns", "slider").set_value(10)
    preferences.set_number("Rows", 6)
    app.wait_for_text("10 × 6, 12 mines")
    preferences.set_number("Mines", 15)
    assert preferences.number("Mine density (%)") == 25
    preferences.close()
    assert app.content(0, 0) == "1"

    app.restart()
    Preferences(app, "Custom").close("Play Custom Game")
    app.key("ctrl+End")
    assert app.cursor() == "Row 6, column 10: covered"
    app.wait_for_text("15 mines")


@pytest.mark.parametrize("way_out", ["Cancel", "Escape"])
def test_cancel_undoes_all_even_defaults(mines, home, way_out):
    app = mines(board=BOARD, settings={"theme": "classic", "question-marks": False})
    classic = main_colour(app)
    preferences = Preferences(app)
    preferences.press("Defaults")
    app.wait_until(lambda: home.setting("Mines", "theme") is None, "the defaults")
    preferences.toggle("Enable the keyboard")
    app.wait_until(lambda: home.setting("Mines", "keyboard") is False, "the change")
    if way_out == "Cancel":
        preferences.close("Cancel")
    else:
        app.key("Escape")
    app.wait_until(lambda: home.setting("Mines", "keyboard") is None, "the change to be undone")
    assert main_colour(app) == classic
    assert click_and_read(app, 0, 0, RIGHT, 2) == ["flagged", "covered"]


def test_damaged_values_fall_back_to_their_defaults(mines, home):
    app = mines(board=BOARD)
    usual = main_colour(app)
    app.quit()
    damaged = {"theme": "neon", "color-covered": "mauvish", "left-button": 7, "keyboard": b"maybe"}
    home.set_settings("Mines", damaged | {"custom-columns": 5000, "custom-density": -1.0})
    home.set_settings(
        "Mines/shell",
        {"window-width": -5, "color-scheme": "sepia", "shortcuts": {"mark": ["<No>such key"]}},
    )
    app.restart(home.path / "board.txt")
    assert main_colour(app) == usual
    app.key("space")
    assert app.content(0, 0) == "flagged"
    assert click_and_read(app, 1, 0, 1) == ["2"]
    Preferences(app, "Custom")
    app.wait_for_text("20 × 15, 60 mines")
