"""Fixtures for the tests on build-aux/gnome-desktop."""

import pytest
from harness.mutter import mutter


@pytest.fixture(autouse=True)
def maximised(home):
    """Only a maximised window's place on the screen is known."""
    for game in ("Mines", "Backgammon"):
        home.set_settings(f"{game}/shell", {"window-maximized": True})


@pytest.fixture
def seat(home):
    """The touch screen and the monitor."""
    return mutter()
