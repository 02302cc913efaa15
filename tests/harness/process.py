"""A game's process, from its start to its end."""

import contextlib
import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from gi.repository import GLib

from .accessibility import ROOT_PATH, Node, applications
from .bus import Call
from .screen import ON_GNOME, screen
from .waiting import TIMEOUT, wait_until

if TYPE_CHECKING:
    from .home import Home

T = TypeVar("T")

LONGEST_HALT = 0.2
COMPLAINT = re.compile(r"-WARNING|-CRITICAL|-ERROR|panicked at")
# GTK 4.8's answer to a question of Orca's, in any program.
NOT_OURS = re.compile(r"Gtk-WARNING.*Screen coordinates not supported")


class Process:
    def __init__(self, home: "Home", game: str, command: list[str], env: dict[str, str]) -> None:
        self.home = home
        self.game = game
        self._command = command
        self._env = env
        self._log = home.path / f"{game}{len(home.apps)}.log"
        self._signalled = False
        self._owner = 0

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
        self._owner = screen().owner(min(windows))
        names = self.wait_until(
            lambda: applications("parlour-") - old_applications, "its accessibility tree"
        )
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
        self._owner = 0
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
        """A warning counts as a crash. A debug build warns of its own bad layouts too."""
        status = self.process.poll()
        assert self._signalled or not status, f"{self} ended with {status}:\n{self.output()}"
        assert not COMPLAINT.search(NOT_OURS.sub("", self.output())), self.output()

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
        """The game's windows on the desktop, oldest first."""
        return [window for window in screen().windows() if screen().owner(window) == self._owner]

    def sync(self) -> None:
        """Waits until the game has handled the input so far. Every input method ends with this."""
        for window in self.windows()[:1]:
            screen().ping(window)

    @contextlib.contextmanager
    def stalled(self) -> Iterator[None]:
        """Stops the game for a while, as a busy machine does."""
        pid = self.process.pid
        os.kill(pid, signal.SIGSTOP)
        try:
            os.waitid(os.P_PID, pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            yield
        finally:
            os.kill(pid, signal.SIGCONT)

    @contextlib.contextmanager
    def halted(self) -> Iterator[None]:
        """Keeps the game still while a mouse button is released, or GTK may lose the click.

        On X11, after a layout, GTK asks the server for the pointer's state, ahead of any unread
        events. A release that has just reached the server then cancels the press before it.
        """
        if ON_GNOME or not self.running:
            yield
            return
        pid, deadline = self.process.pid, time.monotonic() + 0.1
        # While it sleeps, it is not about to ask.
        while "(running)" in Path(f"/proc/{pid}/status").read_text():
            if time.monotonic() > deadline:
                break
            time.sleep(0.001)
        with self.stalled():
            # It may hold a grab of the whole server, which then takes no input until it goes on.
            relief = threading.Timer(LONGEST_HALT, os.kill, (pid, signal.SIGCONT))
            relief.start()
            try:
                yield
            finally:
                relief.cancel()
                relief.join()

    def action(self, name: str, parameter: Any = None) -> None:
        """Activates "app.NAME" or the main window's "win.NAME", with a string or `GLib.Variant`."""
        call = self._activation(name, parameter)
        try:
            self.home.bus.call(call)
        except GLib.Error:
            if name != "win.quit":
                raise
        self.sync()

    def start_action(self, name: str, parameter: Any = None) -> None:
        """For an action that returns only when a dialog has been answered."""
        self.home.bus.send(self._activation(name, parameter))

    def _activation(self, name: str, parameter: Any) -> Call:
        if isinstance(parameter, str):
            parameter = GLib.Variant("s", parameter)
        parameters = [] if parameter is None else [parameter]
        assert self.action_enabled(name), f"{name} is disabled"
        return self._action_call(name, "Activate", "(sava{sv})", parameters, {})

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
