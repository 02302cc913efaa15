"""World-wide high scores: the real window with a real server."""

import contextlib
import re
import socket
import socketserver
import ssl
import subprocess
import threading

import pytest
from scores import Server, chromium, query, win


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


@pytest.fixture
def player(mines, server):
    def start(env=None, **changes):
        settings = {"nickname": "Ada", "world-scores": True, "world-server": server.url}
        settings |= {key.replace("_", "-"): value for key, value in changes.items()}
        return mines("--level", "easy", settings=settings, env=env)

    return start


def open_world(app):
    app.action("win.high-scores")
    app.focus("High Scores")
    app.click(app.find("World"))


def open_preferences(app):
    app.action("win.score-preferences")
    app.focus("Preferences")


def outbox(home):
    return query(home.data / "mines.sqlite", "SELECT * FROM outbox")


def test_a_win_shows_on_the_web_page_until_the_player_deletes_it(player, server):
    app = player(nickname="<Ada>", comment="first & best")
    win(app)
    app.wait_for_text("World rank: 1")
    with chromium() as browser:
        browser.get(server.url)
        cells = [it.text for it in browser.find_elements("css selector", "#score-1 td")]
    assert cells[1] == "<Ada>\nfirst & best"
    assert cells[-1].split()[0] in app.status()

    open_world(app)
    app.click(app.find("Your best"))
    app.focus("Replay")

    open_preferences(app)
    app.activate("Delete My World Scores…", "push button")
    app.activate("Delete", "push button")
    app.wait_for_text("1 score deleted")
    assert server.scores() == []


def test_an_offline_win_is_sent_later_exactly_once(player, server, home):
    server.stop()
    app = player()
    win(app)
    app.wait_for_text("The server cannot be reached. Your win will be sent later.")
    app.kill()
    [parcel] = outbox(home)

    server.start()
    app.restart()
    app.wait_until(lambda: not outbox(home), "the win to be sent")
    # As if the game had died before it heard the answer.
    app.kill()
    query(home.data / "mines.sqlite", "INSERT INTO outbox VALUES (?, ?, ?, ?)", *parcel)
    app.restart()
    app.wait_until(lambda: not outbox(home), "the win to be sent again")
    assert [line.split()[3] for line in server.requests()] == ["201", "409"]
    assert len(server.scores()) == 1


def test_a_win_waits_for_a_nickname_that_is_free(player, server):
    server.insert("ADA", 1)
    app = player()
    win(app)
    app.wait_for_text("Your nickname is taken")
    open_preferences(app)
    app.find("Nickname", "text").set_text("Ada L")
    app.close_window("Preferences")
    app.wait_for_text("World rank: 2")
    assert [score["nickname"] for score in server.scores()] == ["ADA", "Ada L"]


def test_nothing_is_sent_while_it_is_off_or_for_a_paused_game(player, server, home):
    app = player(world_scores=False)
    win(app)
    open_world(app)
    app.find("World-wide high scores are off")
    app.activate("Preferences", "push button")
    app.focus("Preferences")
    app.quit()

    app = player()
    win(app, midway=lambda: (app.action("win.pause"), app.action("win.pause")))
    app.wait_for_text("Not sent: the game was paused.")
    app.quit()
    assert server.requests() == [] and outbox(home) == []
    assert not (home.data / "world-identity").exists()


def test_the_world_page_is_paged_and_finds_the_player(player, server):
    for number in range(1, 61):
        server.insert("Ada" if number == 55 else f"Player {number}", number * 1000)
    app = player()
    open_world(app)
    app.wait_for_text("Rank 1: Player 1,")
    app.activate("Next Page")
    app.wait_for_text("Rank 26: Player 26,")
    app.activate("Your rank: 55 of 60", "push button")
    app.find("Your best", within=app.find(re.compile("^Rank 55: Ada")))

    server.stop()
    app.activate("Previous Page")
    app.find("The server cannot be reached.")
    server.start()
    app.activate("Try Again", "push button")
    app.wait_for_text("Rank 1: Player 1,")


def test_the_last_page_keeps_the_keyboard(player, server):
    for number in range(1, 31):
        server.insert(f"Player {number}", number * 1000)
    app = player()
    open_world(app)
    app.wait_for_text("Rank 1: Player 1,")
    app.click("Next Page")
    app.wait_for_text("Rank 26: Player 26,")
    app.wait_until(lambda: app.focused(app.front()).name == "Previous Page", "the focus")


def test_a_silent_server_holds_up_neither_play_nor_quitting(player, home):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        app = player(world_server=f"127.0.0.1:{silent.getsockname()[1]}")
        win(app)
        app.wait_for_text("Sending your win…")
        app.action("win.new")
        app.wait_for_status("to start")
        app.quit()
    assert len(outbox(home)) == 1


@pytest.fixture
def https(server, tmp_path):
    """A TLS proxy before the server: its address, and its self-signed certificate."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    def relay(connection, *_):
        with (
            contextlib.suppress(OSError),
            context.wrap_socket(connection, server_side=True) as outer,
            socket.create_connection(("127.0.0.1", server.port)) as inner,
        ):
            inner.sendall(outer.recv(65536).replace(b"\r\n", b"\r\nConnection: close\r\n", 1))
            outer.sendall(inner.makefile("rb").read())

    with socketserver.TCPServer(("127.0.0.1", 0), relay) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        yield f"https://127.0.0.1:{proxy.server_address[1]}", certificate
        proxy.shutdown()


def test_https_trusts_the_systems_certificates_and_no_others(player, server, https):
    address, certificate = https
    server.insert("Bo", 1000)
    app = player(world_server=address)
    open_world(app)
    app.find("No secure connection to the server could be made.")
    app.quit()

    app = player(world_server=address, env={"SSL_CERT_FILE": str(certificate)})
    open_world(app)
    app.wait_for_text("Rank 1: Bo,")
