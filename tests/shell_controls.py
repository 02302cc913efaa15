"""Working the shell's preferences window and shortcut editor, as a player does."""

from harness.accessibility import Node
from harness.app import App


class Preferences:
    """The open preferences window of `app`, turned to `page`."""

    def __init__(self, app: App, page: str | None = None) -> None:
        self.app = app
        app.key("ctrl+comma")
        app.focus("Preferences")
        self.window = app.front()
        if page:
            self.turn_to(page)

    def find(self, name: str, role: str | None = None) -> Node:
        return self.app.find(name, role, within=self.window)

    def turn_to(self, page: str) -> None:
        self.app.click(self.find(page, "page tab"))

    def toggle(self, title: str) -> None:
        self.press(title, "check box")

    def choose(self, title: str, position: int) -> None:
        """Picks from a drop-down row, counting its choices from 0."""
        self.app.click(self.find(title, "combo box"))
        self.app.key("Home", *["Down"] * position, "Return")

    def set_number(self, title: str, value: float) -> None:
        self.find(title, "spin button").set_value(value)
        self.app.sync()

    def number(self, title: str) -> float:
        return self.find(title, "spin button").value

    def press(self, name: str, role: str = "push button") -> None:
        self.find(name, role).activate()
        self.app.sync()

    def close(self, button: str | None = None) -> None:
        """Goes back to the game, and resumes it if the window has paused it."""
        if button:
            self.press(button)
        else:
            self.app.close_window("Preferences")
        self.app.wait_until(lambda: "Preferences" not in self.app.titles(), "the window to close")
        self.app.focus()
        if self.app.game == "Mines" and self.app.action_state("win.pause"):
            self.app.action("win.pause")


def open_editor(app: App) -> None:
    app.action("win.configure-shortcuts")
    app.focus("Keyboard Shortcuts")


def add_key(app: App, command: str, key: str) -> None:
    """In the open editor, presses `key` as a further key for `command`."""
    app.activate(f"Add a key for “{command}”")
    press_new_key(app, key)


def press_new_key(app: App, key: str) -> None:
    app.focus("Set Shortcut")
    app.key(key)
    app.wait_until(lambda: "Set Shortcut" not in app.titles(), "the key to be taken")


def close_editor(app: App) -> None:
    app.close_window("Keyboard Shortcuts")
    app.focus()
