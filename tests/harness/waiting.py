"""Waiting for a condition, which unlike sleeping also works on a busy machine."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

TIMEOUT = float(os.environ.get("PARLOUR_TEST_TIMEOUT", "30"))


def wait_until(
    condition: Callable[[], T | None], what: str = "a condition", timeout: float = TIMEOUT
) -> T:
    """Returns the first true value of `condition`, or fails after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    pause = 0.01
    while True:
        late = time.monotonic() > deadline
        if value := condition():
            return value
        if late:
            raise AssertionError(f"waited {timeout:.0f} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.4)
