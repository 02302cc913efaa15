"""The X display, through ctypes: a Python client would add its own delay to every frame."""

import ctypes as C
import re
import select
import sys

Rect = tuple[int, int, int, int]


class Attributes(C.Structure):
    _fields_ = [
        ("x", C.c_int),
        ("y", C.c_int),
        ("width", C.c_int),
        ("height", C.c_int),
        ("_skip", C.c_char * 76),
        ("map_state", C.c_int),
        ("_rest", C.c_char * 64),
    ]


class Image(C.Structure):
    _fields_ = [
        ("width", C.c_int),
        ("height", C.c_int),
        ("_skip", C.c_int * 2),
        ("data", C.c_void_p),
        ("_skip2", C.c_int * 5),
        ("bytes_per_line", C.c_int),
    ]


class Screen:
    """The few Xlib calls needed (64-bit Linux)."""

    def __init__(self) -> None:
        self.x = x = C.CDLL("libX11.so.6")
        self.xdamage, self.xtest = C.CDLL("libXdamage.so.1"), C.CDLL("libXtst.so.6")
        x.XOpenDisplay.restype = C.c_void_p
        x.XGetImage.restype = C.POINTER(Image)
        self.display = C.c_void_p(x.XOpenDisplay(None))
        if not self.display:
            sys.exit("cannot open $DISPLAY")
        # Windows vanish between calls; that is not an error here.
        self._handler = C.CFUNCTYPE(C.c_int, C.c_void_p, C.c_void_p)(lambda *_: 0)
        x.XSetErrorHandler(self._handler)
        self.root = x.XDefaultRootWindow(self.display)
        self.size = x.XDisplayWidth(self.display, 0), x.XDisplayHeight(self.display, 0)
        self.damage = self.xdamage.XDamageCreate(self.display, C.c_ulong(self.root), 3)

    def wait_for_change(self, seconds: float) -> bool:
        if not self.x.XPending(self.display):
            select.select([self.x.XConnectionNumber(self.display)], [], [], seconds)
        changed, event = False, C.create_string_buffer(192)
        while self.x.XPending(self.display):
            self.x.XNextEvent(self.display, event)
            changed = True
        if changed:
            self.xdamage.XDamageSubtract(self.display, C.c_ulong(self.damage), None, None)
            self.x.XFlush(self.display)
        return changed

    def _property(self, window: int, name: bytes) -> bytes:
        kind, count, left = C.c_ulong(), C.c_ulong(), C.c_ulong()
        bits, data = C.c_int(), C.c_void_p()
        self.x.XGetWindowProperty(
            self.display,
            C.c_ulong(window),
            C.c_ulong(self.x.XInternAtom(self.display, name, 0)),
            C.c_long(0),
            C.c_long(1024),
            0,
            C.c_ulong(0),
            *map(C.byref, (kind, bits, count, left, data)),
        )
        if not data:
            return b""
        raw = C.string_at(data, count.value * (8 if bits.value == 32 else 1))
        self.x.XFree(data)
        return raw

    def find(self, pattern: str) -> int | None:
        for window in memoryview(self._property(self.root, b"_NET_CLIENT_LIST")).cast("L"):
            title = self._property(window, b"_NET_WM_NAME") or self._property(window, b"WM_NAME")
            if re.search(pattern, title.decode(errors="replace")) and self.rect(window):
                return window
        return None

    def rect(self, window: int) -> Rect | None:
        """The on-screen part of a viewable window as (x, y, width, height), else None."""
        a, x, y = Attributes(), C.c_int(), C.c_int()
        if (
            not self.x.XGetWindowAttributes(self.display, C.c_ulong(window), C.byref(a))
            or a.map_state != 2
        ):
            return None
        self.x.XTranslateCoordinates(
            self.display,
            C.c_ulong(window),
            C.c_ulong(self.root),
            0,
            0,
            C.byref(x),
            C.byref(y),
            C.byref(C.c_ulong()),
        )
        left, top = max(x.value, 0), max(y.value, 0)
        return (
            left,
            top,
            min(x.value + a.width, self.size[0]) - left,
            min(y.value + a.height, self.size[1]) - top,
        )

    def grab(self, rect: Rect) -> bytes:
        image = self.x.XGetImage(self.display, C.c_ulong(self.root), *rect, C.c_ulong(0xFFFFFF), 2)
        raw = C.string_at(image[0].data, image[0].bytes_per_line * image[0].height)
        self.x.XDestroyImage(image)
        return raw

    def move(self, x: float, y: float) -> None:
        self.xtest.XTestFakeMotionEvent(self.display, 0, int(x), int(y), C.c_ulong(0))
        self.x.XFlush(self.display)

    def button(self, number: int, down: bool) -> None:
        self.xtest.XTestFakeButtonEvent(self.display, number, int(down), C.c_ulong(0))
        self.x.XFlush(self.display)

    def key(self, name: str) -> None:
        code = self.x.XKeysymToKeycode(self.display, self.x.XStringToKeysym(name.encode())) & 0xFF
        for down in (1, 0):
            self.xtest.XTestFakeKeyEvent(self.display, code, down, C.c_ulong(0))
        self.x.XFlush(self.display)

    def expose(self, window: int) -> None:
        """Makes the window's program paint all of it again."""
        self.x.XClearArea(self.display, C.c_ulong(window), 0, 0, 0, 0, 1)
        self.x.XFlush(self.display)
