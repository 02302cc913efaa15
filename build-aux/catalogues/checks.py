"""What can be wrong with POTFILES, the template or a catalogue."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import polib

from .template import PLACEHOLDER

TAG = re.compile(r"</?(?:a|b|i|u|tt|span|small|big|sub|sup)\b")


def stale_messages(stored: polib.POFile, current: polib.POFile) -> Iterator[str]:
    def keys(template: polib.POFile) -> set[tuple[str, ...]]:
        return {(entry.msgid, entry.msgid_plural, entry.msgctxt or "") for entry in template}

    yield from (f"lacks {text!r}" for text, *_ in sorted(keys(current) - keys(stored)))
    yield from (f"still has {text!r}" for text, *_ in sorted(keys(stored) - keys(current)))
    # Meson's target writes flags that an older msgfmt would not check.
    flags = {entry.msgid_with_context: entry.flags for entry in current}
    for entry in stored:
        if flags.get(entry.msgid_with_context, entry.flags) != entry.flags:
            yield f"has other flags on {entry.msgid!r}"


def stale_files(stored: str, current: str) -> Iterator[str]:
    """Compares two texts of POTFILES."""
    listed, wanted = set(stored.splitlines()), set(current.splitlines())
    yield from (f"lacks {name}" for name in sorted(wanted - listed))
    yield from (f"still has {name}" for name in sorted(listed - wanted))


def catalogue_problems(path: Path) -> Iterator[str]:
    command = ["msgfmt", "--check-format", "--check-header", "--output-file=/dev/null", str(path)]
    compiled = subprocess.run(command, capture_output=True, text=True, check=False)
    if compiled.returncode:
        yield compiled.stderr.strip()
        return
    catalogue = polib.pofile(str(path))
    if catalogue.metadata.get("Language") != path.stem:
        yield f"the header's Language is not {path.stem}"
    for entry in catalogue.translated_entries():
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            if problem := _mismatch(entry, translation):
                yield f"{problem}: {entry.msgid!r} -> {translation!r}"


def _mismatch(entry: polib.POEntry, translation: str) -> str | None:
    source = entry.msgid_plural or entry.msgid
    # A form for one number alone may spell it out. msgfmt knows which forms those are.
    optional = {"{count}"} if entry.msgid_plural else set()
    if (
        set(PLACEHOLDER.findall(source)) - optional
        != set(PLACEHOLDER.findall(translation)) - optional
    ):
        return "the placeholders differ"
    if any(source.count(brace) == 0 and brace in translation for brace in "{}") and not optional:
        return "a brace is astray"
    if sorted(TAG.findall(source)) != sorted(TAG.findall(translation)):
        return "the markup differs"
    if source.endswith(";") and not translation.endswith(";"):
        return "the list must end with a semicolon"
    return None
