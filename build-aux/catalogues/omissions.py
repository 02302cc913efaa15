"""Finds what a Rust file meant for translators, and xgettext passed over in silence."""

import re
from collections.abc import Iterator

import polib

from .xgettext import OPTIONS

KEYWORDS = re.findall(r"--keyword=(\w+)", " ".join(OPTIONS))
# A call that starts with a literal, or with something else where a literal belongs.
CALL = re.compile(
    rf"\b(?:{'|'.join(KEYWORDS)})\(\s*"
    r'(?:(?P<literal>r?#*")|&?(?:if|match|format!|concat!)\W|[\w:.]+,\s*")'
)
COMMENT = re.compile(r"(?:^| )//.*", re.MULTILINE)
TRANSLATOR_COMMENT = re.compile(r"^[ \t]*// *(Translators:.*?) *(?:xgettext:.*)?$", re.MULTILINE)


def find(name: str, source: str, messages: polib.POFile) -> Iterator[str]:
    """`messages` is what xgettext made of the file `name`, among others."""
    found = [
        (int(line), entry) for entry in messages for file, line in entry.occurrences if file == name
    ]
    code = COMMENT.sub("", source)
    for call in CALL.finditer(code):
        line = code.count("\n", 0, call.end()) + 1
        # A context may have a line of its own, before the message.
        lines = {line, line + 1} if call[0].startswith("pgettext") else {line}
        if not call["literal"] or lines.isdisjoint(number for number, _ in found):
            yield f"{name}:{line}: pass plain literals, and name no path before the function or a macro"
    for comment in TRANSLATOR_COMMENT.finditer(source):
        line = source.count("\n", 0, comment.start()) + 1
        later = [(number, entry) for number, entry in found if number > line]
        nearest = min((number for number, _ in later), default=0)
        if not any(comment[1] in entry.comment for number, entry in later if number == nearest):
            yield f"{name}:{line}: put this comment directly above the line of its literal"
