"""A visit to every window that a game's commands open, and to each of its pages."""

import time
from collections.abc import Callable

from harness import App, Node
from harness.app import BUTTON_DELAY

TOOLKIT_WINDOWS = {"win.about"}
"""libadwaita builds these whole."""
MOST_TABS = 16
LOOKING_BACK = {"win.high-scores", "win.review", "win.statistics", "win.watch-replay"}


class Tour:
    """`look` is handed each window or page, and the way to it."""

    def __init__(
        self, app: App, look: Callable[[Node, str], object], with_tab: bool = False
    ) -> None:
        self.app = app
        self.with_tab = with_tab
        self.look = look
        self.titles: set[str] = set()

    def run(self) -> set[str]:
        """Returns the titles of the windows."""
        self.inspect("start")
        self.app.key("F10")
        self.app.wait_until(self.app.menu_items, "the menu")
        self.inspect("menu")
        self.app.key("Escape")
        left = [command for command in self.app.commands() if command != "win.quit"]
        # What only a finished game offers comes before what begins another.
        left.sort(key=lambda command: command not in LOOKING_BACK)
        while command := next(filter(self.app.action_enabled, left), None):
            left.remove(command)
            self.visit(command)
        return self.titles

    def inspect(self, where: str) -> Node:
        window = self.app.front()
        self.titles.add(window.name)
        if where not in TOOLKIT_WINDOWS:
            self.look(window, where)
            if self.with_tab and where != "menu":
                self.tab_round(window)
        return window

    def tab_round(self, window: Node) -> None:
        """A debug build warns if Tab gets stuck on the way."""
        stops = min(len(window.find_all(role="push button")) + 6, MOST_TABS)
        self.app.focus()
        self.app.key(*["Tab"] * stops, *["shift+Tab"] * stops)

    def visit(self, command: str) -> None:
        self.app.action(command)
        # Some windows wait for the records to be read.
        self.app.picture()
        while len(self.app.windows()) > 1:
            self.visit_window(command)
        self.visit_pages(command)
        self.app.key("Escape")

    def visit_window(self, where: str) -> None:
        window = self.app.windows()[-1]
        if not self.app.is_system_dialog(window):
            self.visit_pages(where)
        self.app.dismiss(window)

    def visit_pages(self, where: str) -> None:
        seen = self.inspect(where)
        # In another language, GTK's own dialogs are not known by their words.
        is_ours = seen.role == "frame" or seen.parent.role != "application"
        tabs = {tab.name: tab for tab in seen.find_all(role="page tab") if is_ours}
        for name, tab in tabs.items():
            tab.call("Action.DoAction", "(i)", 0)
            time.sleep(BUTTON_DELAY)
            self.app.picture()
            self.inspect(f"{where}, {name}")
