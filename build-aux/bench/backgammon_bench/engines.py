"""The three engines behind one interface. Plies are counted as gnubg counts them."""

import contextlib
import importlib.util
import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from . import boards
from .programs import CLI, gnubg, output

MONEY_GAME = "cAkAAAAAAAAE"

Case = dict[str, Any]


def read_cases(name: str, count: int) -> list[Case]:
    """Up to `count` cases of a reference file, from all through it."""
    if "PARLOUR_SHARED" not in os.environ:
        sys.exit("set PARLOUR_SHARED to the folder of reference data")
    lines = Path(os.environ["PARLOUR_SHARED"], "backgammon", name).read_text().splitlines()
    return [json.loads(line) for line in lines[:: max(len(lines) // count, 1)][:count]]


def requests(cases: Sequence[Case]) -> str:
    asked = ({key: case[key] for key in ("position", "dice") if key in case} for case in cases)
    return "".join(json.dumps(request) + "\n" for request in asked)


class Engine(Protocol):
    name: str

    def picks(self, cases: Sequence[Case], plies: int) -> list[str]:
        """The result of the best play in each case, without the cube."""

    def equities(self, cases: Sequence[Case], plies: int) -> list[float]:
        """The cubeless equity of the side on roll in each case."""


class Parlour:
    name = "Parlour"

    def picks(self, cases: Sequence[Case], plies: int) -> list[str]:
        answers = output([*CLI, "analyse", "--jsonl", "--plies", str(plies)], requests(cases))
        return [json.loads(line)["moves"][0]["result"] for line in answers.splitlines()]

    def equities(self, cases: Sequence[Case], plies: int) -> list[float]:
        def equity(case: Case) -> float:
            command = [*CLI, "analyse", "--json", "--plies", str(plies), "--", case["position"]]
            chances: dict[str, float] = json.loads(output(command))["chances"]
            won = chances["win_gammon"] + chances["win_backgammon"]
            lost = chances["lose_gammon"] + chances["lose_backgammon"]
            return 2 * chances["win"] - 1 + won - lost

        return [equity(case) for case in cases]


class Gnubg:
    name = "gnubg"

    def ask(self, cases: Sequence[Case], settings: Sequence[str], command: str) -> str:
        lines = ["set player 0 human", "set player 1 human", *settings]
        for case in cases:
            lines.append(f"set gnubgid {case['position']}:{MONEY_GAME}")
            if "dice" in case:
                lines.append("set dice {} {}".format(*case["dice"]))
            lines.append(command)
        return gnubg(lines)

    def evaluate(self, cases: Sequence[Case], plies: int, command: str) -> str:
        settings = [
            f"set evaluation {what} evaluation {setting}"
            for what in ("chequerplay", "cubedecision")
            for setting in (f"plies {plies}", "cubeful off")
        ]
        return self.ask(cases, settings, command)

    def picks(self, cases: Sequence[Case], plies: int) -> list[str]:
        report = self.evaluate(cases, plies, "hint 1")
        plays = re.findall(r" 1\. Cubeless \d-ply +(.*?) +Eq", report)
        pairs = zip(cases, plays, strict=True)
        return [boards.after(case["position"], play) for case, play in pairs]

    def equities(self, cases: Sequence[Case], plies: int) -> list[float]:
        row = f"{plies} ply" if plies else "static"
        pattern = rf"{row}:(?: +[\d.]+){{5}} +([-+][\d.]+)"
        return [float(it) for it in re.findall(pattern, self.evaluate(cases, plies, "eval"))]


class Sage:
    name = "Open Sage"

    def ask(self, cases: Sequence[Case], plies: int) -> list[str]:
        with contextlib.chdir(Path(__file__).parents[1]):
            command = [sys.executable, "-m", "backgammon_bench.sage", str(plies)]
            return output(command, requests(cases)).split()

    def picks(self, cases: Sequence[Case], plies: int) -> list[str]:
        return self.ask(cases, plies)

    def equities(self, cases: Sequence[Case], plies: int) -> list[float]:
        return [float(answer) for answer in self.ask(cases, plies)]


def peers() -> list[Engine]:
    if importlib.util.find_spec("bgsage") is None:
        print("Open Sage is left out: this Python has no bgsage", file=sys.stderr)
        return [Gnubg()]
    return [Gnubg(), Sage()]
