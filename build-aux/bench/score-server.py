#!/usr/bin/env python3
"""How long parlour-scores takes for a page of a million scores with a rank, from its start on.

It runs a release build by default. Under build-aux/with-postgres it measures PostgreSQL too.
"""

import argparse
import contextlib
import http.client
import json
import os
import random
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIZE = 1_000_000
PLAYERS = 10_000
PER_PAGE = 25
TABLE = "/api/v1/scores?level=expert"

# Every score is in one table, with times from 40 to 400 s that crowd around 220 s.
FILL = """
WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {players})
INSERT INTO nicknames SELECT 'player' || i, 'owner' || i FROM n;
WITH RECURSIVE n (i) AS (
    SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {size})
INSERT INTO scores (board, time_ms, name_key, nickname, comment, bbbv, accepted_at)
SELECT 'expert/classic', 40000 + i * 7919 % 180001 + i * 104729 % 179999,
    'player' || (i % {players}), 'Player' || (i % {players}), 'A comment of a usual length',
    100 + i % 150, 1700000000 + i FROM n;
ANALYZE;
"""


def psql(url: str, sql: str) -> None:
    subprocess.run(["psql", "-qv", "ON_ERROR_STOP=1", url], input=sql, text=True, check=True)


@contextlib.contextmanager
def server(program: Path, url: str, log: Path) -> Iterator[http.client.HTTPConnection]:
    """A server that has just started, and a connection to it."""
    options = ["--listen=127.0.0.1:0", "--reads-per-minute=0", f"--database={url}"]
    with log.open("w") as file, subprocess.Popen([program, *options], stderr=file) as process:
        try:
            while not (found := re.search(r"listening on http://([^/\s]+)", log.read_text())):
                if process.poll() is not None:
                    raise SystemExit(log.read_text())
                time.sleep(0.05)
            with contextlib.closing(http.client.HTTPConnection(found[1])) as connection:
                yield connection
        finally:
            process.terminate()


@contextlib.contextmanager
def database(program: Path, folder: Path, postgres: str | None) -> Iterator[str]:
    """The URL of a database with a million scores."""
    file, name = folder / "scores.sqlite", "parlour_bench"
    url = f"sqlite:{file}"
    with contextlib.ExitStack() as stack:
        if postgres:
            psql(postgres, f"CREATE DATABASE {name}")
            stack.callback(psql, postgres, f"DROP DATABASE {name} WITH (FORCE)")
            url = f"{postgres}{'&' if '?' in postgres else '?'}dbname={name}"
        with server(program, url, folder / "log"):
            pass  # It makes the tables.
        fill = FILL.format(players=PLAYERS, size=SIZE)
        if postgres:
            psql(url, f"{fill} VACUUM;")
        else:
            with contextlib.closing(sqlite3.connect(file)) as connection:
                connection.executescript(f"PRAGMA cache_size = -500000; {fill}")
        yield url


def get(connection: http.client.HTTPConnection, path: str) -> tuple[float, bytes]:
    """The milliseconds that an answer took, and the answer."""
    began = time.perf_counter()
    connection.request("GET", path)
    body = connection.getresponse().read()
    return (time.perf_counter() - began) * 1000, body


def random_page(connection: http.client.HTTPConnection, chance: random.Random) -> float:
    number, player = chance.randint(1, SIZE // PER_PAGE), chance.randrange(PLAYERS)
    milliseconds, body = get(connection, f"{TABLE}&page={number}&nickname=player{player}")
    page = json.loads(body)
    if page["scores"][-1]["rank"] != number * PER_PAGE or not page["own"]["rank"]:
        raise SystemExit(f"a wrong page: {page}")
    return milliseconds


def measure(options: argparse.Namespace, postgres: str | None) -> None:
    chance, firsts, pages, floor = random.Random(1), [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        database(options.program, Path(folder), postgres) as url,
    ):
        for _ in range(options.rounds):
            with server(options.program, url, Path(folder) / "log") as connection:
                firsts.append(random_page(connection, chance))
                for _ in range(options.requests):
                    pages.append(random_page(connection, chance))
                    floor.append(get(connection, "/healthz")[0])
    figures = [statistics.median(floor), max(firsts), statistics.median(pages)]
    figures += [statistics.quantiles(pages, n=100)[-1], max(pages)]
    print("| PostgreSQL" if postgres else "| SQLite", *(f"| {ms:.1f}" for ms in figures), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/parlour-scores")
    parser.add_argument("--rounds", type=int, default=5, help="starts of the server")
    parser.add_argument("--requests", type=int, default=400, help="pages after each start")
    options = parser.parse_args()
    print("| ms | /healthz | Slowest first page | Median page | 99th percentile | Slowest |")
    print("|---|---|---|---|---|---|")
    measure(options, None)
    if postgres := os.environ.get("PARLOUR_TEST_POSTGRES"):
        measure(options, postgres)


if __name__ == "__main__":
    main()
