"""What a player can see and do in a running game."""

import contextlib
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from .accessibility import Name, Node, read_extents, read_tree, with_state
from .process import Process
from .screen import LEFT, Rect, screen
from .waiting import TIMEOUT

Point = tuple[int, int]
Target = Node | str | re.Pattern[str] | Point
"""A widget, a widget's name, or a point on the screen."""

LONGEST_MENU = 40
BUTTON_DELAY = 0.26
"""GTK shows an activated button as pressed for a quarter of a second, and only then clicks it."""
# A control often shares its name with its label and with the row around it.
PASSIVE_ROLES = ("label", "panel", "filler", "image", "list item", "frame", "dialog")
SYSTEM_LABELS = {"Other Locations", "Recent", "Print to File", "Page Setup"}


class App(Process):
    """Starting, ending, actions and `wait_until` are in `Process`."""

    _status: Node | None = None

    def start(self, *arguments: object) -> None:
        self._status = None
        super().start(*arguments)

    # Reading

    def tree(self, within: Node | None = None) -> Node:
        """All windows, or one widget, as they are now. `within` makes any search cheaper."""
        return read_tree(within or self._root)

    def dump(self) -> str:
        return self.tree().dump()

    def find_all(
        self, name: Name = None, role: str | None = None, within: Node | None = None
    ) -> list[Node]:
        """The matching widgets, without waiting."""
        return self.tree(within).find_all(name, role)

    def find(self, name: Name = None, role: str | None = None, within: Node | None = None) -> Node:
        """Waits for a widget. Prefers one that is laid out, in front, and no label."""
        found = self.wait_until(lambda: self.find_all(name, role, within), f"{role or ''} {name!r}")
        if len(found) == 1:
            return found[0]
        title = screen().title(screen().active()) if screen().active() else None
        sizes = read_extents(found)
        dialogs = [d for node in found if node.parent for d in node.window.dialogs()[-1:]]
        return min(
            found,
            key=lambda node: (
                sizes[node].width <= 0,
                node.parent is None or node.window.name not in (title, ""),
                not any(above in dialogs for above in node.ancestors()),
                node.role in PASSIVE_ROLES,
            ),
        )

    def wait_gone(self, name: Name = None, role: str | None = None) -> None:
        self.wait_until(lambda: not self.find_all(name, role), f"{name!r} to go")

    def wait_for_text(self, part: str) -> Node:
        """Waits for a widget whose name contains `part`: a toast or a message, say."""
        return self.find(re.compile(re.escape(part)))

    def toast(self, part: str) -> Node:
        """Waits for a toast whose text contains `part`."""
        label = self.wait_for_text(part)
        return next(above for above in label.ancestors() if above.find_all(role="push button"))

    def focused(self, within: Node | None = None) -> Node:
        """The widget with the keyboard focus, in the newest window that has one."""
        return self.wait_until(
            lambda: with_state(self.find_all(within=within), "focused"), "a focused widget"
        )[-1]

    def status(self) -> str:
        """The status line, in English."""
        group = self.tree(self._status) if self._status else None
        if not group or not group.role:
            group = self._status = self.find("Status", within=self.tree().children[0])
        return " ".join(group.labels())

    def wait_for_status(self, part: str, timeout: float = TIMEOUT) -> None:
        self.wait_until(lambda: part in self.status(), f"{part!r} in the status line", timeout)

    def clipboard(self) -> str:
        command = ["xclip", "-out", "-selection", "clipboard"]
        return subprocess.run(
            command, capture_output=True, text=True, timeout=TIMEOUT, check=False
        ).stdout

    def set_clipboard(self, text: str) -> None:
        quiet = subprocess.DEVNULL
        command = ["xclip", "-in", "-selection", "clipboard"]
        subprocess.run(command, input=text.encode(), stdout=quiet, stderr=quiet, check=True)
        self.wait_until(lambda: self.clipboard() == text, "the clipboard")

    # Windows. On the newer build a dialog lies inside its parent, but counts as a window here.

    def titles(self) -> list[str]:
        inner = [dialog.name for window in self.tree().children for dialog in window.dialogs()]
        return [screen().title(window) for window in self.windows()] + inner

    def front(self) -> Node:
        """The newest window or dialog."""
        window = self.tree(read_tree(self._root, depth=1).children[-1])
        return [window, *window.dialogs()][-1]

    def window(self, title: str | None = None) -> int:
        """Waits for the desktop's window that has, or holds a dialog with, a title that starts so.

        Without a title: the newest window.
        """

        def titled(start: str) -> list[int]:
            return [w for w in self.windows() if screen().title(w).startswith(start)]

        def found() -> list[int]:
            windows = titled(title or "")
            dialog = None if windows else self._dialog(title or "")
            return titled(dialog.window.name) if dialog else windows

        return self.wait_until(found, f"a window called {title!r}")[-1]

    def _dialog(self, title: str) -> Node | None:
        dialogs = (dialog for window in self.tree().children for dialog in window.dialogs())
        return next((dialog for dialog in dialogs if dialog.name.startswith(title)), None)

    def is_system_dialog(self, window: int) -> bool:
        """Whether it is GTK's file chooser or print dialog."""
        return bool(SYSTEM_LABELS & set(self.tree(self._window_node(window)).labels()))

    def focus(self, title: str | None = None) -> None:
        """Waits for a window, and gives it the keyboard."""
        screen().focus(self.window(title))
        self.sync()

    def close_window(self, title: str | None = None) -> None:
        window = self.window(title)
        if title and not screen().title(window).startswith(title):
            self.focus(title)
            self.key("Escape")
            self.wait_until(lambda: not self._dialog(title), "the dialog to close")
        else:
            screen().close(window)
            self.wait_until(lambda: window not in self.windows(), "the window to close")
        self.sync()

    def dismiss(self, window: int) -> None:
        """Closes a secondary window, also when an open popover makes it ignore the request."""

        def closed() -> bool:
            screen().close(window)
            self.sync()
            if window in self.windows()[1:]:
                self.key("Escape")
            return window not in self.windows()

        self.wait_until(closed, "the window to close")

    def minimise(self) -> None:
        from .x11 import xdotool

        xdotool("windowminimize", "--sync", self.windows()[0])
        self.sync()

    def resize(self, width: int, height: int, title: str | None = None) -> Rect:
        """Asks for that size of content, and returns what the window's minimum allowed."""
        from .x11 import CORNER, x11

        window = self.window(title)
        outer, inner = screen().rect(window), self.content_size(title)
        size = (width + outer.width - inner.width, height + outer.height - inner.height)
        x11().resize(window, *size)
        self.wait_until(lambda: screen().rect(window)[:2] == CORNER, "the window to move")
        self.picture(title)
        return self.content_size(title)

    def content_size(self, title: str | None = None) -> Rect:
        """A window's size without its border, which GTK 4.22 counts from a negative corner."""
        x, y, width, height = self._window_node(self.window(title)).extents
        return Rect(0, 0, width + 2 * x, height + 2 * y)

    def _window_node(self, window: int) -> Node:
        nodes = read_tree(self._root, depth=1).children
        return next((n for n in reversed(nodes) if n.name == screen().title(window)), nodes[-1])

    def rect(self, node: Node) -> Rect:
        """Where a widget is on the screen."""

        def place() -> Rect | None:
            inner, frame = node.extents, node.window.extents
            titled = [w for w in self.windows() if screen().title(w) == node.window.name]
            # The main window's title can have changed since the widget was found.
            main = node.window.parent and node.window is node.window.parent.children[0]
            outer = screen().rect(self.windows()[0] if main else (titled or self.windows())[-1])
            x = outer.x + (outer.width - frame.width) // 2 - 2 * frame.x + inner.x
            y = outer.y + (outer.height - frame.height) // 2 - 2 * frame.y + inner.y
            return Rect(x, y, inner.width, inner.height) if inner.width > 0 else None

        return self.wait_until(place, f"{node} to be laid out")

    # Pictures

    def picture(self, of: Node | str | None = None) -> Image.Image:
        """The pixels of a widget, a titled window or the newest window, once they stand still."""
        previous = None
        for _ in range(20):
            self.sync()
            time.sleep(0.08)
            self.sync()
            area = self.rect(of) if isinstance(of, Node) else screen().rect(self.window(of))
            current = screen().picture(area)
            if current == previous:
                break
            previous = current
        return current

    def screenshot(self, path: Path | str, of: Node | str | None = None) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        self.picture(of).save(path)

    def post_mortem(self, path: Path) -> str:
        """Saves the whole screen, and describes the windows."""
        path.parent.mkdir(parents=True, exist_ok=True)
        screen().picture(Rect(0, 0, 10_000, 10_000)).save(path)
        return f"{self.dump()}\nScreenshot: {path}"

    # Input

    def move(self, target: Target) -> None:
        if not isinstance(target, tuple):
            target = self.rect(target if isinstance(target, Node) else self.find(target)).at()
        screen().move(*target)
        self.sync()

    def press(self, button: int = LEFT) -> None:
        screen().button(button, down=True)
        self.sync()

    def release(self, button: int = LEFT) -> None:
        with self.halted():
            screen().button(button, down=False)
        self.sync()

    def click(self, target: Target, button: int = LEFT) -> None:
        """A real click. For a control that is in a popover or scrolled away, use `activate`."""
        self.move(target)
        with self.halted():
            screen().button(button, down=True)
            screen().button(button, down=False)
        self.sync()

    def drag(self, start: Target, end: Point) -> None:
        self.move(start)
        self.press()
        self.move((end[0] - 1, end[1] - 1))
        self.move(end)
        self.release()

    def activate(self, name: Name, role: str | None = None) -> None:
        """Presses a button, switch or open menu's item, as a screen reader does."""
        self.find(name, role).activate()
        self.sync()
        time.sleep(BUTTON_DELAY)
        self.sync()

    def key(self, *keys: str) -> None:
        """Presses and releases each, by xdotool's names: "ctrl+n", "Return", "Shift_L"."""
        for key in keys:
            self._take_keyboard()
            screen().key(key)
            self.sync()

    def type(self, text: str) -> None:
        self._take_keyboard()
        screen().type(text)
        self.sync()

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        from .x11 import xdotool

        self._take_keyboard()
        xdotool("keydown", key)
        self.sync()
        yield
        xdotool("keyup", key)
        self.sync()

    def _take_keyboard(self) -> None:
        if screen().active() not in self.windows():
            self.focus()

    def menu(self, *path: str) -> None:
        """Opens the primary menu and follows the items: `menu("Choose Level", "Expert")`."""
        self.key("F10")
        for name in path:
            self.choose_item(name)

    def choose_item(self, name: str) -> None:
        """Picks from an open menu, by keyboard: GTK 4.8 misreports where a popover's widgets are."""
        items = self.wait_until(lambda: self.menu_items(name), f"menu item {name!r}")
        for _ in range(LONGEST_MENU):
            if with_state(items, "focused"):
                self.key("Return")
                return
            self.key("Down")
        raise AssertionError(f"the menu item {name!r} cannot be reached")

    def menu_items(self, name: str | None = None) -> list[Node]:
        """The items of open menus, and of their submenus."""
        items = (node for node in self.tree().walk() if node.role.endswith("menu item"))
        return [item for item in items if name in (None, item.name)]

    def choose_file(self, path: Path | str) -> None:
        """Answers the file chooser that is open or about to open, for opening or for saving."""
        self.wait_until(lambda: SYSTEM_LABELS & set(self.front().labels()), "a file chooser")
        self.wait_until(lambda: len(self.windows()) == len(self.tree().children), "a file chooser")
        chooser = self.window()
        self.focus()
        self.key("ctrl+l", "ctrl+a")
        entry = self.focused(self.front())
        entry.set_text(str(path))

        def accepted() -> bool:
            # The chooser ignores Enter until it has looked at the folder.
            if chooser in self.windows() and screen().active() == chooser:
                self.key("Return")
                time.sleep(0.3)
            return chooser not in self.windows()

        self.wait_until(accepted, "the file chooser to close")
