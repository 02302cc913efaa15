"""Saved games, match files, the clipboard, printing, key files and message files."""

import subprocess

from backgammon_table import START, Table, enter, xgid
from harness import run
from shell_controls import Preferences


def test_a_half_played_turn_survives_kill_and_saving(table, home):
    game = table("--position", xgid(dice="53"))
    app = game.app
    game.type("13/8")
    halfway = (game.checkers(), game.dice())
    app.wait_until(
        lambda: (
            '"move"' in (home.data / "backgammon/current.backgammon").read_text().split("\n", 2)[2]
        )
    )
    app.kill()
    app.restart()
    game = Table(app)
    assert (game.checkers(), game.dice()) == halfway

    app.key("ctrl+s")
    app.focus("Save Game")
    enter(app, "13/8 <b>&")
    app.wait_for_text("Saved “")
    app.key("ctrl+n")
    assert game.checkers() == START
    app.key("ctrl+o")
    app.focus("Saved Games")
    app.click("13/8 <b>&")
    app.wait_until(lambda: (game.checkers(), game.dice()) == halfway, "the saved game")
    app.key("b")
    assert game.dice() == ["5", "3"]


def test_a_replaced_game_can_be_had_back(table):
    game = table("--position", xgid({6: 2}, dice="21"))
    game.app.key("ctrl+n", "ctrl+n")
    assert game.checkers() == START
    game.app.activate("Undo")
    game.app.wait_until(lambda: game.checkers() == {6: 2, 0: 13})


def test_opening_twice_keeps_the_way_back_to_the_match(table, home):
    game = table("--position", xgid())
    app = game.app
    app.key("space", "ctrl+s")
    app.focus("Save Game")
    enter(app, "Early")
    app.wait_for_text("Saved “")
    app.quit()
    (saved,) = home.data.rglob("Early*")
    game = table("--position", xgid({6: 2}, dice="21"))
    game.type("6/5")
    halfway = game.checkers()
    game.app.wait_gone("Undo", "push button")
    # The second round begins from the match that Undo brought back.
    for _ in range(2):
        for _ in range(2):
            assert run("parlour-backgammon", saved, env=home.environment()).returncode == 0
            game.app.wait_until(lambda: game.checkers() == START, "the saved game")
            # Under the pointer, a toast does not lapse.
            game.app.move(game.app.toast("put away"))
            game.app.picture()
        game.app.activate("Undo", "push button")
        game.app.wait_until(lambda: game.checkers() == halfway, "the match")


def test_a_reopened_game_gets_a_log_of_its_own(table, home):
    def logs():
        return list(home.data.rglob("*.mat"))

    game = table("--position", xgid(), game_log=True)
    game.app.key("space", "ctrl+s")
    game.app.focus("Save Game")
    enter(game.app, "Early")
    game.app.wait_for_text("Saved “")
    game.app.quit()
    assert len(logs()) == 1
    game = table(*home.data.rglob("Early*"), game_log=True)
    game.app.wait_for_text("put away")
    game.type_best_play()
    game.app.key("Return")
    game.app.wait_until(lambda: len(logs()) == 2, "a second log")


def test_a_bad_key_file_does_not_replace_a_good_one(table, home):
    good, bad = home.path / "good.txt", home.path / "bad.txt"
    good.write_text("1,x\n")
    bad.write_text("99,x\n")
    app = table(key_file=str(good)).app
    app.click(Preferences(app, "Files").find("Key File", "label"))
    app.choose_file(bad)
    app.wait_for_text("Line 1: No command has the number 99.")
    assert home.setting("Backgammon", "key-file") == str(good)


def test_bad_files_name_the_line_and_leave_the_game(table, home):
    game = table("--position", xgid(dice="53"))
    app = game.app
    bad = home.path / "bad.txt"
    for options, text, complaint in [
        ([], " 1 point match\n\n Game 1\n A : 0    B : 0\n  1) 31: 24/19\n", "Line 5"),
        (["--keys"], "3,x\n\n99,y\n", "Line 3: No command has the number 99."),
        (["--messages"], "wins: Ha\ngloat: Ha\n", "Line 2: No message is called “gloat”."),
    ]:
        bad.write_text(text)
        assert run("parlour-backgammon", *options, bad, env=home.environment()).returncode == 0
        app.wait_for_text(complaint)
        app.close_window("Could Not")
        assert game.dice() == ["5", "3"]


def test_an_unreadable_current_game_is_set_aside(table, home):
    folder = home.data / "backgammon"
    folder.mkdir(parents=True)
    (folder / "current.backgammon").write_text("Parlour Backgammon saved game, version 99\n")
    table().app.wait_for_text("The file is kept as")
    (kept,) = folder.glob("unreadable-*")
    assert "version 99" in kept.read_text()


