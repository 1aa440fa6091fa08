"""Hot potato on the TV and the phones."""

from dataclasses import replace

import pytest

from pibuzz.games.potato.state import Escape
from tests.pages import tour
from tests.support.matrix import matrix

pytest_plugins = ["tests.pages.fixtures"]

FOUR = tour.Cast("en", 4, ())
FIRST_STARTS = "set seed 3; start potato 4 solo; wait 5"


def moments(cast):
    """Each phase at its fullest: with a usual theme, and with the longest and a letter."""
    lives = 9 if cast.players == 24 else 3
    start = f"set potato.lives {lives}; start potato {cast.players} solo"
    for moment in tour.after(cast, start, "wait 5; tap yes", "until bang; wait 1"):
        yield moment
        state = moment.snapshot.state
        escape = {"1": Escape(state.game.up_next, 3)}
        game = replace(state.game, theme=tour.LONGEST_THEME, letter="M", escapes=escape)
        state = state.having(replace(state.play, match=replace(state.match, game=game)))
        yield moment._replace(snapshot=replace(moment.snapshot, state=state))


@matrix(screen=("720p", "small"), players=(2, 9, 24), usual=[("720p", 24), ("small", 2)])
def test_the_longest_names_and_themes_fit(stands, screen, players):
    stand = stands(screen)
    for moment in moments(tour.Cast("fr", players, tour.LONGEST)):
        told = moment.for_the_tv() if screen == "720p" else moment.for_a_phone("p1")
        assert stand.show(moment.labels, told) == [[]], moment.name


def test_a_phone_tells_its_player_that_they_are_next_then_that_they_have_it(stands):
    stand, found = stands("small", "window.felt = 0; navigator.vibrate = () => felt++;"), []
    for moment in tour.after(FOUR, FIRST_STARTS, "tap p1", "wait 1; tap p2", "until bang"):
        stand.show(moment.labels, moment.for_a_phone("p3"))
        texts = map(stand.page.text_content, ("#now .title", "#buzz-p3 .says", "#clock"))
        refuses = stand.page.locator("#choice-p3-wrong").count()
        found.append((*texts, refuses, stand.page.evaluate("felt")))
    assert found == [
        ("Red", "Wait", "♥ 3", 0, 0),
        ("You're next", "Wait", "♥ 3", 1, 0),
        ("Green", "Say a word, and slap!", "♥ 3", 0, 1),
        ("Green", "Bang!", "♥ 2", 0, 1),
    ]


@pytest.mark.parametrize(("steps", "lost"), [("tap p1", 0), ("tap p1; until bang", 1)])
def test_the_tv_is_flooded_with_the_holders_colour_and_shows_their_lives(stands, steps, lost):
    (_, moment), stand = tour.after(FOUR, FIRST_STARTS, steps), stands("720p")
    stand.show(moment.labels, moment.for_the_tv())
    shown = ("#stage.p2.flooded", ".potato-lives span", ".potato-lives .lost", ".timer")
    assert [stand.page.locator(each).count() for each in shown] == [1, 3, lost, 0]
