"""Keeps po/ in step with the sources."""

import argparse
import subprocess
import sys
from pathlib import Path

import polib

from . import PO, POTFILES, TEMPLATE, checks, pseudo, template

LINGUAS = PO / "LINGUAS"


def languages() -> list[str]:
    return LINGUAS.read_text().split()


def update(chosen: list[str]) -> None:
    current = template.extract()
    current.save(str(TEMPLATE))
    POTFILES.write_text(template.potfiles(current))
    for language in chosen or languages():
        path = PO / f"{language}.po"
        merge = ["msgmerge", "--quiet", "--previous", "--no-wrap", "--output-file"]
        subprocess.run([*merge, path, path, TEMPLATE], check=True)
        subprocess.run(["msgattrib", "--no-obsolete", "--no-wrap", "-o", path, path], check=True)
        report(path)


def add(language: str) -> None:
    path = PO / f"{language}.po"
    if path.exists():
        sys.exit(f"{path} is already there")
    options = ["--no-translator", "--no-wrap", f"--locale={language}.UTF-8"]
    subprocess.run(["msginit", *options, "--input", TEMPLATE, "--output", path], check=True)
    LINGUAS.write_text("".join(f"{name}\n" for name in sorted([*languages(), language])))


def check(chosen: list[str]) -> None:
    """With languages named, checks just their catalogues."""
    problems = []
    if not chosen:
        current = template.extract()
        stored = polib.pofile(str(TEMPLATE))
        stale = [f"{TEMPLATE.name} {text}" for text in checks.stale_messages(stored, current)]
        stale += [
            f"{POTFILES.name} {text}"
            for text in checks.stale_files(POTFILES.read_text(), template.potfiles(current))
        ]
        problems += [f"{text}; run build-aux/translations update" for text in stale]
        if sorted(languages()) != sorted(path.stem for path in PO.glob("*.po")):
            problems.append("LINGUAS does not list exactly the catalogues in po/")
    for language in chosen or languages():
        path = PO / f"{language}.po"
        found = [f"{path.name}: {problem}" for problem in checks.catalogue_problems(path)]
        problems += found
        if not found:
            report(path)
    if problems:
        sys.exit("\n".join(problems))


def report(path: Path) -> None:
    done = {entry.msgid_with_context for entry in polib.pofile(str(path)).translated_entries()}
    wanted = {entry.msgid_with_context for entry in polib.pofile(str(TEMPLATE))}
    print(f"{path.name}: {len(done & wanted)} of {len(wanted)} messages translated")


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-aux/translations", description=__doc__)
    add_command = parser.add_subparsers(dest="command", required=True).add_parser
    for name, summary in [
        ("update", "make POTFILES and the template, and merge it into the catalogues"),
        ("check", "fail on a stale POTFILES or template, or a broken catalogue"),
    ]:
        add_command(name, help=summary).add_argument("languages", nargs="*")
    add_command("add", help="start a catalogue").add_argument("language")
    add_command("pseudo", help="compile the pseudo-language").add_argument("folder", type=Path)
    options = parser.parse_args()
    match options.command:
        case "update":
            update(options.languages)
        case "check":
            check(options.languages)
        case "add":
            add(options.language)
        case "pseudo":
            pseudo.write(polib.pofile(str(TEMPLATE)), options.folder)


main()
