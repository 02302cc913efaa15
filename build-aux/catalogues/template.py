"""Makes the template and POTFILES from all the sources, so that neither can fall behind."""

import re
import sys
from pathlib import Path

import polib

from . import ROOT, omissions, xgettext

PLACEHOLDER = re.compile(r"\{\w+\}")
# Schemas are left out: no player sees their text.
SOURCES = ["*.desktop.in", "*.metainfo.xml.in.in", "*.mime.xml.in", "*.ui", "*.rs"]
HEADER = {
    "Project-Id-Version": "parlour",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def extract(root: Path = ROOT) -> polib.POFile:
    """Exits if a message or a comment would not reach the translators."""
    files = _sources(root)
    messages = xgettext.run(root, files)
    missed = [
        omission
        for name in files
        if name.endswith(".rs")
        for omission in omissions.find(name, (root / name).read_text(encoding="utf-8"), messages)
    ]
    if missed:
        sys.exit("\n".join(missed))
    template = polib.POFile(wrapwidth=0)
    template.header = "Parlour's messages. Made by build-aux/translations update."
    template.metadata = HEADER
    template.extend(map(_tidied, messages))
    return template


def potfiles(template: polib.POFile) -> str:
    """The text of POTFILES: the files that hold a message."""
    names = {name for entry in template for name, _ in entry.occurrences}
    lines = ["# Made by build-aux/translations update.", *sorted(names, key=Path)]
    return "".join(f"{line}\n" for line in lines)


def _sources(root: Path) -> list[str]:
    folders = [root / "crates/score-server/src/web", root / "data", root / "src"]
    paths = [path for folder in folders for pattern in SOURCES for path in folder.rglob(pattern)]
    return [str(path.relative_to(root)) for path in sorted(paths) if path.name != "tests.rs"]


def _tidied(entry: polib.POEntry) -> polib.POEntry:
    # References name no lines, so that moving code about changes nothing.
    entry.occurrences = list(dict.fromkeys((name, "") for name, _ in entry.occurrences))
    # msgfmt before 0.24 ignores rust-format, and Python writes placeholders the same way.
    has_placeholder = PLACEHOLDER.search(entry.msgid + entry.msgid_plural)
    entry.flags = ["python-brace-format"] if has_placeholder else []
    return entry
