"""Plays the installed games. build-aux/check-installs runs this, with PARLOUR_INSTALL=KIND:PATH."""

import os
import re
import subprocess
from pathlib import Path

import polib
import pytest
from backgammon_table import Table, xgid
from harness import ROOT, App, Mines
from harness.bus import Bus
from tour import Tour

KIND, _, PLACE = os.environ["PARLOUR_INSTALL"].partition(":")
FLATPAK = "org.parlour.Games"
PICTURES = ROOT / "target/installs" / KIND


class Installed:
    """The games, as the player's desktop finds them."""

    def __init__(self, home):
        self.home = home
        self.env = {}
        if KIND == "flatpak":
            self.share = Path(os.environ["FLATPAK_USER_DIR"]) / "exports/share"
            # Flatpak finds the accessibility bus through the desktop's own session bus.
            self.env["DBUS_SESSION_BUS_ADDRESS"] = os.environ["DBUS_SESSION_BUS_ADDRESS"]
            home.bus = Bus(self.env["DBUS_SESSION_BUS_ADDRESS"])
            self.reinstall()
        else:
            self.share = Path(PLACE) / "share"
            self.env["PATH"] = f"{PLACE}/bin:{os.environ['PATH']}"
        self.env["XDG_DATA_DIRS"] = f"{self.share}:/usr/share"

    def reinstall(self):
        flatpak = ["flatpak", "--user"]
        if not subprocess.run([*flatpak, "info", FLATPAK], capture_output=True).returncode:
            subprocess.run([*flatpak, "uninstall", "--noninteractive", FLATPAK], check=True)
        subprocess.run([*flatpak, "install", "--noninteractive", "--no-deps", PLACE], check=True)

    def command(self, name):
        if KIND == "flatpak":
            return ["flatpak", "run", f"--command={name}", FLATPAK]
        return [f"{PLACE}/bin/{name}"]

    def start(self, game, *arguments, **options):
        """From the desktop file, unless there are arguments or the install has none."""
        command = self.command(f"parlour-{game.lower()}")
        if KIND != "cargo" and not arguments:
            # gio returns at once, but cat lasts as long as the game does.
            entry = self.share / f"applications/{FLATPAK}.{game}.desktop"
            command = ["sh", "-c", 'gio launch "$0" 2>&1 | cat', entry]
        kind = Mines if game == "Mines" else App
        return self.home.start(kind, game, arguments, command=command, env=self.env, **options)


@pytest.fixture
def installed(home):
    yield Installed(home)
    # A signal to the launcher would not reach into the sandbox.
    for app in home.apps:
        for window in reversed(app.windows()[1:]):
            app.dismiss(window)
        if app.windows():
            leave(app)


def leave(app):
    app.key("ctrl+q")
    app.wait_for_exit()


def test_mines_keeps_its_settings_and_scores(installed):
    app = installed.start("Mines")
    app.size = (8, 8)
    for cell in (app.cell(x, y) for y in range(8) for x in range(8)):
        app.click(cell)
        if re.search("won|lost", app.status()):
            break
    assert re.search("won|lost", app.status())
    app.screenshot(PICTURES / "mines.png")
    leave(app)

    # One mine among so many cells is nearly always won by the first click.
    app = installed.start("Mines", "--size", "30x20", "--mines", 1)
    app.key("Return")
    while "won" not in app.status():
        app.key("ctrl+n", "Return")
    time = re.search(r"\d+\.\d\d", app.status())[0]
    leave(app)

    app = installed.start("Mines")
    app.key("ctrl+m")
    app.find(role="menu bar")
    leave(app)
    if KIND == "flatpak":
        installed.reinstall()

    app = installed.start("Mines")
    app.find(role="menu bar")
    app.key("ctrl+h")
    app.focus("High Scores")
    app.find(re.compile(re.escape(time)), within=app.front())
    app.screenshot(PICTURES / "high-scores.png")


def test_backgammon_is_won_and_keeps_its_settings(installed):
    app = installed.start("Backgammon")
    app.screenshot(PICTURES / "backgammon.png")
    app.key("ctrl+m")
    app.find(role="menu bar")
    leave(app)

    app = installed.start("Backgammon")
    app.find(role="menu bar")
    app.set_clipboard(xgid(white={2: 1, 1: 1}, black={6: 5}, dice="21"))
    app.key("ctrl+v")
    table = Table(app)
    app.wait_until(lambda: table.checkers().get(2) == 1, "the pasted position")
    table.type("2/off 1/off")
    app.key("Return")
    app.wait_for_status("won")


def visit_every_window(app, wanted):
    def photograph(window, where):
        app.screenshot(PICTURES / app.game.lower() / f"{window.name}, {where}.png")

    assert set(wanted.split(", ")) <= Tour(app, photograph).run()


def test_every_window_of_mines_opens_after_a_game(installed):
    app = installed.start("Mines", "--size", "30x20", "--mines", 1, "--seed", 1)
    app.key("Return")
    app.wait_for_status("won")
    wanted = "About, Board of the Day, Handbook, High Scores, Keyboard Shortcuts, Preferences"
    visit_every_window(app, f"{wanted}, Learn, Replay, Report a Bug, Statistics")


def test_every_window_of_backgammon_opens_after_a_game(installed):
    app = installed.start("Backgammon", "--position", xgid({2: 1, 1: 1}, {6: 5}, dice="21"))
    Table(app).type("2/off 1/off")
    app.key("Return")
    app.wait_for_status("won")
    wanted = "About, Analysis Board, Dice Statistics, Forfeit This Game?, Handbook"
    wanted += ", Keyboard Shortcuts, Library, Network Game, New Match, Players, Preferences"
    wanted += ", Report a Bug"
    visit_every_window(app, f"{wanted}, Resign This Game?, Review, Save Game, Saved Games")


@pytest.mark.parametrize(("game", "title"), [("Mines", "Minen"), ("Backgammon", "Backgammon")])
def test_the_games_speak_german(installed, game, title):
    app = installed.start(game, language="de")
    assert app.titles()[0].startswith(title)
    german = polib.pofile(str(ROOT / "po/de.po")).find("Main Menu")
    assert german and german.translated(), "po/de.po lacks the main menu's name"
    app.find(german.msgstr)
    app.screenshot(PICTURES / f"{game.lower()}-de.png")


@pytest.mark.skipif(KIND == "cargo", reason="the package parlour holds the games alone")
def test_the_command_line_runs(installed):
    command = [*installed.command("parlour-cli"), "mines", "generate", "--size", "8x8"]
    printed = subprocess.check_output([*command, "--mines", "10", "--json"], text=True)
    assert '"mines"' in printed
