#!/usr/bin/env python3
"""Measure the backgammon engine beside GNU Backgammon.

Needs gnubg, and `cargo build --release -p parlour-cli -p backgammon-trainer`.
`decisions` and `speed` read backgammon/decisions.jsonl under $PARLOUR_SHARED.
Every interval is of 95%.
"""

import argparse
import contextlib
import json
import math
import os
import re
import resource
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).resolve().parents[2] / "target" / "release"
CLI = [str(PROGRAMS / "parlour-cli"), "backgammon"]
ARENA = str(PROGRAMS / "backgammon-arena")
LEVELS = ["beginner", "casual", "intermediate", "advanced", "expert"]
STYLES = ["conservative", "aggressive", "out-for-blood"]
MONEY_GAME = "cAkAAAAAAAAE"

Decision = dict[str, Any]


def output(command: Sequence[str], text: str = "") -> str:
    """Run a program on one thread, and return what it prints."""
    return subprocess.run(
        command,
        input=text,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env={**os.environ, "RAYON_NUM_THREADS": "1", "LC_ALL": "C"},
    ).stdout


@contextlib.contextmanager
def gnubg_command(lines: Sequence[str]) -> Iterator[list[str]]:
    """The command line that makes gnubg run these commands, on one thread."""
    program = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
    if program is None:
        sys.exit("gnubg is not installed")
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "commands")
        script.write_text("\n".join(["set threads 1", "set display off", *lines, ""]))
        yield [program, "-t", "-q", "-r", "-s", folder, "-c", str(script)]


def gnubg(lines: Sequence[str]) -> str:
    with gnubg_command(lines) as command:
        return output(command)


def cpu_seconds(work: Callable[[], object]) -> float:
    """The processor time of the programs that `work` runs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def interval(values: Sequence[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.2f} ± {margin:.2f}"


def read_decisions(count: int) -> list[Decision]:
    if "PARLOUR_SHARED" not in os.environ:
        sys.exit("set PARLOUR_SHARED to the folder of reference data")
    path = Path(os.environ["PARLOUR_SHARED"], "backgammon", "decisions.jsonl")
    return [json.loads(line) for line in path.read_text().splitlines()[:count]]


def our_picks(cases: Sequence[Decision], plies: int) -> list[str]:
    requests = [{"position": case["position"], "dice": case["dice"]} for case in cases]
    text = "".join(json.dumps(request) + "\n" for request in requests)
    answers = output([*CLI, "analyse", "--jsonl", "--plies", str(plies)], text)
    return [json.loads(line)["moves"][0]["result"] for line in answers.splitlines()]


def loss(case: Decision, pick: str) -> float:
    equities = {move["result"]: float(move["equity"]) for move in case["moves"]}
    return 1000 * (float(case["moves"][0]["equity"]) - equities[pick])


def decisions(count: int) -> None:
    """Thousandths of a point lost on each of N decisions that gnubg has judged."""
    cases = read_decisions(count)
    print("gnubg 0-ply:", interval([loss(case, case["gnubg0"]) for case in cases]))
    for plies in range(3):
        picks = zip(cases, our_picks(cases, plies), strict=True)
        print(f"ours {plies}-ply: ", interval([loss(*pick) for pick in picks]))


def gnubg_hints(cases: Sequence[Decision]) -> None:
    lines = [
        "set player 0 human",
        "set player 1 human",
        "set evaluation chequerplay evaluation plies 2",
        "set evaluation chequerplay evaluation cubeful off",
    ]
    for case in cases:
        lines.append(f"set gnubgid {case['position']}:{MONEY_GAME}")
        lines += ["set dice {} {}".format(*case["dice"]), "hint 1"]
    if gnubg(lines).count(" 1. Cubeless") != len(cases):
        sys.exit("gnubg did not give a hint for every position")


def speed(count: int) -> None:
    """Evaluations a second, and the time of a 2-ply move on N positions."""
    ours, theirs = [], []
    for _ in range(7):
        ours.append(float(output([ARENA, "speed"])))
        rates = re.findall(r"(\d+) static evaluations/second", gnubg(["calibrate 30"]))
        theirs.append(float(rates[-1]))
    for name, figures in [("ours", ours), ("gnubg", theirs)]:
        print(f"{name}: {min(figures):.0f} to {max(figures):.0f} evaluations a second")
    print(f"best against best: {max(ours) / max(theirs):.1f} times as many")

    cases = read_decisions(count)
    our_time = cpu_seconds(lambda: our_picks(cases, 2))
    start_up = cpu_seconds(lambda: gnubg_hints([]))
    their_time = cpu_seconds(lambda: gnubg_hints(cases)) - start_up
    for name, seconds in [("ours", our_time), ("gnubg", their_time)]:
        print(f"{name}: {1000 * seconds / len(cases):.1f} ms of CPU a 2-ply move")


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


def versus(count: int) -> None:
    """Expert against gnubg 0-ply over its socket, in N games without the cube."""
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
            print(duel("expert", str(port), count))
        finally:
            server.kill()


def judged_match(seed: int) -> list[list[float]]:
    """Each player's checker, cube and overall error rates in a 7-point match."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.mat")
        output([*CLI, "selfplay", "--length", "7", "--seed", str(seed), str(path)])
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
    """gnubg's 2-ply error rates for N self-played 7-point matches."""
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
    defaults = {decisions: 1000, speed: 200, versus: 1000, errors: 8}
    for measure, count in {**defaults, levels: 1000, styles: 1000}.items():
        command = commands.add_parser(measure.__name__, help=measure.__doc__)
        command.add_argument("count", metavar="N", type=int, nargs="?", default=count)
        command.set_defaults(measure=measure)
    arguments = parser.parse_args()
    arguments.measure(arguments.count)


if __name__ == "__main__":
    main()
