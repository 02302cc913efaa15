"""Ranked wins in the real window, and a real score server to send them to."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import time
import urllib.request

from harness.home import program
from harness.waiting import wait_until

SIDE = 8
CELLS = [(x, y) for y in range(SIDE) for x in range(SIDE)]
FIRST = (3, 3)
# The server refuses a game that is faster than a person.
HUMAN_PACE = 0.07


def query(database, sql, *parameters):
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def _saved_mines(app):
    """Peeks at the mines in the saved game's journal, which docs/formats/mines.md describes."""
    try:
        entries = query(app.home.data / "mines.sqlite", "SELECT entry FROM journal ORDER BY place")
    except sqlite3.OperationalError:
        return None
    return next(filter(None, (_mines_in(iter(entry[1:])) for (entry,) in entries)), None)


def _mines_in(stream):
    def number():
        byte = next(stream)
        return byte if byte < 0x80 else byte - 0x80 + (number() << 7)

    for _ in range(number()):
        tag = number() % 8
        if tag == 4:
            rows = [next(stream) for _ in range(SIDE)]
            return {(x, y) for x, y in CELLS if rows[y] & (0x80 >> x)}
        for _ in range({3: 3, 5: 1}.get(tag, 2)):
            number()
    return None


def _around(cell):
    return {(x, y) for x, y in CELLS if max(abs(x - cell[0]), abs(y - cell[1])) <= 1}


def _uncover(cell, mines, covered):
    covered.discard(cell)
    if not _around(cell) & mines:
        while rest := _around(cell) & covered:
            _uncover(rest.pop(), mines, covered)


def begin(app):
    """Makes the first click of a new random game on Easy. Returns its mines and what is left."""
    app.size = (SIDE, SIDE)
    while True:
        app.action("win.new")
        app.wait_until(lambda: not _saved_mines(app), "the new game to be saved")
        app.click_cell(*FIRST)
        mines = app.wait_until(lambda: _saved_mines(app) or "won" in app.status(), "the deal")
        if mines is not True:
            covered = set(CELLS) - mines
            _uncover(FIRST, mines, covered)
            return mines, covered


def win(app, midway=lambda: None):
    """Wins a new random game on Easy, calling `midway` after the first click."""
    mines, covered = begin(app)
    midway()
    while covered:
        cell = min(covered, key=lambda cell: len(_around(cell) & mines))
        time.sleep(HUMAN_PACE)
        app.click_cell(*cell)
        _uncover(cell, mines, covered)
    app.wait_for_status("won")


class Server:
    """`parlour-scores` on loopback. It keeps its port when it is started again."""

    def __init__(self, folder):
        self.database = folder / "scores.sqlite"
        self.log = folder / "scores.log"
        self.port = 0
        self.start()

    def start(self):
        command = [program("parlour-scores"), f"--database=sqlite:{self.database}"]
        with self.log.open("w") as log:
            listen = f"--listen=127.0.0.1:{self.port}"
            self.process = subprocess.Popen([*command, listen], stderr=log)
        wait_until(lambda: "\n" in self.log.read_text(), "the server to start")
        self.url = self.log.read_text().splitlines()[0].removeprefix("listening on ")
        self.port = int(self.url.rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.kill()
        self.process.wait()

    def requests(self):
        return self.log.read_text().splitlines()[1:]

    def scores(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.url}/api/v1/scores?level=easy") as answer:
            return json.load(answer)["scores"]

    def insert(self, nickname, time_ms, comment="", board="easy/classic"):
        """Puts another player's score straight into the database."""
        key = "".join(nickname.lower().split())
        query(self.database, "INSERT OR IGNORE INTO nicknames VALUES (?, 'another')", key)
        row = (board, time_ms, key, nickname, comment)
        query(
            self.database, "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, 9, unixepoch())", *row
        )


def chromium():
    """A headless browser, which `with` closes."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "no-proxy-server"]
    flags += ["disable-background-networking", "disable-component-update", "disable-sync"]
    # Chromium will not start its sandbox as root.
    flags += ["no-sandbox"] if os.geteuid() == 0 else []
    for flag in flags:
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
