"""The menubar, the window's size, and what the Help menu opens."""

import re

import pytest
from harness.screen import RIGHT

BOARD = ["..*..", "*...*", ".....", "....*"]


def has_menubar(app):
    return bool(app.find_all(role="menu bar"))


def test_the_menubar_replaces_the_primary_menu_and_is_remembered(mines):
    app = mines(board=BOARD)
    assert not has_menubar(app)
    app.key("ctrl+m")
    assert not app.find_all("Main Menu", "toggle button")
    app.restart()
    app.find(role="menu bar")
    app.key("F10")
    app.choose_item("Choose Level")
    app.choose_item("Expert")
    app.key("ctrl+End")
    assert app.cursor() == "Row 16, column 30: covered"


def test_kde_starts_with_a_menubar_and_a_right_click_brings_it_back(mines):
    app = mines(board=BOARD, env={"XDG_CURRENT_DESKTOP": "KDE"})
    assert has_menubar(app)
    app.key("ctrl+m")
    assert not has_menubar(app)
    app.click_cell(0, 0, RIGHT)
    assert not app.menu_items("Show Menubar")
    app.click("Status", RIGHT)
    app.choose_item("Show Menubar")
    app.find(role="menu bar")
    assert app.content(0, 0) == "flagged"


def test_the_board_has_the_keys_again_after_a_menu(mines):
    app = mines(board=BOARD)
    app.click("Choose Level")
    app.choose_item("Normal")
    app.key("space", "F10", "Escape", "Right")
    assert app.cursor() == "Row 1, column 2: covered"
    assert app.content(0, 0) == "flagged"


def test_the_window_keeps_its_size(mines):
    app = mines("--level", "easy")
    assert app.resize(360, 640).width == 360
    size = app.resize(731, 677)[2:]
    app.restart()
    assert app.content_size()[2:] == size


def test_whats_this_explains_and_plays_nothing(mines):
    app = mines(board=BOARD)
    app.key("shift+F1")
    app.click("Status")
    app.wait_for_text("The status line says")
    app.key("Escape", "shift+F1")
    app.wait_gone(re.compile("The status line says"))
    app.click_cell(0, 0)
    app.wait_for_text("The minefield. A number")
    # Well away from the explanation, which may not take clicks yet.
    app.click("Status")
    app.wait_gone(re.compile("The minefield. A number"))
    app.key("shift+F1", "Return", "Shift_L", "Escape")
    assert app.content(0, 0) == "covered"
    app.key("Return")
    assert app.content(0, 0) == "1"


def test_the_handbook_has_drawn_patterns_and_the_players_own_keys(mines, home):
    home.set_settings("Mines/shell", {"shortcuts": {"mark": ["F7"]}})
    app = mines()
    app.key("F1")
    app.focus("Handbook")
    app.click(app.find("Common Patterns", "list item"))
    assert len(app.picture(app.find("No Other Place", "image")).getcolors(1 << 24)) > 20
    app.click(app.find("Controls", "list item"))
    app.find("F7", "label")
    app.key("Escape")
    app.wait_until(lambda: "Handbook" not in app.titles(), "the handbook to close")


def test_a_bug_report_is_copied_and_saved_with_the_versions(mines, home):
    app = mines(env={"XDG_CURRENT_DESKTOP": "XFCE"})
    app.action("win.report-bug")
    app.focus("Report a Bug")
    app.type("no pause")
    app.activate("Copy")
    app.wait_for_text("Report copied")
    report = app.clipboard()
    assert re.match(r"no pause\n\nMines \S+\nGTK 4\S+\nlibadwaita 1\S+\nDesktop: XFCE", report)
    app.activate("Save…")
    app.choose_file(home.path / "bug.txt")
    app.wait_for_text("Saved “")
    assert (home.path / "bug.txt").read_text() == report


def test_about_names_the_versions(mines):
    app = mines(env={"XDG_CURRENT_DESKTOP": "XFCE"})
    app.menu("About Mines")
    app.click(app.find("Details", "label"))
    app.find(re.compile(r"GTK 4\S+\s+libadwaita 1\S+\s+Desktop: XFCE"))
    app.activate("Close", "push button")
    app.wait_until(lambda: "About" not in app.titles(), "it to close")


def test_every_window_fits_a_phone(mines):
    app = mines()
    for action, title in [
        ("preferences", "Preferences"),
        ("handbook", "Handbook"),
        ("shortcuts", "Keyboard Shortcuts"),
        ("configure-shortcuts", "Keyboard Shortcuts"),
        ("report-bug", "Report a Bug"),
    ]:
        app.action(f"win.{action}")
        app.focus(title)
        assert app.resize(360, 640, title).width == 360, title
        app.close_window(title)


def test_a_menu_takes_keys_after_its_focused_item_is_greyed_out(mines):
    app = mines(board=BOARD)
    app.key("F10")
    app.wait_until(lambda: app.focused().name == "Show Odds" or app.key("Down"), "the item")
    app.action("win.pause")
    app.key("space", "Return", "Escape")
    app.assert_no_crash()


@pytest.mark.parametrize("game", ["Mines", "Backgammon"])
def test_the_primary_menu_is_short_and_ends_as_gnomes_do(home, game):
    app = getattr(home, game.lower())()
    app.key("F10")
    app.wait_until(app.menu_items, "the menu")
    items = []
    while (name := app.focused().name) not in items:
        items.append(name)
        app.key("Down")
    assert len(items) <= 12
    assert items[-4:] == ["Preferences", "Keyboard Shortcuts", "Help", f"About {game}"]
