"""Every window of both games, in a pseudo-language that brackets all translated text."""

import re
import subprocess

import pytest
from harness import ROOT
from harness.accessibility import read_descriptions

TRANSLATED = re.compile(r"⟦[^⟦⟧]*⟧")
WORD = re.compile(r"[A-Za-z]{2,}")
CONTROLS = {
    "check box",
    "combo box",
    "entry",
    "menu item",
    "check menu item",
    "radio menu item",
    "page tab",
    "push button",
    "radio button",
    "slider",
    "spin button",
    "text",
    "toggle button",
}
# What GTK and libadwaita translate themselves: window buttons, empty lists, colours, keys.
TOOLKIT_TEXT = re.compile(
    r"(Close|Maximize|Minimize)( the window)?|\(None\)|Red \d+%, Green \d+%, Blue \d+%|"
    r"((Ctrl|Shift|Alt|Return|Enter|Escape|Space|Pause|Left|Right|Up|Down|Home|End|Page|Delete|"
    r"Backspace|KP|\w\b|F\d+|\W)+)"
)
# They build these whole, and some versions leave buttons in them without a name.
TOOLKIT_WIDGETS = {"AdwToastWidget"}
TOOLKIT_WINDOWS = {"win.about"}
# The same in every language: a bug report's list of versions, fingerprints, paths, commands.
DATA = re.compile(r"GTK \d.*libadwaita \d.*|\b[0-9a-f]{8,}\b|^/\S+|printf .*", re.DOTALL)
NAMES = {"Parlour"}


@pytest.fixture(scope="module")
def pseudo_language(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    subprocess.run([ROOT / "build-aux/translations", "pseudo", folder], check=True)
    # In a Russian locale, dates have no Latin letters that could pass for English.
    return {"PARLOUR_LOCALEDIR": str(folder), "LANGUAGE": "en", "LC_ALL": "ru_RU.UTF-8"}


def is_untranslated(text):
    rest = TRANSLATED.sub(" ", DATA.sub("", text))
    return bool(set(WORD.findall(rest)) - NAMES) and not TOOLKIT_TEXT.fullmatch(rest)


def is_nameless(node):
    """The parts of a named control, such as a spin button's two buttons, need no name."""
    named_whole = any(
        (above.role in CONTROLS and above.name) or above.type_name in TOOLKIT_WIDGETS
        for above in node.ancestors()
    )
    return node.role in CONTROLS and not (node.name or node.labels() or named_whole)


class Tour:
    """Opens all that a game's commands open, and notes what is wrong there."""

    def __init__(self, app):
        self.app = app
        self.problems = {}
        self.titles = set()

    def inspect(self, where):
        window = self.app.tree().children[-1]
        self.titles.add(window.name)
        if window.role not in ("frame", "dialog", "alert"):
            self.problems.setdefault(f"not announced as a window: {window.name!r}", where)
        nodes = list(window.walk())
        for text in [node.name for node in nodes] + read_descriptions(nodes):
            if is_untranslated(text):
                self.problems.setdefault(f"untranslated: {text!r}", where)
        for node in filter(is_nameless, nodes):
            near = next(above.labels() for above in node.ancestors() if above.labels())[0]
            self.problems.setdefault(f"nameless: {node.role} near {near!r}", where)
        return window

    def visit_window(self, where):
        window = self.app.windows()[-1]
        if where not in TOOLKIT_WINDOWS and not self.app.is_system_dialog(window):
            tabs = {tab.name: tab for tab in self.inspect(where).find_all(role="page tab")}
            for name, tab in tabs.items():
                tab.call("Action.DoAction", "(i)", 0)
                self.app.sync()
                self.inspect(f"{where}, {name}")
        self.app.dismiss(window)

    def visit(self, command):
        self.app.action(command)
        # Some windows wait for the records to be read.
        self.app.picture()
        while len(self.app.windows()) > 1:
            self.visit_window(command)
        self.inspect(command)
        self.app.key("Escape")

    def run(self):
        self.inspect("start")
        self.app.key("F10")
        self.app.wait_until(self.app.menu_items, "the menu")
        self.inspect("menu")
        self.app.key("Escape")
        for command in self.app.commands():
            if command != "win.quit" and self.app.action_enabled(command):
                self.visit(command)
        assert len(self.titles) > 5, "the tour missed the windows"
        if self.problems:
            pytest.fail("\n".join(f"{at}: {what}" for what, at in self.problems.items()))


def test_mines_has_no_untranslated_text_and_no_nameless_control(mines, pseudo_language):
    app = mines("--size", "8x8", "--mines", 1, env=pseudo_language)
    # A won game fills the scores, the statistics and the replay viewer.
    app.key("Return")
    Tour(app).run()


def test_backgammon_has_no_untranslated_text_and_no_nameless_control(backgammon, pseudo_language):
    Tour(backgammon("--seed", 1, env=pseudo_language)).run()


def test_an_uninstalled_game_speaks_german(mines):
    assert mines(language="de").titles()[0].startswith("Minen")
