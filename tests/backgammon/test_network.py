"""Two real windows, playing each other over loopback."""

import contextlib
import json
import re
import socket
import threading

import pytest
from backgammon_table import QUICK, Table, enter

LOOPBACK = "127.0.0.1"


class Line:
    """A relay to the host, which can be cut, and can slip a line in."""

    def __init__(self, address):
        self.host = (LOOPBACK, int(address.removeprefix(f"{LOOPBACK}:")))
        self.listener = socket.create_server((LOOPBACK, 0))
        self.address = f"{LOOPBACK}:{self.listener.getsockname()[1]}"
        self.ends = []
        self.is_up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while guest := self.listener.accept()[0]:
                if not self.is_up:
                    guest.close()
                    continue
                self.ends = [guest, socket.create_connection(self.host)]
                for ends in (self.ends, self.ends[::-1]):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._forward, args=ends, daemon=True).start()

    @staticmethod
    def _forward(source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def cut(self):
        self.is_up = False
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def slip_to_host(self, message):
        self.ends[1].sendall(json.dumps(message).encode() + b"\n")


def open_lobby(home, name):
    app = home.backgammon(settings=QUICK | {"match-length": 2, "tutor": True})
    game = Table(app)
    app.action("win.network")
    app.find("Your Name", "text").set_text(name)
    return game


def join(app, address, code):
    app.activate("Join a Game", "page tab")
    app.find("Address", "text").set_text(address)
    app.find("Join Code", "text").set_text(code)
    app.activate("Connect")


@pytest.fixture
def lobby(new_home):
    """A host who is waiting, a guest about to join, the line between them, and the code."""
    host = open_lobby(new_home(), "Ann")
    host.app.find(role="check box").activate()
    host.app.wait_until(
        lambda: "checked" in host.app.find(role="check box").states, "loopback only"
    )
    host.app.activate("Start Hosting")
    host.app.find("Waiting for the other player…")
    address, code = (
        host.app.tree(host.app.find(row, "list item")).labels()[1]
        for row in ("Address", "Join Code")
    )
    guest = open_lobby(new_home(), "Bo")
    guest.app.focus("Network Game")
    guest.app.click("Join a Game")
    line = Line(address)
    yield host, guest, line, code
    line.listener.close()


def meet(lobby):
    host, guest, line, code = lobby
    join(guest.app, line.address, code.lower())
    for game in (host, guest):
        game.app.find("Connected")
        game.app.wait_gone("Start Hosting")
    return host, guest, line


def answer(game, action):
    """Gives a command, and waits for the two machines to agree on it."""
    before = game.app.status()
    game.app.action(f"win.{action}")
    game.app.wait_until(lambda: game.app.status() != before, f"an answer to {action}")


def open_game(host, guest):
    """Rolls until there is no tie, and returns who starts and who waits."""
    while not (starters := [game for game in (host, guest) if "Your move" in game.app.status()]):
        if all("Waiting" not in game.app.status() for game in (host, guest)):
            guest.app.action("win.roll")
    return (host, guest) if starters == [host] else (guest, host)


def move(game):
    app = game.app
    if "Your move" in app.status():
        app.focus("Backgammon")
        game.type_best_play()
        app.wait_for_status("Confirm")
    answer(game, "confirm")


def test_a_match_is_finished_across_a_cut_connection(lobby):
    host, guest, line = meet(lobby)
    assert not host.app.action_enabled("win.hint")
    first, second = open_game(host, guest)
    move(first)
    second.app.wait_for_status("Roll")
    answer(second, "double")
    first.app.wait_for_status("Take or pass")
    answer(first, "take")
    second.app.wait_for_status("Roll")

    line.cut()
    for game in (host, guest):
        game.app.wait_for_status("Connection lost")
    second.app.action("win.roll")
    first.app.focus("Backgammon")
    first.app.click("Chat message")
    enter(first.app, "<b>still there?")
    line.is_up = True
    second.app.wait_for_text(": <b>still there?")
    second.app.wait_until(lambda: not re.search("Roll|lost", second.app.status()), "the roll")

    mover, other = second, first
    move(mover)
    while "match" not in mover.app.status():
        mover, other = other, mover
        mover.app.wait_for_status("Roll")
        answer(mover, "roll")
        move(mover)
    assert "You won the match" in mover.app.status()
    other.app.wait_for_status("You lost the match")
    assert host.moves() == guest.moves()
    assert sorted(host.score()) == sorted(guest.score())
    for game in (host, guest):
        game.app.find("Leave", "push button")
        game.app.action("win.library")
        game.app.wait_for_text(" against ")


def test_a_wrong_code_and_an_illegal_move_are_told_and_the_match_is_kept(lobby):
    host, guest, line, code = lobby
    join(guest.app, line.address, "AAAAAA" if code != "AAA-AAA" else "BBBBBB")
    guest.app.find("The join code is wrong.")
    host.app.find("Someone tried a wrong code.")
    meet(lobby)
    move(open_game(host, guest)[0])
    host.app.wait_until(lambda: host.moves() == guest.moves(), "the move")
    moves = host.moves()

    line.slip_to_host({"act": {"play": [{"from": 24, "die": 6}]}})
    host.app.wait_for_text("The other computer sent an illegal move.")
    guest.app.wait_for_text("The other computer refused a message")
    assert host.moves() == guest.moves() == moves
    host.app.wait_until(lambda: host.app.action_enabled("win.hint"), "a local game")
