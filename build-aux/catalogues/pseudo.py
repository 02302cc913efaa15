"""A made-up language that shows which text went through translation: "⟦New Game⟧"."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib

from .template import PLACEHOLDER


def write(template: polib.POFile, folder: Path) -> None:
    """Compiles it as English, for `PARLOUR_LOCALEDIR=folder LANGUAGE=en`."""
    template.metadata = {**template.metadata, "Plural-Forms": "nplurals=2; plural=n != 1;"}
    for entry, text in zip(template, texts(template), strict=True):
        if entry.msgid_plural:
            entry.msgstr_plural = {0: text, 1: _marked(entry.msgid_plural)}
        else:
            entry.msgstr = text
    path = folder / "en/LC_MESSAGES/parlour.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    template.save_as_mofile(str(path))


def texts(template: polib.POFile) -> Iterator[str]:
    """One for each message, and no two alike: invisible word joiners stand for the context."""
    seen: Counter[str] = Counter()
    for entry in template:
        yield _marked(entry.msgid + "\N{WORD JOINER}" * seen[entry.msgid])
        seen[entry.msgid] += 1


def _marked(text: str) -> str:
    """What fills a placeholder stays outside the brackets: it needs translating too."""
    return "⟦" + PLACEHOLDER.sub(r"⟧\g<0>⟦", text) + "⟧"
