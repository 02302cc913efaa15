"""Playing Backgammon with fingers."""

import functools
import re
import time

from backgammon_pupil import Pupil
from backgammon_table import INSTANT, OFF, START, Table, place_of, xgid

LONG = 0.8
"""Longer than any long press takes."""


def middle(game, place):
    return game.app.rect(game.spot(place)).at()


def test_a_game_is_played_to_its_end(table, seat):
    seat.set_scale(1.75)
    game = table("--seed", 3, match_length=1)
    app = game.app
    where = {place_of(s): app.rect(s).at() for s in game.spots() if "Black’s" not in s.name}
    buttons = {"Roll": "Roll", "Confirm|cannot move": "Confirm", "offers to resign": "Accept"}

    def state():
        return app.status(), game.checkers(), game.moves()

    def tap(place):
        seat.tap(place)
        app.sync()

    def move(by_dragging):
        for start in sorted(game.checkers().keys() - {OFF}, reverse=True):
            tap(where[start])
            if targets := game.marked("legal target"):
                end = where[min(targets)]
                if by_dragging:
                    seat.touch(where[start])
                    seat.stroke(where[start], end)
                    seat.lift()
                else:
                    tap(end)
                return True
        return False

    steps = 0
    while "match" not in (status := game.wait_for_player()):
        before, steps = state(), steps + 1
        if "Your move" in status:
            app.wait_until(functools.partial(move, steps % 5 == 0), "a checker that can move")
        else:
            button = next(name for prompt, name in buttons.items() if re.search(prompt, status))
            tap(app.rect(app.find(button, "push button")).at())
        app.wait_until(lambda before=before: state() != before, f"an answer to {status!r}")
    assert sorted(game.score())[0] == 0 < max(game.score())


def test_whoever_follows_the_course_wins_a_game_by_touch(backgammon, seat):
    def drag(start, end):
        seat.touch(start)
        seat.stroke(start, end)
        seat.lift()

    pupil = Pupil(Table(backgammon("--seed", 1, settings=INSTANT)), seat.tap, drag)
    pupil.take_course()
    assert (pupil.lessons, pupil.app.action_state("win.level")) == (11, "beginner")
    pupil.win_a_game()


def test_a_finger_may_rest_on_a_checker_before_it_drags(table, seat):
    game = table("--position", xgid(dice="65"))
    start, end = middle(game, 24), middle(game, 18)
    seat.touch(start)
    time.sleep(LONG)
    seat.stroke(start, end)
    seat.lift()
    game.app.wait_until(lambda: game.checkers() == START | {24: 1, 18: 1}, "the move")


def test_a_second_finger_leaves_a_drag_alone(table, seat):
    game = table("--position", xgid(dice="65"))
    start, halfway, end = (middle(game, place) for place in (24, 21, 18))
    seat.touch(start)
    seat.stroke(start, halfway)
    seat.touch(middle(game, 13), finger=1)
    seat.stroke(middle(game, 13), middle(game, 8), finger=1)
    seat.lift(1)
    seat.stroke(halfway, end)
    seat.lift()
    game.app.wait_until(lambda: game.checkers() == START | {24: 1, 18: 1}, "the move")
    assert game.dice() == ["6, used", "5"]
