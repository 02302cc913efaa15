"""The course, Practice and the analysis board."""

import re

import pytest
from harness.accessibility import with_state
from harness.screen import LEFT, RIGHT

INVITATION = "New to Mines? Take the first lesson"
# Below the wall, the numbers read 1-1-2-1-1.
WALL = ["*....", ".*.*.", ".....", "....."]


class Page:
    """The page of Learn that has a board."""

    def __init__(self, app):
        self.app = app
        app.focus("Learn")
        self.board = app.find("Minefield", within=app.front())
        self.advice = app.find("Advice", within=app.front())

    def words(self):
        return " ".join(self.app.tree(self.advice).labels())

    def cursor(self):
        return self.app.tree(self.board).children[0].name

    def press(self, key):
        """Waits for an answer to the key: other words, or another cell to play."""
        before = self.words(), self.cursor()
        self.app.key(key)
        self.app.wait_until(
            lambda: (self.words(), self.cursor()) != before, f"an answer to {key} after {before}"
        )

    def point(self, x, y, size):
        return self.app.rect(self.board).at((x + 0.5) / size[0], (y + 0.5) / size[1])

    def click(self, x, y, size, button=LEFT):
        self.app.click(self.point(x, y, size), button)

    def shrink(self):
        """A control that does not fit draws a warning."""
        assert self.app.resize(720, 1, "Learn").height <= 360
        assert self.app.resize(1, 1, "Learn").width <= 360

    def read_hint(self):
        self.press("h")
        while (count := re.search(r"(\d+) of (\d+)$", self.words())) and count[1] != count[2]:
            self.press("h")


def test_a_newcomer_who_does_what_the_lessons_show_finishes_the_course(mines, home):
    app = mines()
    app.click(app.find(INVITATION, "push button"))
    page = Page(app)
    bar = app.find("Place Flags", within=app.front()).parent
    for _ in range(300):
        buttons = app.tree(bar).find_all(role="push button")
        usable = {button.name for button in with_state(buttons, "sensitive")}
        if "Done" in usable:
            break
        if "Hint" in usable:
            page.read_hint()
        is_to_flag = (
            not usable & {"Continue", "Next Lesson"} and "certainly a mine" in page.cursor()
        )
        page.press("space" if is_to_flag else "Return")
    app.key("Return")
    app.find("11 of 11 lessons done")
    app.key("Escape")
    app.wait_until(lambda: len(app.windows()) == 1, "Learn to close")
    assert "to start" in app.status()
    assert not app.find_all(INVITATION)
    assert len(home.setting("Mines", "lessons-done")) == 11


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_lesson_names_no_button_that_does_something_else(mines, is_swapped):
    swapped = {"left-button": "toggle-mark", "right-button": "reveal"}
    app = mines(settings=swapped if is_swapped else None)
    app.click(app.find(INVITATION, "push button"))
    page = Page(app)
    while "Not that move" not in page.words():
        page.press("Return")
    assert ("To flag, right-click" in page.words()) != is_swapped


def test_the_invitation_blocks_nothing_and_comes_once(mines):
    app = mines(board=WALL)
    app.find(INVITATION)
    place = app.rect(app.board())
    app.click_cell(0, 3)
    app.wait_gone(INVITATION)
    assert app.rect(app.board()) == place
    app.quit()
    app = mines("--level", "easy")
    app.menu("Learn")
    app.wait_for_text("will come back here")
    assert not app.find_all(INVITATION)


def test_a_lost_position_returns_in_practice(mines):
    app = mines(board=WALL)
    app.click_cell(0, 3)
    app.click_cell(1, 1)
    app.wait_for_status("lost")
    app.key("ctrl+l")
    app.wait_for_text("1 position from your games is due")
    app.focus("Learn")
    app.key("Return")
    app.wait_for_text("from a game of yours")
    page = Page(app)
    place = app.rect(page.board)
    # The first position comes upside down.
    page.click(1, 2, (5, 4))
    app.wait_for_text("The ringed cell is certainly a mine")
    page.click(1, 2, (5, 4), RIGHT)
    app.find("2 mines left")
    page.click(2, 2, (5, 4))
    app.wait_for_text("It comes back in a few minutes")
    assert app.rect(page.board) == place
    page.shrink()
    app.click("Done")
    app.wait_for_text("Nothing is due until")


def open_empty_analysis_board(app):
    app.key("ctrl+l")
    app.focus("Learn")
    app.click("Analysis Board")
    app.wait_for_text("paste a position")
    return Page(app)


def test_a_position_is_pasted_painted_proved_and_kept(mines):
    app = mines()
    page = open_empty_analysis_board(app)
    app.set_clipboard("3x3x2\n...\n1.1\n000")
    app.key("ctrl+v")
    app.find("3 × 3, 2 mines")
    app.click("2")
    page.click(1, 1, (3, 3))
    app.wait_for_text("1 cell is certainly safe. 2 cells are certainly mines.")
    app.key("Right")
    assert page.cursor() == "Row 1, column 2: covered, certainly safe"
    page.read_hint()
    assert "safe" in page.words()
    app.drag(page.point(0, 0, (3, 3)), page.point(2, 0, (3, 3)))
    app.wait_for_text("fewer covered neighbours")
    app.key("ctrl+z")
    app.wait_for_text("1 cell is certainly safe")
    app.key("8")
    app.wait_for_text("fewer covered neighbours")
    app.key("ctrl+z")
    app.wait_for_text("1 cell is certainly safe")
    page.shrink()

    app.close_window("Learn")
    app.key("ctrl+l")
    app.focus("Learn")
    app.click("Analysis Board")
    app.wait_for_text("1 cell is certainly safe")
    app.key("ctrl+c")
    app.wait_until(lambda: app.clipboard() == "3x3x2\n...\n121\n000\n", "the position")


def test_the_players_own_key_for_a_hint_works_here_too(mines, home):
    home.set_settings("Mines/shell", {"shortcuts": {"win.hint": ["F7"]}})
    app = mines()
    page = open_empty_analysis_board(app)
    app.set_clipboard("3x3x2\n...\n121\n000")
    app.key("ctrl+v")
    app.wait_for_text("1 cell is certainly safe")
    app.key("F7")
    app.wait_until(lambda: re.search(r"1 of \d+$", page.words()), "a proof's first step")


def test_a_stroke_ends_with_its_board_and_the_position_is_stored_at_once(mines, home):
    app = mines()
    page = open_empty_analysis_board(app)
    small = "3x3x1\n...\n...\n...\n"
    app.set_clipboard(small)
    app.move(page.point(8, 8, (9, 9)))
    app.press()
    app.key("ctrl+v")
    app.find("3 × 3, 1 mine")
    app.move(page.point(1, 1, (3, 3)))
    app.release()
    app.wait_until(
        lambda: small in (home.setting("Mines", "analysis-position") or ""), "the position"
    )


def test_a_stroke_paints_every_cell_and_is_stored_and_undone_as_one(mines, home):
    def stored():
        return home.setting("Mines", "analysis-position") or ""

    app = mines()
    page = open_empty_analysis_board(app)
    app.move(page.point(0, 0, (9, 9)))
    app.press()
    for x in (1, 2, 4):
        app.move(page.point(x, 0, (9, 9)))
        app.picture()
    assert "11111" not in stored()
    app.release()
    app.wait_until(lambda: "\n11111....\n" in stored(), "the position")
    app.key("ctrl+z")
    app.wait_until(lambda: "1" not in stored().partition("\n")[2], "one undo for the stroke")
