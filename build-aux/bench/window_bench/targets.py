"""The speed targets, each a limit on one median in terms of another."""

from typing import NamedTuple

from . import subjects as s

Figure = tuple[s.Subject, str]


class Target(NamedTuple):
    text: str
    measured: Figure
    yardstick: Figure
    factor: float = 1
    allowance: float = 0


def _beside(text: str, figure: str, ours: s.Subject, peer: s.Subject, **limit: float) -> Target:
    return Target(text, (ours, figure), (peer, figure), **limit)


TARGETS = [
    _beside(
        "Expert starts within 1.15x an empty window", "painted_ms", s.EXPERT, s.EMPTY, factor=1.15
    ),
    _beside("Expert starts before GNOME Mines", "painted_ms", s.EXPERT, s.GNOME),
    _beside(
        "A click on Expert is within 1 ms of one square's",
        "click_ms",
        s.EXPERT,
        s.SQUARE,
        allowance=1,
    ),
    _beside("A click on Expert beats Tatham's", "click_ms", s.EXPERT, s.TATHAM),
    _beside("A click on 100x100 beats it 5x", "click_ms", s.HUNDRED, s.TATHAM_HUNDRED, factor=0.2),
    _beside("1000x1000 starts within 1.5x Expert", "painted_ms", s.THOUSAND, s.EXPERT, factor=1.5),
    Target(
        "Opening 1000x1000 takes a repaint + 50 ms",
        (s.THOUSAND, "click_ms"),
        (s.THOUSAND, "repaint_ms"),
        allowance=50,
    ),
    _beside(
        "Expert is within 15 MiB of an empty window", "pss_mib", s.EXPERT, s.EMPTY, allowance=15
    ),
    _beside("A paused game does not wake", "wakeups_s", s.PAUSED, s.PAUSED, factor=0),
    _beside("A finished game does not wake", "wakeups_s", s.FINISHED, s.FINISHED, factor=0),
    _beside("Backgammon starts within 1.25x", "painted_ms", s.BACKGAMMON, s.EMPTY, factor=1.25),
]
