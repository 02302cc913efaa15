"""Deciding from recorded pictures when something showed."""

import collections
from typing import NamedTuple

SAMPLE_STRIDE = 7
"""Every 7th pixel is compared."""
MINOR_CHANGE = 60
"""In sampled pixels. A tick of a game's clock stays below this."""
SHOWN = 0.9


class Frame(NamedTuple):
    time: float
    pixels: bytes


def _sample(raw: bytes) -> list[int]:
    return memoryview(raw).cast("I")[::SAMPLE_STRIDE].tolist()


def is_blank(pixels: bytes) -> bool:
    return len(set(_sample(pixels))) == 1


def differ(a: bytes, b: bytes) -> bool:
    if len(a) != len(b):
        return True
    return (
        a != b and sum(p != q for p, q in zip(_sample(a), _sample(b), strict=True)) > MINOR_CHANGE
    )


def first_showing(frames: list[Frame], baseline: bytes = b"") -> float:
    """When 90% of the last frame's difference from `baseline` (or from its main colour) showed."""
    final = _sample(frames[-1].pixels)
    if len(baseline) == len(frames[-1].pixels):
        old = _sample(baseline)
    else:
        old = [collections.Counter(final).most_common(1)[0][0]] * len(final)
    detail = [i for i, (p, q) in enumerate(zip(final, old, strict=True)) if p != q]
    if not detail:
        raise RuntimeError("nothing was drawn")

    def shows(frame: Frame) -> bool:
        pixels = _sample(frame.pixels)
        same_size = len(pixels) == len(final)
        return same_size and sum(pixels[i] == final[i] for i in detail) >= SHOWN * len(detail)

    return next(frame.time for frame in frames if shows(frame))
