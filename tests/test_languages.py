"""Every window of both games, in a pseudo-language that brackets all translated text.

That one visit also shows which messages meet, and so every catalogue is checked for clashes.
"""

import re
import subprocess

import label_log
import pytest
from backgammon_table import QUICK, enter, xgid
from harness import LANGUAGES, ROOT
from harness.accessibility import read_descriptions
from tour import Tour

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
    r"(Close|Maximize|Minimize)( the window)?|Dismiss|\(None\)|Red \d+%, Green \d+%, Blue \d+%|"
    r"((Ctrl|Shift|Alt|Return|Enter|Escape|Space|Pause|Left|Right|Up|Down|Home|End|Page|Delete|"
    r"Backspace|KP|\w\b|F\d+|\W)+)"
)
# They build these whole, and some versions leave buttons in them without a name.
TOOLKIT_WIDGETS = {"AdwToastWidget"}
# The same in every language: a bug report's list of versions, fingerprints, paths, commands.
DATA = re.compile(r"GTK \d.*libadwaita \d.*|\b[0-9a-f]{8,}\b|^/\S+|printf .*", re.DOTALL)
NAMES = {"Parlour"}


@pytest.fixture
def log(tmp_path):
    return tmp_path / "labels"


@pytest.fixture
def pseudo_language(tmp_path, log):
    folder = tmp_path / "locale"
    subprocess.run([ROOT / "build-aux/translations", "pseudo", folder], check=True)
    # In a Russian locale, dates have no Latin letters that could pass for English.
    language = {"PARLOUR_LOCALEDIR": str(folder), "LANGUAGE": "en", "LC_ALL": "ru_RU.UTF-8"}
    return language | {"PARLOUR_LABEL_LOG": str(log)}


def is_untranslated(text):
    rest = TRANSLATED.sub(" ", DATA.sub("", text))
    return bool(set(WORD.findall(rest)) - NAMES) and not TOOLKIT_TEXT.fullmatch(rest)


def is_nameless(node):
    """The parts of a named control, such as a spin button's two buttons, need no name."""
    named_whole = any(
        (above.role in CONTROLS and above.name) or above.type_name in TOOLKIT_WIDGETS
        for above in node.ancestors()
    )
    if node.role.endswith("menu item"):
        return not node.name
    return node.role in CONTROLS and not (node.name or node.labels() or named_whole)


def check_every_window(app):
    problems = {}

    def look(window, where):
        if window.role not in ("frame", "dialog", "alert"):
            problems.setdefault(f"not announced as a window: {window.name!r}", where)
        nodes = list(window.walk())
        for text in [node.name for node in nodes] + read_descriptions(nodes):
            if is_untranslated(text):
                problems.setdefault(f"untranslated: {text!r}", where)
        for node in filter(is_nameless, nodes):
            near = next(above.labels() for above in node.ancestors() if above.labels())[0]
            problems.setdefault(f"nameless: {node.role} near {near!r}", where)

    assert len(Tour(app, look, with_tab=True).run()) > 5, "the tour missed the windows"
    if problems:
        pytest.fail("\n".join(f"{at}: {what}" for what, at in problems.items()))


def check_every_catalogue(app, log):
    # The tour has switched it on.
    app.find(role="menu bar")
    app.picture()
    keyed, named = label_log.groups(log, "menu", "keys"), label_log.groups(log, "menu", "buttons")
    assert sum(len(group) > 2 for group in keyed) > 8, "the log missed the menus"
    problems = set()
    for language in ["en", *LANGUAGES]:
        shown = label_log.translations(language)
        for together, trait in [(keyed, label_log.access_key), (named, label_log.wording)]:
            for clash in label_log.clashes(together, shown, trait):
                texts = {message: shown[message] for message in clash}
                problems.add(f"{language}: the same {trait.__name__}: {texts}")
    assert not problems, "\n".join(sorted(problems))


def test_mines_is_all_translated_and_named_with_no_clash(mines, pseudo_language, log):
    app = mines("--size", "8x8", "--mines", 63, env=pseudo_language)
    # A won game fills the scores, the statistics and the replay viewer.
    app.key("Return")
    check_every_window(app)
    check_every_catalogue(app, log)


def test_backgammon_is_all_translated_and_named_with_no_clash(backgammon, pseudo_language, log):
    app = backgammon("--seed", 1, env=pseudo_language)
    check_every_window(app)
    check_every_catalogue(app, log)


def test_a_clash_is_found():
    shown = {"a": "_Fertig", "b": "Fertig…", "c": "開く(_F)", "d": "Neu", "e": "Alt"}
    together = {frozenset("abcde"), frozenset("cd")}
    assert list(label_log.clashes(together, shown, label_log.wording)) == [["a", "b"]]
    assert list(label_log.clashes(together, shown, label_log.access_key)) == [["a", "c"]]


def test_japanese_has_no_space_between_the_sentences_of_a_result(backgammon):
    position = xgid({2: 1, 1: 1}, {6: 15}, dice="21", length=1)
    app = backgammon("--position", position, settings=QUICK, language="ja")
    app.key("m")
    enter(app, "2/off 1/off")
    app.key("Return")

    def results():
        return [text for text in app.front().labels() if text.count("。") > 1 and "勝" in text]

    app.wait_until(results, "the result")
    assert not [text for text in results() if "。 " in text]


def test_an_uninstalled_game_speaks_german(mines):
    assert mines(language="de").titles()[0].startswith("Minen")
