"""Which messages were shown together, and whether their translations get along."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import polib
from catalogues import PO, TEMPLATE, pseudo

Group = frozenset[str]
"""Messages, each by its context and its English."""


def read(log: Path, *kinds: str) -> list[list[str]]:
    """The texts of each line of these kinds. src/shell/audit/label_log.rs writes them."""
    lines = (line.split("\t") for line in log.read_text(encoding="utf-8").split("\n"))
    return [texts for kind, *texts in lines if kind in kinds]


def groups(log: Path, *kinds: str) -> set[Group]:
    """From the log of a game that spoke the pseudo-language."""
    template = polib.pofile(str(TEMPLATE))
    pairs = zip(pseudo.texts(template), template, strict=True)
    messages = {text: entry.msgid_with_context for text, entry in pairs}
    # GTK shows "{game}" filled in, and so the rest of such a message is its mark.
    starts = {text.split("{")[0]: it for text, it in messages.items() if "_" in text.split("{")[0]}
    found = (
        {messages.get(text) or starts.get(text[: text.find("⟧") + 1], "") for text in texts}
        for texts in read(log, *kinds)
    )
    return {frozenset(group - {""}) for group in found}


def translations(language: str) -> dict[str, str]:
    """What each message looks like, in English if it is not translated."""
    entries = polib.pofile(str(TEMPLATE))
    shown = {entry.msgid_with_context: entry.msgid for entry in entries}
    if language != "en":
        entries = polib.pofile(str(PO / f"{language}.po")).translated_entries()
        shown |= {entry.msgid_with_context: entry.msgstr for entry in entries if entry.msgstr}
    return shown


def access_key(text: str) -> str:
    return text.partition("_")[2][:1].lower()


def wording(text: str) -> str:
    return re.sub(r"\(_.\)|[_…]", "", text).strip().casefold()


def clashes(
    together: set[Group], shown: dict[str, str], trait: Callable[[str], str]
) -> Iterator[list[str]]:
    """Messages that are shown together, and whose translations share a trait."""
    for group in together:
        alike = defaultdict(list)
        for message in sorted(group):
            alike[trait(shown[message])].append(message)
        yield from (messages for shared, messages in alike.items() if shared and messages[1:])
