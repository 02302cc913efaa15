"""A game's process, from its start to its end."""

import contextlib
import os
import re
import signal
import subprocess
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from gi.repository import GLib

from .accessibility import ROOT_PATH, Node, applications
from .bus import Call
from .screen import screen
from .waiting import TIMEOUT, wait_until

if TYPE_CHECKING:
    from .home import Home

T = TypeVar("T")

CRASH = re.compile(r"-CRITICAL|-ERROR|panicked at")


class Process:
    def __init__(self, home: "Home", game: str, command: list[str], env: dict[str, str]) -> None:
        self.home = home
        self.game = game
        self._command = command
        self._env = env
        self._log = home.path / f"{game}{len(home.apps)}.log"
        self._signalled = False
        self._x_owner = 0

    def __str__(self) -> str:
        return self.game

    def start(self, *arguments: object) -> None:
        """Starts the game, and waits until its window has the focus."""
        old_windows, old_applications = set(screen().windows()), applications()
        self._signalled = False
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, *map(str, arguments)],
                env=self._env,
                cwd=self.home.path,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        windows = self.wait_until(lambda: set(screen().windows()) - old_windows, "a window")
        self._x_owner = screen().owner(min(windows))
        names = self.wait_until(lambda: applications() - old_applications, "its accessibility tree")
        self._root = Node(names.pop(), ROOT_PATH)
        self.wait_until(lambda: screen().active() in self.windows(), "the focus")
        self.sync()

    def restart(self, *arguments: object) -> None:
        """Quits, unless the game has already ended, and starts it in the same home folder."""
        if self.running:
            self.quit()
        self.start(*arguments)

    def quit(self) -> None:
        self.action("win.quit")
        assert self.wait_for_exit() == 0, self.output()

    def kill(self, number: signal.Signals = signal.SIGKILL) -> None:
        """Sends a signal and waits for the end."""
        if self.running:
            self._signalled = True
            os.killpg(self.process.pid, number)
        self.wait_for_exit()

    def wait_for_exit(self) -> int:
        status = self.process.wait(TIMEOUT)
        wait_until(lambda: not self.windows(), "the windows to close")
        # The next program may get the same number.
        self._x_owner = 0
        wait_until(lambda: not self._is_on_bus(), "the program to leave the bus")
        return status

    def _is_on_bus(self) -> bool:
        bus = "org.freedesktop.DBus"
        call = Call(bus, "/", f"{bus}.NameHasOwner", "(s)", (self.application_id,))
        others = any(app.running and app.game == self.game for app in self.home.apps)
        return not others and bool(self.home.bus.call(call)[0])

    @property
    def application_id(self) -> str:
        return f"org.parlour.Games.{self.game}"

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def output(self) -> str:
        """All that the game has printed, over all its restarts."""
        return self._log.read_text(errors="replace")

    def assert_no_crash(self) -> None:
        status = self.process.poll()
        assert self._signalled or not status, f"{self} ended with {status}:\n{self.output()}"
        assert not CRASH.search(self.output()), self.output()

    def wait_until(
        self, condition: Callable[[], T | None], what: str = "a condition", timeout: float = TIMEOUT
    ) -> T:
        """Returns the first true value of `condition`. Fails at once when the game ends."""

        def checked() -> T | None:
            assert self.running, f"{self} ended with {self.process.returncode}:\n{self.output()}"
            # A widget can vanish between being found and being asked.
            with contextlib.suppress(GLib.Error):
                return condition()
            return None

        return wait_until(checked, what, timeout)

    def windows(self) -> list[int]:
        """The game's X windows, oldest first."""
        return [window for window in screen().windows() if screen().owner(window) == self._x_owner]

    def sync(self) -> None:
        """Waits until the game has handled the input so far. Every input method ends with this."""
        for window in self.windows()[:1]:
            screen().ping(window)

    def action(self, name: str, parameter: Any = None) -> None:
        """Activates "app.NAME" or the main window's "win.NAME", with a string or `GLib.Variant`."""
        if isinstance(parameter, str):
            parameter = GLib.Variant("s", parameter)
        parameters = [] if parameter is None else [parameter]
        assert self.action_enabled(name), f"{name} is disabled"
        call = self._action_call(name, "Activate", "(sava{sv})", parameters, {})
        try:
            self.home.bus.call(call)
        except GLib.Error:
            if name != "win.quit":
                raise
        self.sync()

    def commands(self) -> list[str]:
        """The main window's actions that take no parameter."""
        call = self._action_call("win.", "DescribeAll", "()")._replace(arguments=())
        (actions,) = self.home.bus.call(call)
        return sorted(f"win.{name}" for name, (_, parameter, _) in actions.items() if not parameter)

    def action_enabled(self, name: str) -> bool:
        return bool(self.home.bus.call(self._action_call(name, "Describe", "(s)"))[0][0])

    def action_state(self, name: str) -> Any:
        return self.home.bus.call(self._action_call(name, "Describe", "(s)"))[0][2][0]

    def _action_call(self, name: str, method: str, signature: str, *arguments: Any) -> Call:
        group, _, action = name.partition(".")
        path = "/" + self.application_id.replace(".", "/") + ("/window/1" * (group == "win"))
        method = f"org.gtk.Actions.{method}"
        return Call(self.application_id, path, method, signature, (action, *arguments))
