"""What the games claim of the desktop, and what the scripts ask of the package manager."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import ROOT

MATCH = " 3 point match\n\n Game 1\n Ann : 0    Bo : 0\n  1) 31: 8/5 6/5\n"
GUESS = "import sys; from gi.repository import Gio; print(Gio.File.new_for_path(sys.argv[1])"
GUESS += ".query_info('standard::content-type', 0).get_content_type())"


@pytest.fixture(scope="module")
def data_dirs(tmp_path_factory):
    """A desktop on which our types are installed."""
    folder = tmp_path_factory.mktemp("share")
    (folder / "mime/packages").mkdir(parents=True)
    shutil.copy(ROOT / "data/org.parlour.Games.mime.xml.in", folder / "mime/packages/ours.xml")
    subprocess.run(["update-mime-database", folder / "mime"], check=True, capture_output=True)
    return f"{folder}:/usr/share"


@pytest.mark.parametrize(
    ("name", "contents", "kind"),
    [
        ("a.evf", "\4\0", "application/x-minesweeper-replay"),
        ("a.avf", "RIFF\0\0\0\0AVI LIST", "video/"),
        ("a.mat", MATCH, "application/x-backgammon-match"),
        ("a.mat", f'\ufeff; [Site "Home"]\r\n\r\n{MATCH}', "application/x-backgammon-match"),
        ("a.mat", "MATLAB 5.0 MAT-file\0\1IM", "application/(octet-stream|x-matlab)"),
        ("diary", "Today I lost a 5 point match.\n", "text/plain"),
    ],
)
def test_only_our_files_get_our_types(data_dirs, tmp_path, name, contents, kind):
    (tmp_path / name).write_text(contents)
    env = {**os.environ, "XDG_DATA_DIRS": data_dirs}
    command = [sys.executable, "-c", GUESS, tmp_path / name]
    assert re.match(kind, subprocess.check_output(command, env=env, text=True))


def test_no_extension_of_ours_is_another_types():
    ours = re.findall(r'pattern="(.*)"', (ROOT / "data/org.parlour.Games.mime.xml.in").read_text())
    with open("/usr/share/mime/globs2") as globs:
        others = {
            line.strip().split(":")[2]
            for line in globs
            if re.match(r"\d+:(?!.*x-(mines|parl))", line)
        }
    assert "*.avf" in others and ours and not others & set(ours)


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="this is not Debian")
@pytest.mark.parametrize(
    ("state", "asked"), [("install ok installed", ""), ("deinstall ok config-files", "bubblewrap")]
)
def test_a_package_that_another_provides_is_not_asked_for(tmp_path, state, asked):
    entry = "Package: {}\nStatus: {}\nVersion: 1\nArchitecture: all\nProvides: {}\n\n"
    status = entry.format("mmdebstrap", "install ok installed", "other")
    status += entry.format("larger", state, "first, bubblewrap (= 1)")
    (tmp_path / "status").write_text(status)
    for stub in ("apt-get", "sudo"):
        (tmp_path / stub).write_text("#!/bin/sh\n")
        (tmp_path / stub).chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DPKG_ADMINDIR": str(tmp_path)}
    command = [ROOT / "build-aux/install-packages", "gnome"]
    printed = subprocess.check_output(command, env=env, text=True)
    assert printed.strip().removeprefix("Installing with apt-get: ") == asked
