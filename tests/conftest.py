"""Fixtures for the window tests, which build-aux/window-tests runs."""

import os
import subprocess
from pathlib import Path

import pytest
from backgammon_table import QUICK, Table
from harness import LANGUAGES, MODERN, ROOT, Home
from harness.screen import ON_GNOME

WITHOUT_GTK = {"server", "test_floors.py", "test_ms_toollib.py", "test_translation_tools.py"}
"""These start neither game, so the newer build does not repeat them."""


def pytest_addoption(parser):
    parser.addoption("--share", default="1/1", help="I/N: every Nth test, for one of N desktops")
    parser.addoption("--languages", default="de", help="for test_phones.py: a,b,c or all")


def pytest_generate_tests(metafunc):
    if "phone_language" in metafunc.fixturenames:
        chosen = metafunc.config.getoption("languages")
        languages = ["en", *LANGUAGES] if chosen == "all" else chosen.split(",")
        metafunc.parametrize("phone_language", languages)


def pytest_ignore_collect(collection_path):
    """Leaves each desktop its folders. Debian 12's Orca cannot follow the newer GTK."""
    if MODERN and collection_path.name in WITHOUT_GTK:
        return True
    if collection_path.suffix == ".py":
        folder = collection_path.parent.name
        if (folder == "gnome" or MODERN and folder == "orca") != ON_GNOME:
            return True
    return None


def pytest_collection_modifyitems(config, items):
    number, count = map(int, config.getoption("share").split("/"))
    items[:] = items[number - 1 :: count]


def pytest_sessionstart():
    if "PARLOUR_DESKTOP" not in os.environ:
        pytest.exit("These tests take over the mouse and keyboard: use build-aux/window-tests.", 2)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Adds what each game showed and printed to the report of a failed test."""
    report = (yield).get_result()
    if report.when != "call" or not report.failed:
        return
    folder = ROOT / "target" / "failures"
    apps = [app for home in getattr(item, "homes", []) for app in home.apps]
    for number, app in enumerate(apps):
        report.sections.append((f"output of {app}", app.output()))
        if app.running:
            picture = folder / f"{item.originalname}-{number}.png"
            report.sections.append((f"windows of {app}", app.post_mortem(picture)))


@pytest.fixture
def new_home(request, tmp_path):
    """Makes the home folder of one more player, for tests with two machines."""
    homes = request.node.homes = []

    def make():
        homes.append(Home(tmp_path / f"home{len(homes)}"))
        return homes[-1]

    yield make
    for made in homes:
        made.close()
    for made in homes:
        made.assert_no_crash()


@pytest.fixture
def home(new_home):
    """A player who has never played."""
    return new_home()


@pytest.fixture
def mines(home):
    """Starts Mines: `app = mines("--level", "easy")`. The options are those of `Home.start`."""
    return home.mines


@pytest.fixture
def backgammon(home):
    """Starts Backgammon, with the options of `Home.start`."""
    return home.backgammon


@pytest.fixture
def table(backgammon):
    """Starts it so that nothing waits for the eye: `game = table("--seed", 1, auto_move=2)`."""

    def start(*arguments, **settings):
        settings = {key.replace("_", "-"): value for key, value in settings.items()}
        return Table(backgammon(*arguments, settings=QUICK | settings))

    return start


@pytest.fixture
def shared():
    """The folder of outside test files. Without it the test is skipped."""
    if "PARLOUR_SHARED" not in os.environ:
        pytest.skip("PARLOUR_SHARED is not set")
    return Path(os.environ["PARLOUR_SHARED"])


@pytest.fixture(params=["ru", "ara,us"])
def non_latin_layout(request):
    subprocess.run(["setxkbmap", request.param], check=True)
    yield
    subprocess.run(["setxkbmap", "us"], check=True)
