"""The program behind build-aux/drive."""

import argparse
import tempfile
from pathlib import Path

import harness


def main() -> None:
    parser = argparse.ArgumentParser(prog="drive", allow_abbrev=False)
    parser.add_argument("game", choices=["mines", "backgammon"])
    parser.add_argument("statements", help="Python, in which `app` is the game")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--high-contrast", action="store_true")
    parser.add_argument("--language")
    parser.add_argument("--width", type=int)
    options, arguments = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, harness.Home(Path(folder)) as home:
        app = getattr(home, options.game)(
            *arguments,
            dark=options.dark,
            high_contrast=options.high_contrast,
            language=options.language,
        )
        try:
            if options.width:
                app.resize(options.width, 640)
            exec(options.statements, {**vars(harness), "app": app, "home": home})
        finally:
            print(app.output(), end="")


main()
