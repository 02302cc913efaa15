"""Each option is changed in the real window, takes effect at once, and survives a restart."""

import pytest
from harness.screen import MIDDLE, RIGHT, SCROLL_UP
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
    preferences.toggle("Enable the ? Mark")
    preferences.toggle("Left Click on a Number Autoreveals")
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
    preferences.choose("Left Button", TOGGLE_FLAG)
    preferences.choose("Middle Button", TOGGLE_QUESTION)
    app.find("No button reveals cells.")
    preferences.choose("Right Button", REVEAL)
    app.wait_gone("No button reveals cells.")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        assert click_and_read(app, 4, 0, 1, 2) == ["flagged", "covered"]
        assert click_and_read(app, 4, 0, MIDDLE, 2) == ["question mark", "covered"]
        assert click_and_read(app, 0, 0, RIGHT) == ["1"]


def test_a_mouse_button_can_autoreveal_or_do_nothing(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app)
    preferences.choose("Middle Button", NOTHING)
    preferences.choose("Right Button", AUTOREVEAL)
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
    preferences.toggle("Shift and Ctrl Play When Pressed Alone")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        app.key("Shift_L")
        assert app.content(0, 0) == "covered"
        app.key("Return")
        assert app.content(0, 0) == "1"

    app.key("Right")
    preferences = Preferences(app)
    preferences.toggle("Enable the Keyboard")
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
    preferences.choose("First Click", 1)
    preferences.close()
    assert app.content(3, 3) == "empty"
    app.restart(*dense)
    assert first_click().isdigit()


def test_pausing_when_the_focus_is_lost(mines, backgammon):
    other = backgammon()
    app = mines(board=BOARD)
    app.key("Return")
    other.focus()
    app.picture()
    assert not app.action_state("win.pause")
    preferences = Preferences(app)
    preferences.toggle("Pause When the Window Loses Focus")
    preferences.close()
    for _ in now_and_after_a_restart(app):
        app.key("Return")
        assert not app.action_state("win.pause")
        other.focus()
        app.wait_until(lambda: app.action_state("win.pause"), "a pause")


def test_themes_and_dark(mines):
    app = mines(board=BOARD)
    seen = [main_colour(app)]
    for title, position in [("Theme", 1), ("Theme", 2), ("Theme", 3), ("Light or Dark", 2)]:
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
    preferences.choose("Pocket Theme", 1)
    preferences.close()
    classic = main_colour(app)
    assert classic != display
    app.restart()
    assert main_colour(app) == classic


def test_a_colour_button_changes_the_preview_and_the_board(mines):
    app = mines(board=BOARD)
    preferences = Preferences(app, "Appearance")
    preferences.press("Covered Cell")
    app.focus("Covered Cell")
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
    buttons |= {"Flag": "flag", "Explosion": "explosion", "Wrong Flag": "wrong-flag"}
    for name, key in (buttons | {"Open Cell": "open"}).items():
        assert home.setting("Mines", f"color-{key}") is None
        preferences.press(name)
        app.focus(name)
        app.click("Very Light Green")
        app.activate("Select")
        app.wait_until(lambda key=key: home.setting("Mines", f"color-{key}"), "the colour")


def test_passing_through_the_density_keeps_an_exact_mine_count(mines):
    app = mines("--size", "100x100", "--mines", 1234)
    preferences = Preferences(app, "Custom")
    app.click(app.rect(preferences.find("Mine Density (%)", "spin button")).at(0.1, 0.5))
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
    preferences.toggle("Fit the Window")
    preferences.set_number("Size in Pixels", 20)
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
    assert preferences.number("Mine Density (%)") == 20
    preferences.set_number("Columns", 1000)
    assert preferences.find("Columns", "slider").value == 1000
    preferences.find("Columns", "slider").set_value(10)
    preferences.set_number("Rows", 6)
    app.wait_for_text("10 × 6, 12 mines")
    preferences.set_number("Mines", 15)
    assert preferences.number("Mine Density (%)") == 25
    preferences.close()
    assert app.content(0, 0) == "1"

    app.restart()
    Preferences(app, "Custom").close("Play Custom Game")
    app.key("ctrl+End")
    assert app.cursor() == "Row 6, column 10: covered"
    app.wait_for_text("15 mines")


@pytest.mark.parametrize("way_out", ["Cancel", "Escape", "Undo Changes"])
def test_cancel_undoes_all_even_defaults(mines, home, way_out):
    is_kde = way_out != "Undo Changes"
    desktop = {"XDG_CURRENT_DESKTOP": "KDE" if is_kde else "GNOME"}
    app = mines(board=BOARD, settings={"theme": "classic", "question-marks": False}, env=desktop)
    classic = main_colour(app)
    preferences = Preferences(app)
    if is_kde:
        preferences.press("Defaults")
    else:
        assert not app.find_all("OK")
        app.menu("Restore Defaults")
    app.wait_until(lambda: home.setting("Mines", "theme") is None, "the defaults")
    preferences.toggle("Enable the Keyboard")
    app.wait_until(lambda: home.setting("Mines", "keyboard") is False, "the change")
    if way_out == "Cancel":
        preferences.close("Cancel")
    elif way_out == "Escape":
        app.key("Escape")
    else:
        app.menu(way_out)
        preferences.close()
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


def test_search_leads_to_a_row_on_another_page(mines, home):
    app = mines()
    Preferences(app)
    app.key("ctrl+f")
    app.type("qqq")
    app.find("No Results Found")
    app.key("ctrl+a")
    app.type("colours")
    app.find("Colours", within=app.find("Search", "list"))
    app.key("ctrl+a")
    app.type("fit the")
    app.key("Return")
    app.wait_until(lambda: app.focused().name == "Fit the Window", "the row")
    # This row is switched off, and leads to its switch.
    app.key("ctrl+f", "ctrl+a")
    app.type("size in pix")
    app.key("Return")
    app.wait_until(lambda: app.focused().name == "Fit the Window", "the row")
    app.key("space")
    app.wait_until(lambda: home.setting("Mines", "fit-window") is False, "the change")


@pytest.mark.parametrize("game", ["Mines", "Backgammon"])
def test_opening_the_preferences_stores_nothing(home, game):
    app = getattr(home, game.lower())()
    Preferences(app).close()
    app.quit()
    assert all(
        home.setting(game, key) is None for key in ["keyboard", "nickname", "sound", "theme"]
    )


def test_a_dialog_may_close_while_its_list_overshoots(mines):
    app = mines()
    app.action("win.preferences")
    for _ in range(3):
        app.focus("Preferences")
        app.picture()
        app.click(app.rect(app.find("Rules", "label")).at(), SCROLL_UP)
        # The new dialog takes the place of the old, and keeps the main loop busy meanwhile.
        app.action("win.preferences")
    app.picture()
    app.assert_no_crash()
