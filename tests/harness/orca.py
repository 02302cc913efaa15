"""The real screen reader, and what it says."""

import fcntl
import os
import re
import subprocess
import time
from typing import Self

from .home import Home
from .waiting import TIMEOUT, wait_until

# Orca's own --debug-file holds lines back until its buffer is full.
CUSTOMIZATIONS = """
import orca.debug
orca.debug.debugFile = open({log!r}, "w", buffering=1)
orca.debug.debugLevel = orca.debug.LEVEL_INFO
"""


class Orca:
    """Listens for as long as its `with` block lasts."""

    def __init__(self, home: Home) -> None:
        self._log = home.path / "orca.log"
        self._log.touch()
        self._heard = 0
        folder = home.path / ".local/share/orca"
        folder.mkdir(parents=True)
        (folder / "orca-customizations.py").write_text(CUSTOMIZATIONS.format(log=str(self._log)))
        # Nothing is spoken aloud: the speech server is a command that fails.
        env = home.environment(env={"SPEECHD_CMD": "/bin/false"})
        env.setdefault("DISPLAY", "")  # Orca 48 does not start without one, even an empty one.
        # Orca needs the services of the desktop's own bus.
        env["DBUS_SESSION_BUS_ADDRESS"] = os.environ["DBUS_SESSION_BUS_ADDRESS"]
        # A user can run only one Orca, whatever the desktop, so tests on two desktops take turns.
        self._turn = os.open(__file__, os.O_RDONLY)
        fcntl.flock(self._turn, fcntl.LOCK_EX)
        self._process = subprocess.Popen(["orca"], env=env)

    def __enter__(self) -> Self:
        try:
            self.wait_to_hear("Screen reader on", 2 * TIMEOUT)
        except AssertionError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._turn)

    def speech(self) -> list[str]:
        text = self._log.read_text(errors="replace")
        return re.findall(
            r"SPEECH OUTPUT: '(.*?)' ?(?:voice=|\{|$)", text, re.MULTILINE | re.DOTALL
        )

    def catch_up(self) -> None:
        """Waits until Orca is idle. While it lags, it drops what later events have overtaken."""

        def idle() -> bool:
            size = self._log.stat().st_size
            time.sleep(0.5)
            return self._log.stat().st_size == size

        wait_until(idle, "Orca to catch up")

    def wait_to_hear(self, pattern: str, timeout: float = TIMEOUT) -> None:
        """Waits for an utterance that matches, after the one that was last waited for."""

        def heard() -> int | None:
            assert self._process.poll() is None, "Orca ended; is another copy running?"
            later = enumerate(self.speech()[self._heard :], self._heard + 1)
            return next((count for count, text in later if re.search(pattern, text)), None)

        try:
            self._heard = wait_until(heard, f"Orca to say {pattern!r}", timeout)
        except AssertionError as error:
            raise AssertionError(f"{error}; it said {self.speech()}") from None
