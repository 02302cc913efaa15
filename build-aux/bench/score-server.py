#!/usr/bin/env python3
"""Requests a second from parlour-scores on loopback, with 100,000 and 1,000,000 scores.

Needs wrk and a release build. Under build-aux/with-postgres it measures PostgreSQL too.
"""

import argparse
import contextlib
import os
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIZES = (100_000, 1_000_000)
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
    'player' || i % {players}, 'Player' || i % {players}, 'A comment of a usual length',
    100 + i % 150, 1700000000 + i FROM n;
ANALYZE;
"""

# As Lua expressions. The last two are hardly ever an answer that the server has just given.
RANDOM_PAGE = f'"{TABLE}&page=" .. math.random(pages)'
PATHS = {
    "/healthz": '"/healthz"',
    "first page": f'"{TABLE}"',
    "last page, own rank": f'"{TABLE}&nickname=player7&page=" .. pages',
    "random page": RANDOM_PAGE,
    "random page, random player's rank": (
        f'{RANDOM_PAGE} .. "&nickname=player" .. math.random({PLAYERS - 1})'
    ),
}
WARM_UP_SECONDS = 15


def psql(url: str, sql: str) -> None:
    subprocess.run(["psql", "-qv", "ON_ERROR_STOP=1", url], input=sql, text=True, check=True)


@contextlib.contextmanager
def server(program: Path, folder: Path, size: int, postgres: str | None) -> Iterator[str]:
    """A server with `size` scores. Yields its address."""
    file, log, name = folder / f"{size}.sqlite", folder / f"{size}.log", f"parlour_bench_{size}"
    url = f"sqlite:{file}"
    with contextlib.ExitStack() as stack:
        if postgres:
            psql(postgres, f"CREATE DATABASE {name}")
            stack.callback(psql, postgres, f"DROP DATABASE {name} WITH (FORCE)")
            url = f"{postgres}{'&' if '?' in postgres else '?'}dbname={name}"
        options = ["--listen=127.0.0.1:0", "--reads-per-minute=0", f"--database={url}"]
        process = subprocess.Popen([program, *options], stderr=stack.enter_context(log.open("w")))
        stack.enter_context(process)
        stack.callback(process.terminate)
        while not (found := re.search(r"listening on (\S+)\n", log.read_text())):
            if process.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.05)

        fill = FILL.format(players=PLAYERS, size=size)
        if postgres:
            psql(url, f"{fill} VACUUM;")
        else:
            with contextlib.closing(sqlite3.connect(file)) as connection:
                connection.executescript(f"PRAGMA cache_size = -500000; {fill}")
        yield found[1]


def rate(address: str, path: str, size: int, script: Path, seconds: int) -> float:
    request = f"request = function() return wrk.format(nil, {path}) end"
    script.write_text(f"pages = {size // PER_PAGE}\n{request}\n")
    command = ["wrk", "-t1", "-c16", f"-d{seconds}s", f"-s{script}", address]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.search(r"Requests/sec:\s*(\S+)", report)
    if not found or "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(report)
    return float(found[1])


def measure(options: argparse.Namespace, postgres: str | None) -> None:
    rates: dict[tuple[str, int], list[float]] = {}
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(server(options.program, folder, n, postgres)) for n in SIZES]
        script = folder / "wrk.lua"
        for size, address in zip(SIZES, servers, strict=True):
            rates["random page, first second", size] = [rate(address, RANDOM_PAGE, size, script, 1)]
            rate(address, RANDOM_PAGE, size, script, WARM_UP_SECONDS)
        # In turns, so that a busy moment does not fall on one case alone.
        for _ in range(options.rounds):
            for name, path in PATHS.items():
                for size, address in zip(SIZES, servers, strict=True):
                    measured = rate(address, path, size, script, options.seconds)
                    rates.setdefault((name, size), []).append(measured)

    print(
        f"\n| {'PostgreSQL' if postgres else 'SQLite'} | 100,000 | 1,000,000 | Slower by |", end=""
    )
    print(" Share of /healthz |\n|---|---|---|---|---|")
    health = statistics.median(rates["/healthz", SIZES[1]])
    for name in [*PATHS, "random page, first second"]:
        few, many = (statistics.median(rates[name, size]) for size in SIZES)
        print(f"| {name} | {few:,.0f} | {many:,.0f} | {few / many:.2f}× | {many / health:.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/parlour-scores")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=2)
    options = parser.parse_args()
    measure(options, None)
    if postgres := os.environ.get("PARLOUR_TEST_POSTGRES"):
        measure(options, postgres)


if __name__ == "__main__":
    main()
