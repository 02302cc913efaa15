"""Starts Backgammon so that nothing waits for the eye."""

import pytest
from backgammon_table import QUICK, Table


@pytest.fixture
def table(backgammon):
    """`game = table("--seed", 1, auto_move=2)`; `game.app` is the program."""

    def start(*arguments, **settings):
        settings = {key.replace("_", "-"): value for key, value in settings.items()}
        return Table(backgammon(*arguments, settings=QUICK | settings))

    return start
