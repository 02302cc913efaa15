"""Every window on a phone, in the languages that `--languages` names.

`PARLOUR_PICTURES` may name a folder for a screenshot of each.
"""

import os

import label_log
import pytest
from backgammon_table import QUICK, enter, xgid
from harness import MODERN
from tour import Tour


def played(home, game, **options):
    """A game with something to look back on."""
    if game == "mines":
        app = home.mines("--size", "8x8", "--mines", 63, **options)
        app.key("Return")
    else:
        app = home.backgammon("--position", xgid(dice="31"), "--seed", 1, settings=QUICK, **options)
        app.key("m")
        enter(app, "8/5 6/5")
        app.key("Return")
    app.wait_until(lambda: app.action_enabled("win.review"), "something to review")
    return app


@pytest.mark.parametrize("game", ["mines", "backgammon"])
def test_every_window_fits_and_no_message_is_cut(home, game, phone_language):
    log = home.path / "labels"
    env = {"PARLOUR_LABEL_LOG": str(log)}
    app = played(home, game, language=phone_language, close_button_alone=True, env=env)
    cut, pictures = {}, os.environ.get("PARLOUR_PICTURES")
    seen = set()

    def shrink(window, where):
        if where == "start" or len(app.windows()) > 1 and window.role == "frame":
            assert app.resize(720, 1).height <= 440, where
            assert app.resize(1, 1).width <= 360, where
            app.resize(361, 640)
            log.write_text("")
            app.resize(360, 640)
        for (text,) in label_log.read(log, "cut"):
            cut.setdefault(label_log.wording(text), where)
        page = (window.name, where.partition(",")[2])
        if pictures and page not in seen:
            seen.add(page)
            app.screenshot(f"{pictures}/{phone_language}/{game}-{len(seen):02}.png")

    assert len(Tour(app, shrink).run()) > 5
    messages = set(map(label_log.wording, label_log.translations(phone_language).values()))
    faults = [f"{where}: {text}" for text, where in cut.items() if text in messages]
    # Debian 12's libadwaita cannot rearrange its own widgets for a phone.
    assert not (MODERN and faults), f"cut in {phone_language}: {faults}"
