"""Controls stay in their window and clear of toasts, and boards stay still, whatever is said.

A debug build warns of a bad layout in every test. These look for the worst cases.
"""

import time

import pytest
from backgammon_table import QUICK, Table, xgid
from harness import MODERN
from harness.screen import screen
from mines_boards import BOARD, OPENING
from PIL import ImageChops

SIZES = [(1010, 710), (960, 440), (720, 360), (360, 640), (360, 360)]


def is_inside(app, name):
    button, window = app.rect(app.find(name, "push button")), screen().rect(app.windows()[0])
    return button.at(1, 1)[1] <= window.at(1, 1)[1] and button.height >= 20


@pytest.mark.parametrize(
    ("style", "complaint"),
    [
        (".controls button { transform: translateY(200px); }", "“Roll” lies outside its window"),
        ("toastshelf { transform: translateX(-200px); }", "“Roll” lies under a toast"),
    ],
)
def test_a_bad_layout_fails_a_test(home, style, complaint):
    home.set_style(style)
    app = home.backgammon("--position", xgid(), settings=QUICK)
    app.key("ctrl+n")
    app.wait_until(lambda: complaint in app.output(), "a warning")
    with pytest.raises(AssertionError):
        app.assert_no_crash()
    app.kill()
    home.apps.remove(app)


@pytest.mark.parametrize("language", [None, "de", "ar"])
def test_backgammon_keeps_its_buttons_under_a_long_status_and_a_toast(home, language):
    messages = home.path / "messages.txt"
    messages.write_text(f"opening: {'Roll, and do not dawdle. ' * 7}\n")
    settings = QUICK | {"message-file": str(messages)}
    app = home.backgammon("--position", xgid(), settings=settings, language=language)
    app.action("win.hint")
    app.wait_for_text("%" if language != "ar" else "٪")
    app.picture()
    for size in SIZES:
        app.action("win.roll")
        app.action("win.new")
        app.wait_for_text("do not dawdle")
        assert app.resize(*size)[2:] == size
        assert language or is_inside(app, "Roll")


@pytest.mark.parametrize("language", [None, "de"])
def test_mines_keeps_its_buttons_under_a_verdict_and_a_toast(mines, language):
    app = mines(board=["*" * 14] + ["." * 14] * 4, language=language)
    app.key("Return")
    for size in SIZES:
        app.action("win.copy-code")
        assert app.resize(*size)[2:] == size


@pytest.mark.parametrize("size", [(1010, 710), (360, 640)])
def test_a_toast_moves_no_backgammon_board(backgammon, size):
    game = Table(backgammon("--position", xgid(), settings=QUICK))
    app = game.app
    app.resize(*size)
    before = app.rect(game.spot(1)), app.rect(app.find("Roll", "push button"))
    app.key("ctrl+n")
    app.toast("put away")
    app.picture()
    assert (app.rect(game.spot(1)), app.rect(app.find("Roll", "push button"))) == before


def test_a_toast_moves_no_minefield(mines):
    app = mines(board=BOARD)
    app.click_cell(*OPENING)
    before = app.rect(app.board())
    app.key("ctrl+c")
    app.toast("Board code copied")
    app.picture()
    assert app.rect(app.board()) == before


@pytest.mark.parametrize("game", ["mines", "backgammon"])
def test_the_board_keeps_the_keyboard_when_the_layout_changes(home, game):
    app = getattr(home, game)()
    cursor = app.focused().name
    for size in [(360, 640), (1010, 710)]:
        app.resize(*size)
        assert app.focused().name == cursor


def test_a_question_fits_a_low_window(backgammon):
    app = backgammon()
    app.key("ctrl+e")
    app.focus("Analysis Board")
    app.resize(980, 340)
    app.key("i", "Escape")
    app.picture(app.find("Discard", "push button"))
    app.assert_no_crash()


def moves(app, board, act):
    """Whether a board passes through any look but its first and its last, after `act`.

    The screen can be caught halfway through a repaint, so each pixel is judged by itself.
    """
    area, first = app.rect(board), app.picture(board)
    act()
    seen, end = {}, time.monotonic() + 1
    while time.monotonic() < end:
        picture = screen().picture(area)
        seen[picture.tobytes()] = picture
    last = app.picture(board)
    assert last != first
    return any(
        ImageChops.darker(
            ImageChops.difference(it, first), ImageChops.difference(it, last)
        ).getbbox()
        for it in seen.values()
    )


@pytest.mark.skipif(not MODERN, reason="Reduced Motion came with GTK 4.22")
@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_stops_the_dice(backgammon, reduced):
    settings = QUICK | {"animation": "slow"}
    app = backgammon(
        "--position", xgid(), settings=settings, animations=True, reduced_motion=reduced
    )
    assert moves(app, Table(app).board, lambda: app.action("win.roll")) != reduced


@pytest.mark.skipif(not MODERN, reason="Reduced Motion came with GTK 4.22")
def test_reduced_motion_stops_the_fade(mines):
    app = mines(board=BOARD, animations=True, reduced_motion=True)
    app.go_to(*OPENING)
    assert not moves(app, app.board(), lambda: app.key("Return"))


@pytest.mark.parametrize(("game", "least"), [("mines", 270), ("backgammon", 280)])
def test_a_phone_on_its_side_gives_the_board_its_height(home, game, least):
    app = getattr(home, game)()
    app.resize(720, 360)
    board = app.board() if game == "mines" else Table(app).board
    app.wait_until(lambda: app.rect(board).height >= least, "the board to grow")


@pytest.mark.parametrize("size", [(360, 640), (720, 360)])
def test_a_dialog_on_a_phone_has_the_keyboard(mines, size):
    app = mines()
    app.resize(*size)
    for action in ["win.preferences", "win.statistics", "win.shortcuts"]:
        app.action(action)
        app.wait_until(lambda: len(app.titles()) == 2 and app.focused(app.front()), "the focus")
        app.picture()
        app.key("Escape")
        app.wait_until(lambda: len(app.titles()) == 1, "the dialog to close")


@pytest.mark.parametrize("key", ["Tab", "shift+Tab"])
@pytest.mark.parametrize("game", ["mines", "backgammon"])
def test_tab_goes_from_the_board_to_the_header_and_back(home, game, key):
    if game == "mines":
        app = home.mines(board=BOARD)
        app.click_cell(*OPENING)
    else:
        app = home.backgammon("--position", xgid(dice="31"), settings=QUICK)
    board = app.focused().name
    stops = []
    while len(stops) < 20 and board not in stops:
        app.key(key)
        stops.append(app.focused().name)
    assert "Main Menu" in stops and stops[-1] == board, stops
