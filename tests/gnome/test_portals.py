"""Opening, saving and printing through the desktop's portals, as the Flatpak does."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from backgammon_table import Table, xgid
from gi.repository import Gio, GLib
from harness import Node, wait_until
from harness.accessibility import ROOT_PATH, applications, read_tree
from harness.bus import Call
from harness.screen import screen
from mines_boards import BOARD, OPENING
from shell_controls import Preferences

DOCUMENTS = "org.freedesktop.portal.Documents"
BACKEND = "org.freedesktop.impl.portal.desktop.gtk"
IS_FOLDER = 8
SECONDS_TO_CLOSE = 3
PRINTED = Path.home() / "output.pdf"


def portal_window():
    """Waits until a window of the portal has the keyboard."""

    def active():
        roots = [read_tree(Node(name, ROOT_PATH)) for name in applications("xdg-desktop-portal")]
        return [window for root in roots for window in root.children if "active" in window.states]

    return wait_until(active, "the portal's window")[0]


def answer(app, act):
    """The portal's windows ignore an answer until they have looked at the folder or printer."""

    def closed():
        act()
        # An answer too many would reach the game.
        deadline = time.monotonic() + SECONDS_TO_CLOSE
        while not is_back() and time.monotonic() < deadline:
            time.sleep(0.05)
        return is_back()

    def is_back():
        return screen().active() in app.windows()

    app.wait_until(lambda: is_back() or closed(), "the portal's window to close")


def choose_file(app, path):
    window = portal_window()
    screen().key("ctrl+l")
    (entry,) = wait_until(
        lambda: [n for n in read_tree(window).find_all(role="text") if "focused" in n.states]
    )
    entry.set_text(str(path))
    answer(app, lambda: screen().key("Return"))


def print_to_file(app):
    PRINTED.unlink(missing_ok=True)
    app.action("win.print")
    window = portal_window()
    (printer,) = wait_until(lambda: read_tree(window).find_all("Print to File", "table cell"))
    printer.call("Component.GrabFocus")
    answer(
        app, lambda: window.find_all("Print", "push button")[0].call("Action.DoAction", "(i)", 0)
    )
    app.wait_until(lambda: PRINTED.exists() and b"%%EOF" in PRINTED.read_bytes()[-16:], "the PDF")
    renew_portal(app.home.bus)
    return subprocess.check_output(["pdftotext", PRINTED, "-"], text=True)


def renew_portal(bus):
    """xdg-desktop-portal-gtk 1.15 closes descriptor 0 after each print dialog. From the second
    on, that can be the document. The desktop's bus starts it anew when it is next needed."""
    daemon = "org.freedesktop.DBus"

    def ask(method):
        return bus.call(Call(daemon, "/", f"{daemon}.{method}", "(s)", (BACKEND,)))[0]

    os.kill(ask("GetConnectionUnixProcessID"), signal.SIGTERM)
    wait_until(lambda: not ask("NameHasOwner"), "the portal to end")


def test_mines_prints_saves_and_opens(mines, tmp_path):
    app = mines(board=BOARD)
    app.click_cell(*OPENING)
    app.wait_for_status("to go")
    assert "Mines left: 4" in print_to_file(app)
    app.wait_for_status("paused")
    app.action("win.pause")
    app.wait_for_status("to go")
    app.picture()

    app.click_cell(0, 0)
    app.wait_for_status("lost")
    file = tmp_path / "game.evf"
    app.action("win.save-replay")
    choose_file(app, file)
    app.wait_for_text("Saved “game.evf”")
    app.action("win.open")
    choose_file(app, file)
    app.focus("Replay")
    app.key("End")
    app.wait_for_text("Move 2 of 2")


def test_backgammon_prints_saves_and_opens(table, tmp_path):
    game = table("--position", xgid(dice="31"))
    app = game.app
    game.type("8/5 6/5")
    app.wait_for_status("Confirm")
    app.key("Return")
    app.wait_for_status("Your turn")
    moves, file = game.moves(), tmp_path / "match.mat"
    assert "3-1: 8/5 6/5" in print_to_file(app)

    app.action("win.export")
    choose_file(app, file)
    app.wait_for_text("Saved “match.mat”")
    app.key("ctrl+n", "ctrl+o")
    app.activate("Open a File…", "push button")
    choose_file(app, file)
    app.wait_until(lambda: Table(app).moves() == moves, "the exported match")


def as_in_the_sandbox(path):
    """The path under which the document portal hands a file or folder to a Flatpak."""
    handles = Gio.UnixFDList.new_from_array([os.open(path, os.O_PATH)])
    arguments = GLib.Variant("(ahusas)", ([0], IS_FOLDER * path.is_dir(), "", []))
    method = (DOCUMENTS, "/org/freedesktop/portal/documents", DOCUMENTS, "AddFull")
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    reply, _ = bus.call_with_unix_fd_list_sync(*method, arguments, None, 0, -1, handles)
    return Path(os.environ["XDG_RUNTIME_DIR"], "doc", reply[0][0], path.name)


@pytest.mark.skipif(not Path("/dev/fuse").exists(), reason="the document portal needs FUSE")
def test_a_chosen_file_or_folder_is_shown_where_the_player_put_it(table, tmp_path):
    folder, keys = tmp_path / "Zoë’s logs", tmp_path / "keys.txt"
    folder.mkdir()
    keys.write_text("1,x\n")
    paths = {"log_folder": folder, "key_file": keys}
    app = table(**{key: str(as_in_the_sandbox(path)) for key, path in paths.items()}).app
    Preferences(app).press("Files", "page tab")
    for path in paths.values():
        app.find(str(path), "label")