def test_key_and_message_files(table, home):
    (home.path / "keys.txt").write_bytes(b"1,x roll\r\n5,U undo\r\n")
    (home.path / "messages.txt").write_text("roll-or-double: Go, {name}!\nwins: <b>Ha</b>\n")
    game = table(
        "--keys", "keys.txt", "--position", xgid(), message_file=str(home.path / "messages.txt")
    )
    app = game.app
    app.wait_for_status("Go, Player!")
    app.key("u")
    assert app.status() == "The dice have not been rolled."
    app.key("space")
    assert game.dice() == ["not rolled"] * 2
    app.key("x")
    assert "Your move" in app.status()

    app.set_clipboard(xgid({6: 14}, {1: 1}, dice="21", length=0))
    app.key("ctrl+v")
    app.wait_until(lambda: game.checkers() == {6: 14, 0: 1}, "the position")
    game.type("6/3")
    app.key("Return")
    app.wait_until(lambda: "doubled" in app.status() or "lost" in app.status())
    app.key("p")
    app.find("<b>Ha</b>")


def test_copying_exporting_and_printing(table, home):
    position = xgid(dice="31", score=(2, 4), length=9)
    game = table("--position", position)
    app = game.app
    for action, start in [
        ("copy-xgid", position[:-3]),
        ("copy-id", "4HPwATDgc/ABMA:"),
        ("copy-diagram", ""),
    ]:
        app.set_clipboard("nothing")
        app.action(f"win.{action}")
        app.wait_until(
            lambda start=start: app.clipboard().startswith(start) and app.clipboard() != "nothing"
        )
    assert "+---" in app.clipboard()

    game.type("8/5 6/5")
    app.key("Return")
    game.wait_for_player()
    moves, match_file, pdf = game.moves(), home.path / "out.mat", home.path / "out.pdf"
    app.action("win.export-pdf", str(pdf))
    text = subprocess.run(
        ["pdftotext", pdf, "-"], capture_output=True, text=True, check=True
    ).stdout
    assert "Player: 3-1: 8/5 6/5" in text

    app.action("win.export")
    app.choose_file(match_file)
    app.wait_for_text("Saved “out.mat”")
    app.key("ctrl+n")
    run("parlour-backgammon", match_file, env=home.environment())
    app.wait_until(lambda: game.moves() == moves, "the exported match")


def test_bad_options_are_refused_before_any_window(home):
    for options, complaint in [
        (["--theme", "plaid"], "walnut"),
        (["--position", "nonsense"], "XGID"),
        (["--seed", "1", "file"], "Only one file"),
    ]:
        result = run("parlour-backgammon", *options, env=home.environment())
        assert (result.returncode, complaint in result.stderr) == (2, True)


def test_a_name_of_any_length_or_direction_is_cut_and_kept_apart(table, home):
    path, name = home.path / "long.mat", "\N{RIGHT-TO-LEFT OVERRIDE}" + "W" * 2000
    path.write_text(f" 5 point match\n\n Game 1\n Ann : 0    {name} : 0\n  1) 31: 8/5 6/5\n")
    app = table(path).app
    for _ in range(2):
        app.wait_for_text("WWW")
        shown = [label for label in app.tree().labels() if "WWW" in label]
        assert all(label.count("W") < 50 and name[0] not in label for label in shown)
        app.quit()
        app.start()


def test_a_transcript_opens_with_its_misplay_and_says_which_game_was_left_out(table, home):
    path, exported = home.path / "club.mat", home.path / "club.sgf"
    path.write_text(
        "5 point match\nGame 1\nAnn : 0   Bo : 0\n1) 31: 9/6 9/8   42: 8/4 6/4\nWins 1 point\n"
        "Game 2\nAnn : 1   Bo : 0\n1) 31: 8/5 6/5   52: 13/7 13/11\n"
    )
    game = table(path)
    app = game.app
    app.wait_for_text("Game 1 cannot be followed. Line 4")
    app.key("Escape")
    app.wait_until(lambda: "(illegal)" in str(game.moves()), "the misplay")
    app.action("win.export")
    app.choose_file(exported)
    app.wait_for_text("Saved “club.sgf”")
    assert exported.read_text().count("(;FF[4]GM[6]") == 2


def test_pasting_twice_keeps_the_way_back_to_the_match(table):
    game = table("--seed", 1, opponent="person")
    app = game.app
    while len(set(game.dice())) == 1:
        app.key("space")
    dice = game.dice()
    app.set_clipboard(xgid({6: 15}, {6: 15}))
    for _ in range(2):
        app.key("ctrl+v")
        app.wait_until(lambda: game.checkers() == {6: 15}, "the pasted position")
        app.move(app.toast("put away"))
        app.picture()
    app.activate("Undo", "push button")
    app.wait_until(lambda: game.dice() == dice, "the match")
