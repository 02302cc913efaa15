"""Reviews of real matches, beside those of GNU Backgammon and eXtreme Gammon."""

import json
import os
import re
import statistics
import tempfile
from functools import partial
from pathlib import Path

from .programs import CLI, gnubg, output, timed
from .xg import stored_ratings

MATCHES = [
    "imports/a.xg",
    "imports/b.xg",
    "imports/c.xg",
    "matches/04-studio-7pt.txt",
    "matches/01-galaxy-5pt.txt",
    "matches/12-gibbon-7pt.mat",
    "matches/05-studio-13pt.txt",
]


def gnubg_ratings(path: Path) -> tuple[list[float], float]:
    """Half of each player's error rate at 2-ply, and the processor time of the analysis."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "match.mat")
        output([*CLI, "convert", str(path), str(copy)])
        lines = [
            f"set analysis {decision} {setting}"
            for decision in ("chequerplay", "cubedecision")
            for setting in ("type evaluation", "evaluation plies 2")
        ]
        lines.append(f'import mat "{copy}"')
        _, start_up = timed(partial(gnubg, lines))
        report, seconds = timed(partial(gnubg, [*lines, "analyse match", "show statistics match"]))
    rates = re.findall(r"([-+]?\d+\.\d+) +\(", re.findall(r"Error rate mEMG.*", report)[-1])
    return [abs(float(rate)) / 2 for rate in rates], seconds - start_up


def agreement(pairs: list[tuple[float, float]]) -> str:
    gaps = [ours - theirs for ours, theirs in pairs]
    correlation = statistics.correlation(*zip(*pairs, strict=True))
    return (
        f"{len(pairs)} ratings, ours {statistics.mean(gaps):+.2f} on average, "
        f"{statistics.mean(map(abs, gaps)):.2f} apart, at most {max(map(abs, gaps)):.2f}, "
        f"correlation {correlation:.3f}"
    )


def ratings(count: int) -> None:
    """Our ratings of N real matches beside gnubg's and eXtreme Gammon's, and a review's time."""
    pairs: dict[str, list[tuple[float, float]]] = {"gnubg": [], "eXtreme Gammon": []}
    seconds = {"Parlour": 0.0, "gnubg": 0.0}
    for name in MATCHES[:count]:
        path = Path(os.environ["PARLOUR_SHARED"], "backgammon", name)
        answer, our_time = timed(partial(output, [*CLI, "review", "--json", str(path)]))
        review = json.loads(answer)
        ours = [player["pr"] for player in review["players"]]
        theirs, their_time = gnubg_ratings(path)
        pairs["gnubg"] += zip(ours, theirs, strict=True)
        print(
            f"{name}: {ours} in {our_time:.1f} s; gnubg {theirs} in {their_time:.1f} s", flush=True
        )
        if review["length"] == 7:
            seconds["Parlour"] += our_time
            seconds["gnubg"] += their_time
        if path.suffix == ".xg":
            stored, counted = zip(*stored_ratings(path), strict=True)
            pairs["eXtreme Gammon"] += zip(ours, stored, strict=True)
            own = [it["checker_decisions"] + it["cube_decisions"] for it in review["players"]]
            print(f"  stored {[round(it, 2) for it in stored]} of {counted} decisions; ours {own}")
    for peer, found in pairs.items():
        print(f"{peer}: {agreement(found)}")
    print(f"7-point matches: {seconds['Parlour'] / seconds['gnubg']:.2f} of gnubg's processor time")
