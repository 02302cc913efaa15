"""Measures the games beside their peers, and exits with 1 when a target is missed."""

import argparse
import collections
import os
import re
import statistics
import sys
from pathlib import Path

from .measure import Run
from .screen import Screen
from .subjects import SUBJECTS, Subject
from .targets import TARGETS

Results = dict[tuple[str, str], list[float]]
COLUMNS = ["painted_ms", "start_cpu_ms", "queued_ms", "click_ms", "pss_mib"]
IDLE_RUNS = 3


def measure(subjects: list[Subject], runs: int, screenshots: Path | None) -> Results:
    """The programs take turns, so that a busy moment hits all alike. Round 0 warms the caches."""
    screen = Screen()
    results: Results = collections.defaultdict(list)
    for round_ in range(runs + 1):
        print(f"Round {round_} of {runs}, load {os.getloadavg()[0]:.1f}", file=sys.stderr)
        for subject in subjects:
            if subject.idle and not 1 <= round_ <= IDLE_RUNS:
                continue
            picture = screenshots and screenshots / f"{subject.file_name}.png"
            try:
                figures = Run(screen, subject).measure(picture)
            except (RuntimeError, OSError) as error:
                sys.exit(f"{subject.name}: {error}")
            for figure, value in figures.items() if round_ else ():
                results[subject.name, figure].append(value)
    return dict(results)


def print_figures(subjects: list[Subject], results: Results) -> None:
    def cell(values: list[float] | None) -> str:
        if not values:
            return ""
        return f"{statistics.median(values):.1f} ({min(values):.0f}-{max(values):.0f})"

    print(f"| Median (range) | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for subject in subjects:
        cells = (cell(results.get((subject.name, column))) for column in COLUMNS)
        print(f"| {subject.name} | {' | '.join(cells)} |")


def judge(results: Results) -> bool:
    print("\n| Target | Measured | Limit | Result |\n|---|---|---|---|")
    all_met = True
    for target in TARGETS:
        keys = [(subject.name, figure) for subject, figure in (target.measured, target.yardstick)]
        if not all(key in results for key in keys):
            print(f"| {target.text} | | | not measured |")
            continue
        measured, yardstick = (statistics.median(results[key]) for key in keys)
        limit = yardstick * target.factor + target.allowance
        all_met &= measured <= limit
        verdict = "met" if measured <= limit else "MISSED"
        print(f"| {target.text} | {measured:.1f} | {limit:.1f} | {verdict} |")
    return all_met


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-aux/bench/windows", description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", default="", metavar="REGEX", help="measure just these rows")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="keep the last pictures")
    options = parser.parse_args()
    subjects = [subject for subject in SUBJECTS if re.search(options.only, subject.name)]
    if options.runs < 1 or not subjects:
        parser.error("there is nothing to measure")
    if options.screenshots:
        options.screenshots.mkdir(parents=True, exist_ok=True)
    results = measure(subjects, options.runs, options.screenshots)
    print_figures(subjects, results)
    sys.exit(not judge(results))


main()
