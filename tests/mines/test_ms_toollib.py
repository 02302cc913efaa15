"""Random mouse play, judged by ms_toollib, the library behind the community's ranking sites."""

import random
import struct

import pytest
from harness import run
from replay_files import inspect, toollib_figures

WIDTH, HEIGHT, MINES, PIXELS = 7, 6, 6, 16
LEFT, RIGHT, MIDDLE = (2, 3), (4, 5), (6, 7)
OFF_BOARD = (WIDTH, HEIGHT)
GESTURES = [
    LEFT,
    LEFT,
    LEFT,
    RIGHT,
    MIDDLE,
    (2, 4, 3, 5),
    (2, 4, 5, 3),
    (4, 2, 3, 5),
    (4, 2, 5, 3),
    (4, 2, 3, 2, 3, 5),
    (2, 4, 5, 4, 5, 3),
]
CLICKS = ("won", "left", "right", "chords")


def random_game(seed, early_flags):
    """An EVF 3 file of careless play whose first opened cell is safe."""
    rng = random.Random(seed)
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    first, *mines = rng.sample(cells, MINES + 1)
    bits = "".join("01"[cell in mines] for cell in cells).ljust(48, "0")
    data = struct.pack(">5BHBHH3x", 3, 0, 0, HEIGHT, WIDTH, MINES, PIXELS, 0, 0)
    data += b"test\0Ann\0\0\0" + b"0\0" * 2 + b"\0\0" + int(bits, 2).to_bytes(6, "big")
    plays = []
    for _ in range(rng.randrange(5) if early_flags else 0):
        cell = rng.choice(mines[:2])
        flagged = plays.count((RIGHT, cell)) % 2
        wasted = [(LEFT, cell if flagged else OFF_BOARD), (RIGHT, OFF_BOARD), (GESTURES[-1], cell)]
        plays += [rng.choice(wasted), (RIGHT, cell)]
    plays.append((LEFT, first))
    # Careless play nearly always loses, so every third player flags only mines, and finishes.
    is_flawless = seed % 3 == 0
    gestures = [moves for moves in GESTURES if not (is_flawless and moves[0] == RIGHT[0])]
    for _ in range(120):
        cell, gesture = rng.choice([*cells, OFF_BOARD]), rng.choice(gestures)
        is_careful = cell in mines and (is_flawless or rng.random() < 0.95)
        # A middle click off the board makes ms_toollib abort.
        if (gesture, cell) != (MIDDLE, OFF_BOARD):
            plays.append((RIGHT if is_careful else gesture, cell))
    plays += [(LEFT, cell) for cell in cells if is_flawless and cell not in mines]
    events = [(code, cell) for gesture, cell in plays for code in gesture]
    for number, (code, (x, y)) in enumerate(events):
        time = (number * 90).to_bytes(3, "big")
        data += struct.pack(">B3sHH", code, time, x * PIXELS, y * PIXELS)
    return data + b"\xff"


def test_random_play_counts_alike_before_and_after_export(tmp_path):
    pytest.importorskip("ms_toollib")
    wins = 0
    for seed in range(100):
        played, exported = tmp_path / f"{seed}.evf", tmp_path / f"{seed}-exported.evf"
        played.write_bytes(random_game(seed, early_flags=seed % 2))
        ours = inspect(played)
        run("parlour-cli", "mines", "convert", played, exported)
        # ms_toollib loses track of the button after an early click on a flag, so only exports,
        # which avoid that, are compared for games with early flags.
        if seed % 2 == 0:
            theirs = toollib_figures(played)
            assert [ours[key] for key in CLICKS] == [theirs[key] for key in CLICKS], seed
        assert toollib_figures(exported).items() <= ours.items(), seed
        wins += ours["won"]
    assert 10 < wins < 90
