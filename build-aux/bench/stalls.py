"""The program behind build-aux/bench/stalls.

A thread asks the game over D-Bus, again and again, for something that only its main loop can
answer. A stall is the wait for one answer. The processor time that the main thread used during
that wait leaves out what other programs took.
"""

import argparse
import contextlib
import hashlib
import json
import re
import secrets
import socket
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import ROOT, App, Home
from harness.bus import Call

HUGE = ("--size", "1000x1000", "--mines", 200_000)


def main_thread_seconds(app: App) -> float:
    return int(Path(f"/proc/{app.process.pid}/schedstat").read_text().split()[0]) / 1e9


def wait_until_idle(app: App) -> None:
    before = -1.0
    while (now := main_thread_seconds(app)) - before > 0.1:
        before = now
        time.sleep(1)


@contextlib.contextmanager
def watching(app: App, title: str) -> Iterator[None]:
    path = "/" + app.application_id.replace(".", "/")
    question = Call(app.application_id, path, "org.gtk.Actions.List")
    stalls, done = [], threading.Event()

    def ask() -> None:
        while not done.wait(0.005):
            start, used = time.monotonic(), main_thread_seconds(app)
            app.home.bus.call(question)
            stalls.append((time.monotonic() - start, main_thread_seconds(app) - used))

    wait_until_idle(app)
    thread, start = threading.Thread(target=ask, daemon=True), time.monotonic()
    thread.start()
    yield
    wait_until_idle(app)
    done.set()
    thread.join()
    wall, processor = (max(column) * 1000 for column in zip(*stalls, strict=True))
    took = time.monotonic() - start
    print(f"{title}: stall {wall:.0f} ms, {processor:.0f} ms of processor time, in {took:.0f} s")


def printing(home: Home) -> None:
    app, pdf = home.mines(*HUGE), home.path / "board.pdf"
    app.key("Return")
    with watching(app, "Printing a million cells"):
        app.action("win.export-pdf", str(pdf))
        app.wait_until(lambda: pdf.exists() and b"%%EOF" in tail(pdf), "the PDF", timeout=600)


def tail(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 16))
        return file.read()


def saved_games(home: Home) -> None:
    game = ROOT / "tests/releases/1/data/parlour/backgammon/current.backgammon"
    (folder := home.data / "backgammon/saved").mkdir(parents=True)
    for number in range(1000):
        (folder / f"{number}.backgammon").write_bytes(game.read_bytes())
    app = home.backgammon()
    with watching(app, "Listing 1,000 saved games"):
        app.action("win.open")


def history(home: Home) -> None:
    home.mines().quit()
    with contextlib.closing(sqlite3.connect(home.data / "mines.sqlite")) as database, database:
        database.executemany(
            "INSERT INTO games VALUES"
            " (NULL, ?, 8, 8, 10, 'classic', ?, 1, 1, 0, 'Ada', '', ?, 9, 9, 9, 0, 0, 1, NULL)",
            ((n, 1_700_000_000 + 60 * n, 5000 + n * 7919 % 60_000) for n in range(100_000)),
        )
    app = home.mines("--level", "easy")
    with watching(app, "Statistics of 100,000 games"):
        app.action("win.statistics")
    tab = app.rect(app.find("History", "page tab")).at()
    with watching(app, "History of 100,000 games"):
        app.click(tab)


def join(guest: socket.socket, code: str) -> None:
    """The handshake of docs/formats/backgammon-protocol.md."""
    heard, nonce = guest.makefile(), secrets.token_hex(32)
    guest.sendall(heard.readline().encode())
    challenge = json.loads(heard.readline())["challenge"]
    proof = hashlib.sha256(f"guest:{code.replace('-', '')}:{challenge}:{nonce}".encode())
    hello = {"id": nonce, "nonce": nonce, "proof": proof.hexdigest(), "name": "Bo"}
    guest.sendall(f"{json.dumps({'join': hello})}\n{json.dumps({'resume': 0})}\n".encode())


def chat(home: Home) -> None:
    host = home.backgammon()
    host.action("win.network")
    host.find(role="check box").activate()
    host.wait_until(lambda: "checked" in host.find(role="check box").states, "loopback only")
    host.activate("Start Hosting")
    address, code = (
        host.tree(host.find(row, "list item")).labels()[1] for row in ("Address", "Join Code")
    )
    with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) as guest:
        join(guest, code)
        host.find("Connected")
        lines = [{"chat": f"Line {number}. " + "Some words. " * 20} for number in range(200)]
        with watching(host, "200 chat lines at once"):
            guest.sendall("".join(f"{json.dumps(line)}\n" for line in lines).encode())
        host.wait_for_text("Line 199.")


def idle_writes(home: Home) -> None:
    def written() -> int:
        threads = Path(f"/proc/{app.process.pid}/task").iterdir()
        writer = next(it for it in threads if (it / "comm").read_text() == "records\n")
        return int((writer / "io").read_text().split()[3])

    app = home.mines(*HUGE)
    app.key("Return")
    app.wait_for_status("to go")
    time.sleep(2)
    before = written()
    time.sleep(10)
    print(f"Idle on a million cells: {(written() - before) / 10_000:.1f} kB/s written")


def main() -> None:
    parser = argparse.ArgumentParser(prog="stalls")
    parser.add_argument("--only", default="")
    only = parser.parse_args().only
    cases: list[Callable[[Home], None]] = [saved_games, history, chat, idle_writes, printing]
    for case in cases:
        if re.search(only, case.__name__):
            with tempfile.TemporaryDirectory() as folder, Home(Path(folder)) as home:
                case(home)


if __name__ == "__main__":
    main()
