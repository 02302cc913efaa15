"""The GNOME desktop, through Mutter's remote desktop interface.

Wayland tells nobody about windows, so they are read from the accessibility tree. Only a
maximised window's place is known, and no window can be raised.
"""

import contextlib
import functools
import importlib
import io
import os
import subprocess
import time
from collections.abc import Iterator
from typing import Any

import gi
from gi.repository import GLib
from PIL import Image

from .accessibility import ROOT_PATH, Node, accessibility_bus, applications, with_state
from .bus import Bus, Call
from .screen import LEFT, MIDDLE, RIGHT, Rect
from .waiting import TIMEOUT, wait_until

gi.require_version("Gdk", "3.0")
Gdk = importlib.import_module("gi.repository.Gdk")

REMOTE, CAST, DISPLAY = (
    f"org.gnome.Mutter.{name}" for name in ("RemoteDesktop", "ScreenCast", "DisplayConfig")
)
BUTTONS = {LEFT: 0x110, RIGHT: 0x111, MIDDLE: 0x112}
MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L", "super": "Super_L"}
DELIVERY = 0.025
"""Mutter answers before it has passed an event on."""


class Mutter:
    def __init__(self) -> None:
        self.scale = 1.0
        self._bus = Bus(os.environ["DBUS_SESSION_BUS_ADDRESS"])
        self._known: list[tuple[str, str]] = [("", "")]
        self._fingers: set[int] = set()
        self._remote = ""
        self._connect()

    def _call(self, name: str, path: str, method: str, signature: str = "()", *values: Any) -> Any:
        return self._bus.call(Call(name, path, method, signature, values))

    def _send(self, method: str, signature: str = "()", *values: Any) -> None:
        self._call(REMOTE, self._remote, f"{REMOTE}.Session.{method}", signature, *values)
        time.sleep(DELIVERY)

    def _connect(self) -> None:
        (self._remote,) = self._call(REMOTE, _path(REMOTE), f"{REMOTE}.CreateSession")
        get = "org.freedesktop.DBus.Properties.Get"
        (name,) = self._call(REMOTE, self._remote, get, "(ss)", f"{REMOTE}.Session", "SessionId")
        link = {"remote-desktop-session-id": GLib.Variant("s", name)}
        (cast,) = self._call(CAST, _path(CAST), f"{CAST}.CreateSession", "(a{sv})", link)
        (self._stream,) = self._call(
            CAST, cast, f"{CAST}.Session.RecordMonitor", "(sa{sv})", "", {}
        )
        (self._node,) = self._bus.wait_for_signal(
            self._stream, "PipeWireStreamAdded", lambda: self._send("Start")
        )
        # Each device appears with its first event, which programs then miss.
        self.move(1, 1)
        self.key("Scroll_Lock")
        self.tap((1, 1))

    def set_scale(self, wanted: float) -> None:
        """Changes the monitor's scale, as Settings does."""
        if wanted == self.scale:
            return
        serial, monitors, _, _ = self._call(DISPLAY, _path(DISPLAY), f"{DISPLAY}.GetCurrentState")
        (connector, *_), (mode, *_), _ = monitors[0]
        assert wanted in mode[5], f"this monitor offers only the scales {mode[5]}"
        layout: list[Any] = [(0, 0, wanted, 0, True, [(connector, mode[0], {})])]
        method, signature = f"{DISPLAY}.ApplyMonitorsConfig", "(uua(iiduba(ssa{sv}))a{sv})"
        self._call(DISPLAY, _path(DISPLAY), method, signature, serial, 1, layout, {})
        self.scale = wanted
        # The recording ends with the old layout, and the devices with it.
        with contextlib.suppress(GLib.Error):
            self._send("Stop")
        self._connect()

    # Windows

    def _number(self, bus_name: str, path: str) -> int:
        if (bus_name, path) not in self._known:
            self._known.append((bus_name, path))
        return self._known.index((bus_name, path))

    def _window(self, window: int) -> Node:
        return Node(*self._known[window])

    def windows(self) -> list[int]:
        calls = [Node(name, ROOT_PATH).request("Accessible.GetChildren") for name in applications()]
        replies = accessibility_bus().call_all(calls)
        return sorted(self._number(*child) for children in replies for child in children or [])

    def owner(self, window: int) -> int:
        return self._number(self._known[window][0], ROOT_PATH)

    def title(self, window: int) -> str:
        request = self._window(window).property_request("Accessible", "Name")
        return str(accessibility_bus().call_all([request])[0] or "")

    def rect(self, window: int) -> Rect:
        return self._window(window).extents

    def active(self) -> int:
        active = with_state([self._window(window) for window in self.windows()], "active")
        return self._number(active[-1].bus_name, active[-1].path) if active else 0

    def focus(self, window: int, *, wait: bool = True) -> None:
        if wait:
            wait_until(lambda: self.active() == window, "the window to get the focus")

    def close(self, window: int) -> None:
        self.focus(window)
        self.key("alt+F4")

    def ping(self, window: int) -> None:
        self.title(window)

    # Input

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return x * self.scale, y * self.scale

    def move(self, x: int, y: int) -> None:
        self._send("NotifyPointerMotionAbsolute", "(sdd)", self._stream, *self._place(x, y))

    def button(self, button: int, *, down: bool) -> None:
        self._send("NotifyPointerButton", "(ib)", BUTTONS[button], down)

    def _press(self, symbols: list[int]) -> None:
        for symbol, down in [(s, True) for s in symbols] + [(s, False) for s in symbols[::-1]]:
            self._send("NotifyKeyboardKeysym", "(ub)", symbol, down)

    def key(self, keys: str) -> None:
        self._press([Gdk.keyval_from_name(MODIFIERS.get(key, key)) for key in keys.split("+")])

    def type(self, text: str) -> None:
        for character in text:
            self._press([Gdk.unicode_to_keyval(ord(character))])

    def touch(self, place: tuple[float, float], finger: int = 0) -> None:
        self._fingers.add(finger)
        self._send("NotifyTouchDown", "(sudd)", self._stream, finger, *self._place(*place))

    def slide(self, place: tuple[float, float], finger: int = 0) -> None:
        self._send("NotifyTouchMotion", "(sudd)", self._stream, finger, *self._place(*place))

    def lift(self, finger: int = 0) -> None:
        self._fingers.discard(finger)
        self._send("NotifyTouchUp", "(u)", finger)

    def tap(self, place: tuple[float, float], seconds: float = 0) -> None:
        if seconds:
            self.touch(place)
            time.sleep(seconds)
        else:
            # Waiting for Mutter's answer, behind a slow frame, would make a long press of it.
            method = f"{REMOTE}.Session.NotifyTouchDown"
            values = (self._stream, 0, *self._place(*place))
            self._bus.send(Call(REMOTE, self._remote, method, "(sudd)", values))
        self.lift()

    def stroke(self, start: tuple[float, float], end: tuple[float, float], finger: int = 0) -> None:
        """Slides a finger that is down at `start`."""
        for place in _way(start, end):
            self.slide(place, finger)

    def reset_input(self) -> None:
        for finger in list(self._fingers):
            self.lift(finger)
        self.set_scale(1.0)
        self.move(0, 0)

    def picture(self, rect: Rect) -> Image.Image:
        pipeline = f"pipewiresrc path={self._node} num-buffers=1 ! videoconvert ! pngenc ! fdsink"
        command = ["gst-launch-1.0", "--quiet", *pipeline.split()]
        whole = Image.open(io.BytesIO(subprocess.check_output(command, timeout=TIMEOUT)))
        corners = self._place(rect.x, rect.y), self._place(*rect.at(1, 1))
        left, top, right, bottom = (round(length) for corner in corners for length in corner)
        area = (max(left, 0), max(top, 0), min(right, whole.width), min(bottom, whole.height))
        return whole.crop(area).convert("RGB")


def _path(name: str) -> str:
    return "/" + name.replace(".", "/")


def _way(start: tuple[float, float], end: tuple[float, float]) -> Iterator[tuple[float, float]]:
    steps = 6
    for share in (step / steps for step in range(1, steps + 1)):
        yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@functools.cache
def mutter() -> Mutter:
    return Mutter()
