"""A small board that the tests of playing know by heart, and readings of the strip."""

import re

#   *1001*
#   110011
#   122100
#   1**100
#   122100
BOARD = ["*....*", "......", "......", ".**...", "......"]
OPENING = (4, 3)
AFTER_OPENING = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4)]
"""The safe cells that a click on `OPENING` leaves covered."""


def readout(app, name):
    return app.find(role="label", within=app.find(name, "panel")).name


def mines_left(app):
    return int(readout(app, "Mines left").replace("\N{MINUS SIGN}", "-"))


def seconds(app):
    minutes, rest = readout(app, "Time").split(":")
    return int(minutes) * 60 + float(rest)


def to_go(app):
    """The safe cells that the status line says are left."""
    return int(re.match(r"(\d+) safe cells? to go", app.status()).group(1))
