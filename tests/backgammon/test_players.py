"""Named players, their settings and history, and the preferences."""

from backgammon_table import Table, enter, history
from PIL import ImageOps


def forfeit(app):
    app.key("f")
    app.activate("Forfeit", "push button")
    app.wait_gone("Forfeit This Game?")


def choose_player(app, name):
    app.key("ctrl+h")
    app.focus("Players")
    app.click(app.find(name, within=app.front()))


def test_each_player_has_their_own_settings_and_history(table):
    app = table(match_length=0).app
    forfeit(app)
    app.key("ctrl+h")
    app.wait_until(lambda: history(app, "Points from plain wins") == [0, 1], "the loss")

    app.activate("Add Player")
    app.focus("Add Player")
    enter(app, "player")
    app.wait_for_text("Another player has this name.")
    app.focus("Add Player")
    enter(app, "Ann <3")
    app.wait_until(lambda: app.find_all("Ann <3") and history(app, "Games won") == [0, 0])
    app.close_window("Players")
    app.key("s")
    assert app.action_state("win.style") == "out-for-blood"

    app.restart()
    app.find("Ann <3")
    choose_player(app, "Player")
    app.wait_until(lambda: history(app, "Games won") == [0, 1], "the first player's history")
    assert app.action_state("win.style") == "aggressive"
    app.click("Ann <3")
    app.wait_until(lambda: app.action_state("win.style") == "out-for-blood", "Ann's style")


def test_hinted_seeded_and_anonymous_games_do_not_count(table):
    game = table("--seed", 1, match_length=0)
    app = game.app
    forfeit(app)
    app.key("ctrl+n")
    app.wait_gone("This game does not count.")
    while "Your move" not in game.wait_for_player():
        app.key("space")
    app.key("ctrl+i")
    app.find("This game does not count.")
    forfeit(app)

    choose_player(app, "No Score Keeping")
    app.wait_gone("Games won")
    app.close_window("Players")
    forfeit(app)
    choose_player(app, "Player")
    assert history(app, "Games won") == [0, 0]


def test_the_board_follows_its_preferences(table, home):
    game = table("--theme", "monochrome")
    app = game.app
    # Beyond its round corners lies the window's own, slightly blue, background.
    colours = ImageOps.crop(app.picture(game.board), 24).convert("HSV").getchannel("S")
    assert colours.getextrema()[1] == 0
    app.restart()
    game = Table(app)
    assert app.picture(game.board).convert("HSV").getchannel("S").getextrema()[1] > 0

    middle = app.rect(game.board).at()
    for quadrant in ["top-left", "top-right", "bottom-left", "bottom-right"]:
        home.set_settings("Backgammon", {"quadrant": quadrant})

        def corner():
            x, y = app.rect(game.spot(1)).at()
            return f"{'top' if y < middle[1] else 'bottom'}-{'left' if x < middle[0] else 'right'}"

        app.wait_until(lambda quadrant=quadrant: corner() == quadrant, quadrant)


def test_single_keys_open_their_windows_and_quit(table):
    app = table().app
    for key, title in [("o", "Preferences"), ("h", "Handbook")]:
        app.key("r", key)
        app.close_window(title)
    assert app.resize(360, 640).width == 360
    app.key("q")
    assert app.wait_for_exit() == 0


def test_a_new_match_and_a_quiet_computer(table, home):
    (home.path / "messages.txt").write_text("wins: Ha\nwins-tournament: Ha\n")
    game = table("--messages", "messages.txt")
    app = game.app
    app.key("ctrl+t")
    app.focus("New Match")
    enter(app, "2")
    app.find("Match to 2 points · Game 1")
    forfeit(app)
    app.find("Ha")

    home.set_settings("Backgammon", {"remarks": False})
    app.wait_gone("Ha")
    forfeit(app)
    app.wait_for_status("You lost the match.")
    assert (game.score(), app.find_all("Ha")) == ([0, 2], [])
