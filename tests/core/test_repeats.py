"""No second press does harm."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pibuzz.core.units import MS
from pibuzz.flow.facts import facts
from tests.support.evening import Evening
from tests.support.matrix import matrix
from tests.support.phones import PARTY, SEATS, a_tap_on_a_phone
from tests.support.players import ONE_OF_EACH_KIND, STARTS

SHORT = "set page.enabled true; set check.rounds 1; set quiz.questions 3; set quiz.tiebreak true"
# Their meaning stays, so a slow second press is a second step.
STEPPING = {"Next", "Louder", "Quieter", "Change", "Another", "Remove", "Repeat", "Play", "Swap"}


def outcome(evening):
    state = evening.state
    games = [(match.game, len(match.undo), len(match.redo)) for match in state.play.kept]
    programme = state.roster.programme  # any press, even one that does nothing, counts its minutes
    roster = replace(state.roster, programme=programme and replace(programme, spent=0))
    people = (state.people, roster, state.setup.teams, state.phones.joining)
    return facts(state), games, people, state.settings, state.menu and state.menu.step


@matrix(
    start=["", "phone host evening 30 p1 p2 p3; wait 1; tap yes; wait 1", *STARTS],
    seed=range(2),
    usual=[(start, 0) for start in ("", *ONE_OF_EACH_KIND[::3])],
)
def test_an_evening_with_every_press_and_tap_doubled_is_the_same_evening(start, seed):
    dice, doubled = Random(f"{start}{seed}"), Counter()
    opening = f"set seed {seed}; set page.buzzers true; {SHORT}; {PARTY}; {start}"
    steady, shaky = both = [Evening(opening, edition=2) for _ in range(2)]
    for _ in range(300):
        gap, before = dice.choice([40, 150, 350, 600, 750]), steady.state
        if dice.random() < 0.4:
            seat, verb, *details = a_tap_on_a_phone(steady, dice)
            label, what = str(getattr(steady.display.oled, verb, "")), ("tap", seat, verb, *details)

            def act(evening, seat=seat, verb=verb, details=details):
                # The worst case: on a fast network, the second tap names the new prompt.
                evening.send(seat, verb, *details).box.advance(evening.box.now + 10 * MS)
        else:
            button = dice.choice([*steady.display.lamps, *SEATS[:5], *["yes", "no", "menu"] * 3])
            label, what = str(getattr(steady.display.oled, button, "")), ("press", button)

            def act(evening, button=button):
                evening.do(f"down {button}; wait 0.005; up {button}; wait 0.005")

        for evening in both:
            act(evening)
        did_something = steady.state.asking.latest != before.asking.latest
        did_something |= what[0] == "tap" and not steady.refusals
        if label in STEPPING or label[:1] in ("+", "-"):
            gap = min(gap, 350)
        for evening in both:
            evening.box.advance(evening.box.now + (gap - 10) * MS)
        if did_something:  # or else the second is the first that counts
            act(shaky)
            steady.do("wait 0.01")
            doubled[what[0]] += 1
        pause = dice.choice(["wait 1.3", "wait 1.3", "wait 4", "wait 7"])
        pause += "; power-cut; wait 1" * (dice.random() < 0.01)
        assert outcome(steady.do(pause)) == outcome(shaky.do(pause)), (what, label, gap)
    assert min(doubled["tap"], doubled["press"]) > 20


WON = "set quiz.target 1; start quiz 2; tap p1; tap yes"


@pytest.mark.parametrize("again", ["tap yes", "phone host yes over"])
def test_a_second_yes_on_the_winning_answer_leaves_the_podium(again):
    evening = Evening(f"{WON}; wait 0.1; {again}", edition=2)
    assert (evening["phase"], evening["winners"]) == ("over", ["p1"])


def test_a_control_whose_meaning_stays_can_be_pressed_quickly():
    assert Evening("start quiz 2", edition=2).tap("menu no no")["item"] == "end"


def test_a_rival_who_has_just_slapped_may_slap_as_soon_as_the_question_reopens():
    evening = Evening("start quiz 2; tap p1; down p2; wait 0.05; up p2", edition=2)
    assert evening.do("down no; wait 0.2; tap p2")["owner"] == "p2"


@pytest.mark.parametrize("undo", ["tap menu; tap yes", "phone host undo"])
@pytest.mark.parametrize("slip", ["tap yes", "tap yes; tap p2", "tap no", "tap no; tap yes"])
def test_the_last_ruling_can_be_undone_after_a_rematch_or_a_new_game_by_mistake(slip, undo):
    evening = Evening(f"{WON}; wait 1; {slip}; wait 1; {undo}", edition=2)
    assert (evening["phase"], evening["owner"], evening.roster.wins) == ("answer", "p1", ())
    evening.do("power-cut; tap yes; wait 1; tap no; tap p2; tap yes")
    assert ([win.player for win in evening.roster.wins], evening.state.play.shelved) == (["p2"], ())


def test_but_not_once_something_has_been_played_in_the_next_game():
    evening = Evening(f"{WON}; wait 1; tap yes; tap p2; tap no; menu undo; wait 1", edition=2)
    assert evening.do("phone host undo").refusals == ["That move cannot be made now."]
