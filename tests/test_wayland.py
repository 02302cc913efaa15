"""Both games start under a Wayland compositor, with no X display to fall back on."""

import re
import subprocess

import pytest
from harness import program, wait_until


@pytest.fixture
def wayland(home):
    """The environment of a headless Weston."""
    runtime = home.path / "run"
    runtime.mkdir(mode=0o700)
    env = home.environment(env={"XDG_RUNTIME_DIR": str(runtime), "GDK_BACKEND": "wayland"})
    del env["DISPLAY"]
    options = ["--backend=headless-backend.so", "--shell=kiosk-shell.so", "--socket=test"]
    with subprocess.Popen(["weston", *options], env=env, stderr=subprocess.DEVNULL) as weston:
        try:
            wait_until((runtime / "test").exists, "Weston")
            yield {**env, "WAYLAND_DISPLAY": "test"}
        finally:
            weston.terminate()


@pytest.mark.parametrize("game", ["Mines", "Backgammon"])
def test_the_window_is_painted(home, wayland, game):
    log = home.path / "protocol.log"
    command = program(f"parlour-{game.lower()}")
    with log.open("w") as file:
        process = subprocess.Popen(command, env={**wayland, "WAYLAND_DEBUG": "1"}, stderr=file)

    def painted():
        text = log.read_text()
        assert process.poll() is None, text[-2000:]
        return re.search(r"\.attach\(wl_buffer.*\.commit\(\).*\.enter\(wl_output", text, re.S)

    try:
        wait_until(painted, "a frame on the screen")
    finally:
        process.kill()
        process.wait()
    # The desktop finds the window's icon and name by this id.
    assert f'set_app_id("org.parlour.Games.{game}")' in log.read_text()
    assert f'set_title("{game}' in log.read_text()
