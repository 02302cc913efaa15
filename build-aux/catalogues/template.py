"""Makes the template from all of src/ and data/, so that no list of files can fall behind."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import polib

from . import PO, ROOT, rust

PLACEHOLDER = re.compile(r"\{\w+\}")
# Schemas are left out: no player sees their text.
DATA_FILES = ["*.desktop.in", "*.metainfo.xml.in.in", "*.mime.xml.in", "*.ui"]
HEADER = {
    "Project-Id-Version": "parlour",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def extract() -> polib.POFile:
    """References name files but no lines, so that moving code about changes nothing."""
    merged: dict[tuple[str | None, str], polib.POEntry] = {}
    for path, entry in [*_data_entries(), *_rust_entries()]:
        known = merged.setdefault((entry.msgctxt, entry.msgid), entry)
        if known.msgid_plural != entry.msgid_plural:
            sys.exit(f"{path}: {entry.msgid!r} has another plural elsewhere; give it a context")
        if entry.comment not in known.comment:
            known.comment = f"{known.comment}\n{entry.comment}".strip()
        if (reference := (str(path.relative_to(ROOT)), "")) not in known.occurrences:
            known.occurrences.append(reference)
    template = polib.POFile(wrapwidth=0)
    template.header = "Parlour's messages. Made by build-aux/translations update."
    template.metadata = HEADER
    template.extend(merged.values())
    return template


def _rust_entries() -> Iterator[tuple[Path, polib.POEntry]]:
    for path in sorted((ROOT / "src").rglob("*.rs")):
        if path.stem == "tests":
            continue
        try:
            found = list(rust.messages(path.read_text(encoding="utf-8")))
        except rust.UnextractableError as error:
            sys.exit(f"{path}:{error}")
        yield from ((path, _entry(message)) for message in found)


def _entry(message: rust.Message) -> polib.POEntry:
    return polib.POEntry(
        msgctxt=message.context or None,
        msgid=message.text,
        msgid_plural=message.plural,
        msgstr_plural={0: "", 1: ""} if message.plural else {},
        comment=message.comment,
        # gettext has no name for our placeholders, but Python's are written the same way.
        flags=["python-brace-format"] if PLACEHOLDER.search(message.text + message.plural) else [],
    )


def _data_entries() -> Iterator[tuple[Path, polib.POEntry]]:
    folders = [ROOT / "data", ROOT / "src"]
    paths = [path for folder in folders for pattern in DATA_FILES for path in folder.rglob(pattern)]
    for path in sorted(paths):
        options = ["--from-code=UTF-8", "--add-comments=Translators", "--no-location", "--force-po"]
        if path.name.endswith(".desktop.in"):
            # By default, some versions offer the icon's name for translation.
            options += ["-k", "-kName", "-kGenericName", "-kComment", "-kKeywords"]
        text = subprocess.check_output(
            ["xgettext", *options, "--output=-", path],
            env={**os.environ, "GETTEXTDATADIRS": str(PO)},
            encoding="utf-8",
        )
        yield from ((path, entry) for entry in polib.pofile(text, encoding="utf-8"))
