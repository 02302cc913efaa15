"""Rebinding keys, lone modifiers and keyboard layouts."""

import pytest
from shell_controls import add_key, close_editor, open_editor, press_new_key

BOARD = ["..*..", "*...*", ".....", "....*"]


def test_rebound_keys_work_at_once_and_after_a_restart(mines, home):
    app = mines(board=BOARD)
    open_editor(app)
    app.click(app.find("New", "list item"))
    press_new_key(app, "F5")
    add_key(app, "Toggle Mark", "f")
    close_editor(app)
    for _ in range(2):
        app.key("f", "ctrl+n")
        assert app.content(0, 0) == "flagged"
        app.key("F5")
        assert app.content(0, 0) == "covered"
        app.restart(home.path / "board.txt")
    app.key("ctrl+question")
    app.focus("Keyboard Shortcuts")
    app.find("F5", "label")


def test_a_conflict_is_named_and_a_lone_modifier_can_move(mines, home):
    app = mines(board=BOARD)
    open_editor(app)
    for answer in ["Cancel", "Reassign"]:
        assert not home.setting("Mines/shell", "shortcuts")
        add_key(app, "Toggle Mark", "Shift_R")
        app.wait_for_text("Shift is already used for “Reveal”")
        app.activate(answer)
        app.wait_gone("Reassign")
    close_editor(app)
    app.key("Shift_L")
    assert app.content(0, 0) == "flagged"


def test_resetting_one_command_and_all(mines, home):
    home.set_settings("Mines/shell", {"shortcuts": {"mark": ["f"], "reveal": ["r"]}})
    app = mines(board=BOARD)
    open_editor(app)
    app.activate("Reset the keys for “Toggle Mark”")
    app.wait_until(lambda: home.setting("Mines/shell", "shortcuts") == {"reveal": ["r"]})
    app.activate("Reset All")
    app.wait_for_text("Give every command its default keys?")
    app.find("Reset All", "push button", within=app.front()).activate()
    app.wait_gone("Reset the keys for “Reveal”")
    close_editor(app)
    app.key("r")
    assert app.content(0, 0) == "covered"
    app.key("Return")
    assert app.content(0, 0) == "1"


def test_a_modifier_in_a_combination_plays_nothing(mines):
    app = mines(board=BOARD)
    app.move(app.cell(4, 3))
    app.key("shift+F1", "Escape", "shift+ctrl", "shift+x")
    for button in [2, 5]:
        with app.holding("shift"):
            app.press(button)
            app.release(button)
    assert app.content(0, 0) == "covered"
    app.key("Left", "Shift_L")
    assert app.content(0, 0) == "1"


@pytest.mark.usefixtures("non_latin_layout")
def test_letters_work_on_a_non_latin_layout(mines):
    key_c, key_p = "54", "33"
    app = mines(board=BOARD)
    app.key("Return", "Down", "space", "Up", key_c)
    assert app.content(1, 0) == "2"
    app.key(key_p)
    assert app.action_state("win.pause")
