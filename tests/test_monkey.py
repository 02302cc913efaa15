"""A short visit from the monkey. build-aux/monkey lets it stay longer."""

import subprocess

import pytest
from harness.monkey import Monkey, start_offline

STEPS = 150


@pytest.mark.parametrize("game", ["Mines", "Backgammon"])
def test_random_input_crashes_nothing(home, game):
    if subprocess.run(["unshare", "--map-current-user", "--net", "true"]).returncode:
        pytest.skip("the game cannot be cut off from the network here")
    app = start_offline(home, game, seed=1)
    monkey = Monkey(app, seed=1)
    for _ in range(STEPS):
        monkey.step()
    app.assert_no_crash()
    assert len(monkey.history) > STEPS / 2
