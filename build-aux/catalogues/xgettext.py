"""Runs an xgettext that reads Rust, and installs one where the system's is too old."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib

from . import PO, ROOT

OPTIONS = (PO / "xgettext-options").read_text().split()
FIRST_WITH_RUST = (0, 24)
PREFIX = ROOT / "target/tools/gettext"
# An xgettext in PREFIX would not look for AppStream's rules, which cover release notes.
RULE_FOLDERS = [str(PO), "/usr/share/gettext"]


def find() -> str | None:
    for name in ("xgettext", str(PREFIX / "bin/xgettext")):
        if program := shutil.which(name):
            banner = subprocess.check_output([program, "--version"], text=True)
            version = re.search(r"(\d+)\.(\d+)", banner)
            if version and (int(version[1]), int(version[2])) >= FIRST_WITH_RUST:
                return program
    return None


def _install() -> str:
    wanted = ".".join(map(str, FIRST_WITH_RUST))
    if shutil.which("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(PREFIX)]
        package = f"gettext-tools>={wanted}"
        subprocess.run([*create, "--channel", "conda-forge", package], check=False)
    return find() or sys.exit(f"This needs xgettext {wanted} or later, or micromamba to install it")


def run(root: Path, files: list[str]) -> polib.POFile:
    """The messages of `files`, which are relative to `root`, with the line of each."""
    options = [*OPTIONS, "--add-location=full", "--force-po", "--output=-"]
    done = subprocess.run(
        [find() or _install(), *options, *files],
        cwd=root,
        env={**os.environ, "GETTEXTDATADIRS": ":".join(RULE_FOLDERS)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        sys.exit(done.returncode)
    return polib.pofile(done.stdout, encoding="utf-8")
