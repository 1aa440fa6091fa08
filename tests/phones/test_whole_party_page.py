"""Whatever befalls the phones and the box, a game ends with the right scores and the same host."""

import pytest

from tests.phones.engines import lack_of_webkit
from tests.phones.mishaps import NAMES, Party
from tests.phones.play import in_phase, scores_on
from tests.phones.room import Room
from tests.support.matrix import matrix

QUESTIONS, LETTERS = 4, 3
# No clock may run out while a phone is away, or the scores would depend on this computer's speed.
RULES = f"""
quiz = {{questions = {QUESTIONS}, right = 2, wrong = -1}}
check = {{rounds = 1, search_seconds = 3600, retry_seconds = 3600, hint_seconds = 3600}}
textstory = {{turns_each = 1, die = [4], random_first = false, seconds = 3600}}
"""


def quiz(party):
    party.start("quiz", "solo")
    for _ in range(QUESTIONS):
        *wrong, right = party.lot.sample(NAMES, party.lot.choice([1, 1, 2]))
        for name in (*wrong, right):
            party.at("open")
            party.slap(name, "open")
            party.at("answer")
            party.judge(name == right, "answer")
            party.tally[name] += 2 if name == right else -1


def give_me_five(party):
    party.start("check", "solo")
    party.at("theme")
    party.judge(True, "theme")
    for _ in range(LETTERS):
        names = party.lot.sample(NAMES, 4)
        *wrong, right = [names[:2], names[2:]][party.lot.choice([0, 1, 1]) :]
        for giver, guesser in (*wrong, right):
            party.at("search")
            party.slap(giver, "search")
            party.at("hint")
            party.slap(guesser, "hint")
            party.at("verdict")
            party.judge([giver, guesser] == right, "verdict")
        party.tally[right[0]] += 2
        party.tally[right[1]] += 1


def textstory(party):
    party.start("textstory", "phones")
    for turn, poser in enumerate(NAMES):
        party.has_a_rack = None
        party.at("ready")
        party.slap(poser, "ready")
        party.has_a_rack = poser
        party.at("compose")
        cell = f"#cell-{2 * turn + 3}-6"  # a row apart, so that none crosses
        # The touch may be lost on a phone that is just coming back.
        party.move(poser, f"#lay:enabled, body:has(#lay:disabled) {cell}", "compose")
        party.at("perform")
        if party.lot.random() < 0.25:
            party.judge(False, "perform")
            party.tally[poser] -= 10
            continue
        party.slap(poser, "perform")
        party.at("finder")
        party.slap(finder := party.lot.choice([n for n in NAMES if n != poser]), "finder")
        party.tally[poser] += 10
        party.tally[finder] += 10
    party.has_a_rack = None


@pytest.mark.skipif(bool(lack_of_webkit()), reason=str(lack_of_webkit()))
@matrix(seed=range(6), game=[quiz, give_me_five, textstory], usual=[(0, quiz)])
def test_a_party_reaches_its_podium(tmp_path, chromium, seed, game):
    with Room(tmp_path, chromium, f"seed = {seed}{RULES}") as room:
        game(party := Party(room, f"{game.__name__} {seed}"))
        assert party.befallen == set(party.mishaps)
        check_the_end(party)
        assert room.errors() == []


def check_the_end(party):
    party.tv.sees(".podium")
    assert scores_on(party.tv) == party.tally
    best = max(party.tally.values())
    (on_top,) = party.tv.shown(".place-1 .who")
    assert set(on_top.split(" · ")) == {name for name in NAMES if party.tally[name] == best}
    for name in NAMES:
        (phone := party.phone(name)).sees(in_phase("over"))
        assert phone.seats() == [party.seats[name]]
        assert bool(phone.shown("#tab-games")) == (name == party.host)
