"""A player's machine: a home folder, stored settings, a session bus and the games that run there."""

import configparser
import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from gi.repository import GLib

from .accessibility import accessibility_bus
from .app import App
from .bus import Bus
from .mines import Mines
from .screen import ON_GNOME, screen
from .waiting import TIMEOUT

ROOT = Path(__file__).resolve().parents[2]
MODERN = "PARLOUR_MODERN" in os.environ
"""Whether the games are the newer build, as under `build-aux/gnome-toolkit with`."""
LANGUAGES = (ROOT / "po/LINGUAS").read_text().split()
COUNTRIES = {
    "ar": "EG",
    "cs": "CZ",
    "el": "GR",
    "en": "US",
    "fa": "IR",
    "he": "IL",
    "ja": "JP",
    "ko": "KR",
    "sv": "SE",
    "uk": "UA",
}
"""For the languages whose locale does not repeat their name, as de_DE does."""
# No service can be started on this bus, so no test waits for a portal.
BUS_CONFIGURATION = """<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
  </policy>
</busconfig>
"""

AS_INSTALLED = {"GDK_BACKEND": "wayland", "GDK_DEBUG": "portals"}
IN_SOFTWARE = {"GDK_BACKEND": "x11", "GSK_RENDERER": "cairo"} | (
    {"GDK_DISABLE": "gl,vulkan"} if MODERN else {"GDK_DEBUG": "gl-disable"}
)

A = TypeVar("A", bound=App)


def program(name: str) -> Path:
    """Where a built program is."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
    return Path(os.environ.get("PARLOUR_BIN", target / "debug")).resolve() / name


def run(name: str, *arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a built program to its end, with the options of `subprocess.run`."""
    command = [str(part) for part in (program(name), *arguments)]
    defaults: dict[str, Any] = {"capture_output": True, "text": True, "timeout": TIMEOUT}
    return subprocess.run(command, check=options.pop("check", False), **defaults | options)


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = path / ".local/share/parlour"
        """Where the games keep their records."""
        self.apps: list[App] = []
        self._keyfile = path / ".config/glib-2.0/settings/keyfile"
        self._keyfile.parent.mkdir(parents=True, exist_ok=True)
        self._daemon: subprocess.Popen[bytes] | None = None
        # The portals are on the desktop's own bus.
        self.bus = Bus(os.environ["DBUS_SESSION_BUS_ADDRESS"] if ON_GNOME else self._start_bus())
        screen().reset_input()

    def _start_bus(self) -> str:
        (self.path / "bus.conf").write_text(BUS_CONFIGURATION)
        command = ["dbus-daemon", f"--config-file={self.path / 'bus.conf'}", "--print-address"]
        self._daemon = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._daemon.stdout
        with self._daemon.stdout as address:
            return address.readline().decode().strip()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self.assert_no_crash()

    def mines(self, *arguments: object, board: Sequence[str] = (), **options: Any) -> Mines:
        """`board` is the rows of a text board to play, such as `["*..", "...", "..."]`."""
        if not board:
            return self.start(Mines, "Mines", arguments, **options)
        file = self.path / "board.txt"
        file.write_text("".join(f"{row}\n" for row in board))
        app = self.start(Mines, "Mines", [*arguments, file], **options)
        app.size = (len(board[0]), len(board))
        return app

    def backgammon(self, *arguments: object, **options: Any) -> App:
        return self.start(App, "Backgammon", arguments, **options)

    def start(
        self,
        kind: type[A],
        game: str,
        arguments: Sequence[object],
        *,
        settings: Mapping[str, object] | None = None,
        command: Sequence[object] | None = None,
        **options: Any,
    ) -> A:
        """Starts a game and waits for its window. Further options are those of `environment`."""
        if settings:
            self.set_settings(game, settings)
        command = command or [program(f"parlour-{game.lower()}")]
        app = kind(self, game, [str(part) for part in command], self.environment(**options))
        self.apps.append(app)
        app.start(*arguments)
        return app

    def environment(
        self,
        *,
        language: str | None = None,
        dark: bool = False,
        high_contrast: bool = False,
        animations: bool = False,
        reduced_motion: bool = False,
        close_button_alone: bool = False,
        env: Mapping[str, str] | None = None,
    ) -> dict[str, str]:
        """What a program of this player runs in. `language` is a catalogue's name, such as "de"."""
        gtk_settings = self.path / ".config/gtk-4.0/settings.ini"
        gtk_settings.parent.mkdir(exist_ok=True)
        gtk_settings.write_text(
            f"[Settings]\ngtk-enable-animations={int(animations)}\ngtk-cursor-blink=0\n"
            + "gtk-interface-reduced-motion=reduce\n" * reduced_motion
            + "gtk-decoration-layout=:close\n" * close_button_alone
        )
        locale = _locale(language) if language else "C"
        return {
            **os.environ,
            "HOME": str(self.path),
            # Shared between tests, so that fonts are indexed once.
            "XDG_CACHE_HOME": str(Path.home() / ".cache"),
            "DBUS_SESSION_BUS_ADDRESS": self.bus.address,
            "AT_SPI_BUS_ADDRESS": accessibility_bus().address,
            "LC_ALL": f"{locale}.UTF-8",
            "LANGUAGE": language or "",
            "G_DEBUG": "fatal-criticals",
            "RUST_BACKTRACE": "1",
            **(AS_INSTALLED if ON_GNOME else IN_SOFTWARE),
            "GIO_USE_VFS": "local",
            "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "default",
            "ADW_DEBUG_HIGH_CONTRAST": str(int(high_contrast)),
            **(env or {}),
        }

    def set_style(self, css: str) -> None:
        """Gives the player a style sheet of their own, for games that start later."""
        file = self.path / ".config/gtk-4.0/gtk.css"
        file.parent.mkdir(exist_ok=True)
        file.write_text(css)

    def _read_settings(self) -> configparser.RawConfigParser:
        stored = configparser.RawConfigParser()
        stored.read(self._keyfile, encoding="utf-8")
        return stored

    def set_settings(self, game: str, values: Mapping[str, object]) -> None:
        """Stores GSettings keys of "Mines", "Mines/child" and so on. Bytes are stored as they are."""
        stored = self._read_settings()
        written = {key: _variant_text(value) for key, value in values.items()}
        stored.read_dict({f"org/parlour/Games/{game}": written})
        draft = self._keyfile.with_name("draft")
        with draft.open("w", encoding="utf-8") as file:
            stored.write(file, space_around_delimiters=False)
        draft.replace(self._keyfile)

    def setting(self, game: str, key: str) -> Any:
        """A stored GSettings key, or None while it has its default."""
        text = self._read_settings().get(f"org/parlour/Games/{game}", key, fallback=None)
        return None if text is None else GLib.Variant.parse(None, text).unpack()

    def close(self) -> None:
        for app in self.apps:
            app.kill()
        if self._daemon:
            self._daemon.terminate()
            self._daemon.wait()

    def assert_no_crash(self) -> None:
        for app in self.apps:
            app.assert_no_crash()


def _locale(language: str) -> str:
    country = COUNTRIES.get(language, language.upper())
    return language if "_" in language else f"{language}_{country}"


def _variant_text(value: object) -> str:
    match value:
        case bytes():
            return value.decode()
        case bool():
            return str(value).lower()
        case list():
            return f"[{', '.join(map(_variant_text, value))}]"
        case tuple():
            return f"({', '.join(map(_variant_text, value))})"
        case dict():
            pairs = (f"{_variant_text(key)}: {_variant_text(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
    return repr(value)
