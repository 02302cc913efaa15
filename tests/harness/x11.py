"""The X display: its windows, its pixels, the mouse and the keyboard."""

import functools
import select
import subprocess
import time
from typing import Any

from PIL import Image
from Xlib import X, display, error
from Xlib.ext import xtest
from Xlib.protocol import event

from .screen import LEFT, MIDDLE, RIGHT, Rect
from .waiting import TIMEOUT, wait_until

CORNER = (40, 20)
GONE = (error.BadWindow, error.BadDrawable)


def xdotool(*arguments: object) -> None:
    subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=TIMEOUT)


class X11:
    """Windows are known by their X ids."""

    def __init__(self) -> None:
        self._display = display.Display()
        # Windows vanish between calls; that is no error here.
        self._display.set_error_handler(lambda *_: None)
        self._root = self._display.screen().root
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._pings = 0
        # A key held while the machine stalls must not repeat.
        self._display.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)

    def _window(self, window: int) -> Any:
        return self._display.create_resource_object("window", window)

    def _property(self, window: int, name: str) -> Any:
        try:
            atom = self._display.get_atom(name)
            found = self._window(window).get_full_property(atom, X.AnyPropertyType)
        except GONE:
            return b""
        return found.value if found else b""

    def windows(self) -> list[int]:
        return list(self._property(self._root.id, "_NET_CLIENT_LIST"))

    def owner(self, window: int) -> int:
        return int(window & ~self._display.display.info.resource_id_mask)

    def title(self, window: int) -> str:
        return bytes(self._property(window, "_NET_WM_NAME")).decode()

    def rect(self, window: int) -> Rect:
        size = self._window(window).get_geometry()
        origin = self._root.translate_coords(self._window(window), 0, 0)
        return Rect(origin.x, origin.y, size.width, size.height)

    def active(self) -> int:
        return int(next(iter(self._property(self._root.id, "_NET_ACTIVE_WINDOW")), 0))

    def focus(self, window: int, *, wait: bool = True) -> None:
        if self.active() != window:
            self._tell_manager(window, "_NET_ACTIVE_WINDOW", 2)
        if wait:
            wait_until(lambda: self.active() == window, "the window to get the focus")

    def resize(self, window: int, width: int, height: int) -> None:
        """Also moves it to `CORNER`, which shows when the window manager has done both."""
        self._window(window).configure(x=CORNER[0], y=CORNER[1], width=width, height=height)
        self._display.sync()

    def close(self, window: int) -> None:
        self._tell_manager(window, "_NET_CLOSE_WINDOW", 0)

    def _message(self, window: int, kind: str, *data: int) -> Any:
        padded = [*data, 0, 0, 0, 0][:5]
        atom = self._display.get_atom(kind)
        return event.ClientMessage(window=window, client_type=atom, data=(32, padded))

    def _tell_manager(self, window: int, kind: str, value: int) -> None:
        self._root.send_event(self._message(window, kind, value), X.SubstructureRedirectMask)
        self._display.sync()

    def ping(self, window: int) -> None:
        self._pings += 1
        data = [self._display.get_atom("_NET_WM_PING"), self._pings, window]
        self._window(window).send_event(self._message(window, "WM_PROTOCOLS", *data))
        deadline = time.monotonic() + TIMEOUT
        while window in self.windows():
            while self._display.pending_events():
                reply = self._display.next_event()
                if reply.type == X.ClientMessage and list(reply.data[1][:3]) == data:
                    return
            assert time.monotonic() < deadline, "the program does not respond"
            select.select([self._display], [], [], 0.1)

    def move(self, x: int, y: int) -> None:
        xtest.fake_input(self._display, X.MotionNotify, x=x, y=y)
        self._display.sync()

    def button(self, button: int, *, down: bool) -> None:
        xtest.fake_input(self._display, X.ButtonPress if down else X.ButtonRelease, button)
        self._display.sync()

    def key(self, keys: str) -> None:
        xdotool("key", "--delay", 0, keys)

    def type(self, text: str) -> None:
        xdotool("type", "--delay", 4, "--", text)

    def reset_input(self) -> None:
        for index, bits in enumerate(self._display.query_keymap()):
            for bit in range(8):
                if bits >> bit & 1:
                    xtest.fake_input(self._display, X.KeyRelease, index * 8 + bit)
        for button in (LEFT, MIDDLE, RIGHT):
            self.button(button, down=False)
        self.move(0, 0)

    def picture(self, rect: Rect) -> Image.Image:
        whole = self._root.get_geometry()
        x, y = max(rect.x, 0), max(rect.y, 0)
        width = min(rect.x + rect.width, whole.width) - x
        height = min(rect.y + rect.height, whole.height) - y
        pixels = self._root.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFFFF).data
        return Image.frombytes("RGB", (width, height), pixels, "raw", "BGRX")


@functools.cache
def x11() -> X11:
    return X11()
