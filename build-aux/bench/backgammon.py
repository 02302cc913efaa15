#!/usr/bin/env python3
"""Measure the backgammon engine beside GNU Backgammon and Open Sage.

Needs gnubg, and `cargo build --release -p parlour-cli -p backgammon-trainer`.
Open Sage is measured too if this Python has the package bgsage. The commands
that use judged positions read them from backgammon/ under $PARLOUR_SHARED.
PARLOUR_BIN names another folder of programs. Every interval is of 95%.
"""

import argparse
import re
import socket
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from backgammon_bench.judgement import back_games, decisions, even_depth, hard_decisions
from backgammon_bench.programs import ARENA, CLI, gnubg, gnubg_command, interval, output
from backgammon_bench.ratings import ratings
from backgammon_bench.timing import honesty, rollouts, speed, three_ply

LEVELS = ["beginner", "casual", "intermediate", "advanced", "expert"]
STYLES = ["conservative", "aggressive", "out-for-blood"]


def duel(first: str, second: str, games: int) -> str:
    return output([ARENA, "duel", first, second, "--pairs", str(games // 2)])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until_listening(server: subprocess.Popen[bytes], port: int) -> None:
    # The kernel is asked, so that the arena is the only client that gnubg meets.
    listening = f"0100007F:{port:04X} 00000000:0000 0A"
    while listening not in Path("/proc/net/tcp").read_text():
        if server.poll() is not None:
            sys.exit("gnubg stopped before it listened")
        time.sleep(0.2)


def duel_with_gnubg(level: str, games: int) -> str:
    port = free_port()
    lines = [
        "set evaluation chequerplay evaluation plies 0",
        "set evaluation chequerplay evaluation cubeful off",
        f"external 127.0.0.1:{port}",
    ]
    quiet = subprocess.DEVNULL
    with (
        gnubg_command(lines) as command,
        subprocess.Popen(command, stdin=quiet, stdout=quiet) as server,
    ):
        try:
            wait_until_listening(server, port)
            return duel(level, str(port), games)
        finally:
            server.kill()


def versus(count: int) -> None:
    """Expert against gnubg 0-ply over its socket, in N games without the cube."""
    print(duel_with_gnubg("expert", count))


def lower_levels(count: int) -> None:
    """The same for each level below Expert, which shows whether a new net has moved it."""
    for level in LEVELS[:-1]:
        print(level, *duel_with_gnubg(level, count).splitlines()[:3], sep="\n  ", flush=True)


def judged_match(seed: int) -> list[list[float]]:
    """Each player's checker, cube and overall error rates in a 7-point match."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.mat")
        options = ["--length", "7", "--level", "expert", "--seed", str(seed)]
        output([*CLI, "selfplay", *options, str(path)])
        report = gnubg(
            [
                "set analysis chequerplay type evaluation",
                "set analysis chequerplay evaluation plies 2",
                "set analysis cubedecision type evaluation",
                "set analysis cubedecision evaluation plies 2",
                "set analysis luck off",
                f'import mat "{path}"',
                "analyse match",
                "show statistics match",
            ]
        )
    if "WARNING" in report:
        sys.exit(f"gnubg warned about match {seed}:\n{report}")
    rows = re.findall(r"Error rate mEMG.*", report)
    rates = [re.findall(r"([-+]?\d+\.\d+) +\(", row) for row in rows]
    return [[abs(float(rate)) for rate in row] for row in rates]


def errors(count: int) -> None:
    """gnubg's 2-ply error rates for N 7-point matches of Expert against itself."""
    matches = [judged_match(seed) for seed in range(1, count + 1)]
    for row, name in enumerate(["checker play", "cube", "overall"]):
        rates = [rate for match in matches for rate in match[row]]
        print(f"{name}: {interval(rates)} mEMG, at worst {max(rates)}")


def games_for(level: str, count: int) -> int:
    """Expert takes over fifty times as long as the rest, and so plays fewer games."""
    return count // 5 if level == "expert" else count


def levels(count: int) -> None:
    """Each level against the one below, in N games (Expert: a fifth of them)."""
    for weaker, stronger in pairwise(LEVELS):
        report = duel(stronger, weaker, games_for(stronger, count))
        print(f"{stronger} against {weaker}", *report.splitlines()[:3], sep="\n  ")


def styles(count: int) -> None:
    """Each style at each level against Advanced, in N games (Expert: a fifth)."""
    for level in LEVELS:
        for style in STYLES:
            report = duel(f"{level}:{style}", "advanced", games_for(level, count))
            print(f"{level}, {style}", *report.splitlines(), sep="\n  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    defaults = {
        decisions: 1000,
        hard_decisions: 800,
        even_depth: 800,
        back_games: 600,
        speed: 200,
        three_ply: 100,
        rollouts: 144,
        honesty: 200,
        versus: 1000,
        lower_levels: 1000,
        errors: 8,
        ratings: 7,
        levels: 1000,
        styles: 1000,
    }
    for measure, count in defaults.items():
        command = commands.add_parser(measure.__name__.replace("_", "-"), help=measure.__doc__)
        command.add_argument("count", metavar="N", type=int, nargs="?", default=count)
        command.set_defaults(measure=measure)
    arguments = parser.parse_args()
    arguments.measure(arguments.count)


if __name__ == "__main__":
    main()
