"""What searches and rollouts cost, and whether a rollout's interval can be trusted."""

import json
import re
import statistics
import subprocess
import time
from functools import partial

from .engines import Case, Gnubg, Parlour, peers, read_cases
from .programs import ARENA, CLI, gnubg, output, timed

# Engines take turns so often, since a machine's speed drifts.
ROUNDS = 4
ROLLED_OUT = {
    "the opening": "4HPwATDgc/ABMA",
    "a middle game": "bN6CARSYt8EDIA",
    "a back game": "yBk8YEaY55EHAA",
}


def speed(count: int) -> None:
    """Evaluations a second, and the time of a 2-ply move on N positions."""
    ours, theirs = [], []
    for _ in range(7):
        ours.append(float(output([ARENA, "speed"])))
        rates = re.findall(r"(\d+) static evaluations/second", gnubg(["calibrate 30"]))
        theirs.append(float(rates[-1]))
    for name, figures in [("Parlour", ours), ("gnubg", theirs)]:
        print(f"{name}: {min(figures):.0f} to {max(figures):.0f} evaluations a second")
    print(f"best against best: {max(ours) / max(theirs):.1f} times as many")

    engines = [Parlour(), *peers()]
    for file in ["decisions.jsonl", "hard-decisions.jsonl"]:
        cases = read_cases(file, count)
        seconds = {engine.name: 0.0 for engine in engines}
        for part in range(ROUNDS):
            for engine in engines:
                _, start_up = timed(partial(engine.picks, [], 2))
                _, whole = timed(partial(engine.picks, cases[part::ROUNDS], 2))
                seconds[engine.name] += whole - start_up
        for name, total in seconds.items():
            print(f"{file}, {name}: {1000 * total / len(cases):.1f} ms of CPU a 2-ply move")


def three_ply(count: int) -> None:
    """The time of a 3-ply move with the cube, on all cores, in N hard positions."""
    by_clock, by_processor = [], []
    for case in read_cases("hard-decisions.jsonl", count):
        options = ["--plies", "3", "--cubeful", "--json", "--dice", "{}{}".format(*case["dice"])]
        command = [*CLI, "analyse", *options, "--", case["position"]]
        started = time.perf_counter()
        _, seconds = timed(partial(subprocess.check_output, command))
        by_clock.append(time.perf_counter() - started)
        by_processor.append(seconds)
    for name, times in [("by the clock", by_clock), ("of CPU", by_processor)]:
        mean, usual = statistics.mean(times), statistics.quantiles(times, n=20)[-1]
        print(f"seconds {name}: mean {mean:.2f}, 95% within {usual:.2f}, at most {max(times):.2f}")


def our_rollout(position: str, games: int, cubeful: bool) -> tuple[float, float]:
    """The equity, and half of its interval."""
    options = ["--games", str(games), "--seed", "1", "--json", *["--cubeful"] * cubeful]
    answer = json.loads(output([*CLI, "rollout", position, *options]))
    return answer["equity"], answer["error"]


def gnubg_rollout(cases: list[Case], games: int, cubeful: bool) -> str:
    settings = [
        f"trials {games}",
        "seed 1",
        f"cubeful {'on' if cubeful else 'off'}",
        "varredn on",
        "truncation enable off",
        "chequerplay plies 0",
        f"chequerplay cubeful {'on' if cubeful else 'off'}",
        "cubedecision plies 0",
    ]
    return Gnubg().ask(cases, [f"set rollout {it}" for it in settings], "rollout")


def rollouts(count: int) -> None:
    """The processor time that an interval of ± 0.01 takes, from 0-ply rollouts of N games."""
    _, start_up = timed(partial(gnubg_rollout, [], count, False))
    for name, position in ROLLED_OUT.items():
        for cubeful in (False, True):
            ours = timed(partial(our_rollout, position, 4 * count, cubeful))
            report, seconds = timed(
                partial(gnubg_rollout, [{"position": position}], count, cubeful)
            )
            label = "CF" if cubeful else "CL"
            equity, deviation = re.findall(rf"{label} +([-+]?[\d.]+)", report)[-2:]
            theirs = (float(equity), 1.96 * float(deviation)), seconds - start_up
            print(f"{name}, {'cubeful' if cubeful else 'cubeless'}")
            for engine, ((mean, error), spent) in [("Parlour", ours), ("gnubg", theirs)]:
                needed = spent * (error / 0.01) ** 2
                found = f"{mean:+.3f} ± {error:.4f} in {spent:.1f} s"
                print(f"  {engine}: {found}, so {needed:.0f} s", flush=True)


def honesty(count: int) -> None:
    """How often the interval of a rollout holds the exact value, in N bear-offs."""
    print(output([ARENA, "honesty", "--positions", str(count), "--games", "324"]), end="")
