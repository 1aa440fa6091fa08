"""Hot potato. Only the helpers here read the fuse, to be at the right moment."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.themes import deck_in_play
from pibuzz.core.library import Theme
from pibuzz.core.units import SECOND
from pibuzz.files.loading import built_in_library
from pibuzz.games.potato import fuse
from pibuzz.games.potato.rulebook import ESCAPE, RULEBOOK
from pibuzz.screen.drawing import draw
from pibuzz.web.link import Snapshot
from pibuzz.web.messages import for_everyone, for_seats
from tests.pages.tour import LONGEST, LONGEST_THEME
from tests.support.evening import Evening
from tests.support.matrix import matrix
from tests.support.players import spoken

ON_PHONES = "party; mind-phones; set page.enabled true; set page.buzzers true"


def table(players="4 solo", settings="set seed 1", **how):
    """The first player is about to start."""
    evening = Evening(f"{settings}; start potato {players}", edition=2, **how)
    while evening["owner"] != "p1":
        evening.do("menu skip")
    return evening.do("wait 5")


def on_phones(count=4, format="solo"):
    evening = table(f"{count} {format}", f"set seed 1; {ON_PHONES}")
    return evening.do("; ".join(f"phone {seat} here" for seat in PLAYERS[:count]))


def left(evening):
    return (evening.game.deadline - evening.state.game_time(evening.box.now)) / SECOND


def pass_with(evening, seconds):
    """The holder passes this long before the bang, which then comes."""
    return evening.do(f"wait {left(evening) - seconds:.3f}; tap {evening['owner']}; until bang")


def may_send_back(evening):
    return sorted(seat for seat, moves in evening.display.choices.items() if "wrong" in moves)


def play(evening, lot, word=lambda seat, lot: lot.uniform(1, 4), between=13):
    """Each word takes its time, and a round starts `between` seconds after it is offered."""
    lines = [*evening.lines]
    while evening["phase"] != "over":
        if evening["phase"] == "unlit":
            lines += evening.do(f"wait {between}; tap {evening['owner']}").lines
        elif evening["phase"] == "bang":
            lines += evening.do(f"wait {left(evening):.6f}").lines
        else:
            time = min(word(evening["owner"], lot), left(evening))
            lines += evening.do(f"wait {time:.6f}; tap {evening['owner']}").lines
    return lines


def test_it_goes_round_the_seats_whatever_the_teams_with_a_lamp_and_a_name():
    evening = Evening("phone host start potato teams p5 p1 / p4 p2; wait 5", edition=2)
    names, found = {"p1": "Red", "p2": "Blue", "p4": "Yellow", "p5": "White"}, []
    for _ in range(5):
        evening.do(f"tap {evening['owner']}; wait 0.3")
        found.append(evening["owner"])
        assert (evening.lamps, evening.said) == (found[-1], [names[found[-1]]])
    assert " ".join(found) in "p1 p2 p4 p5 " * 3


def test_a_double_tap_passes_once_on_one_button_or_on_two_that_share_a_phone():
    evening = table("2 solo").do("tap p1; wait 2")
    quick = "down {0}; wait 0.05; up {0}; wait 0.1"
    assert evening.do("; ".join(map(quick.format, ("p2", "p2", "p1"))))["owner"] == "p1"
    assert evening.do("wait 0.1; tap p1")["owner"] == "p2"


def test_a_word_goes_back_once_and_the_fuse_burns_on():
    evening = table().do("tap p1; wait 1; tap p2")
    bang = evening.game.deadline
    assert (evening.tap("no").said, evening["owner"]) == (["Back to you, Blue!"], "p2")
    assert (evening.do("wait 1; tap no")["owner"], evening.game.deadline) == ("p2", bang)
    assert evening.do("phone host undo")["owner"] == "p3"


def test_a_bang_just_after_a_bad_word_goes_to_whoever_said_it_even_for_a_last_life():
    evening = pass_with(table(settings="set potato.lives 1").tap("p1"), 0.25)
    assert (evening["lives"], evening.game.feats) == ([1, 1, 0, 1], ((ESCAPE.name, "p2", 3),))
    evening.do("wait 3; tap no")
    assert (evening["lives"], evening["scores"]) == ([1, 0, 1, 1], [10, 0, 10, 10])
    assert (evening.game.feats, evening.screen.no) == ((), "")
    assert evening.do("phone host undo")["lives"] == [1, 1, 0, 1]


def test_a_word_long_before_the_bang_stands():
    evening = pass_with(table().tap("p1"), 6).tap("no")
    assert (evening["lives"], evening.game.feats) == ([3, 3, 2, 3], ())


@pytest.mark.parametrize(
    ("count", "format", "judges"),
    [(4, "solo", ["p3", "p4"]), (2, "solo", ["p2"]), (4, "pairs", ["p3", "p4"])],
)
def test_phones_send_a_word_back_with_no_host(count, format, judges):
    evening = on_phones(count, format).tap("p1")
    assert may_send_back(evening) == judges
    assert (evening.send(judges[0], "wrong")["owner"], may_send_back(evening)) == ("p1", [])


def test_a_fuse_has_its_average_and_is_never_due():
    dice = Random(0)
    fuses = [fuse.drawn(dice, 25) / SECOND for _ in range(20_000)]
    assert (8 < min(fuses) < 9, 24 < mean(fuses) < 25.5, max(fuses) < 63) == (True,) * 3
    for burnt in range(50):
        still = [each for each in fuses if each > burnt]
        assert sum(each < burnt + 2 for each in still) < len(still) / 4


def test_the_ticks_quicken_and_miss_no_beat_through_passes():
    evening = table(settings="set seed 1; set potato.fuse_seconds 120")
    heard = evening.heard("tap p1; wait 3.3; tap p2; wait 5.1; tap p3; wait 30")
    ticks = [time for time, what in heard if what == "[fuse]"]
    gaps = [later - earlier for earlier, later in pairwise(ticks)]
    assert all(-0.021 < a - b < 0.03 for a, b in pairwise(gaps))
    assert gaps[-1] < gaps[0] - 0.1


class Cues(list):
    def stepped(self, box, step):
        self.append((step.instant, step.cues))

    def waited(self, box, until):
        pass


def test_nothing_that_is_heard_shown_or_sent_depends_on_the_fuse(monkeypatch):
    def seen(seconds):
        monkeypatch.setattr(fuse, "drawn", lambda *_, **__: round(seconds * SECOND))
        evening, found = table(settings=ON_PHONES, watcher=(cues := Cues())), []
        steps = ["tap p1", "wait 2", "tap p2", "tap no", "tap menu", "tap menu", "tap yes"]
        for each in (*steps, "power-cut", "tap yes", *["wait 0.1"] * 300):
            evening.do(each)
            box = Snapshot(evening.state, evening.display, evening.box.library, (), "")
            sent = for_everyone(box), for_seats(box, ["p2", "host"])
            found.append((sent, evening.display, len(cues) and cues[-1]))
            if evening["phase"] == "bang":
                return found[:-1]
        return found

    short, long = seen(12.34), seen(60)
    assert len(short) > 50
    assert short == long[: len(short)]


@pytest.mark.parametrize("interruption", ["tap menu; wait 60; tap menu", "tap menu; power-cut"])
def test_a_pause_or_a_power_cut_neither_adds_to_the_fuse_nor_takes_from_it(interruption):
    evening = table().tap("p1")
    bang = evening.game.deadline
    evening.do(f"wait {left(evening) - 1.5:.3f}; {interruption}")
    if evening["phase"] == "resume":
        evening.tap("yes")
    assert (evening["phase"], evening.game.deadline, left(evening) < 3.5) == ("ticking", bang, True)
    assert evening.said[-2:] == ["Blue", evening["theme"]]
    assert evening.do("wait 3.5")["lives"] == [3, 2, 3, 3]


def test_undoing_a_bang_gives_the_life_back_and_draws_another_fuse_each_time():
    evening, fuses = table().do("tap p1; until bang"), set()
    for _ in range(8):
        evening.do("wait 1; phone host undo")
        assert (evening["phase"], evening["owner"], set(evening["lives"])) == ("ticking", "p2", {3})
        fuses.add(left(evening))
        evening.do("until bang")
    assert (len(fuses), min(fuses) > 2) == (8, True)


def test_a_dead_phone_is_passed_over_and_loses_the_potato_but_no_life():
    evening = on_phones().do("phone p2 gone; tap p1")
    assert evening["owner"] == "p3"
    evening.do(f"wait {left(evening) - 0.1:.3f}; phone p3 gone; wait 0.2")
    assert (evening["phase"], evening["owner"], left(evening) > 1.5) == ("ticking", "p4", True)
    evening.do("until bang")
    assert (evening["lives"], evening["scores"]) == ([3, 3, 3, 2], [10, 0, 10, 0])


def test_a_phone_that_is_found_dead_only_after_the_bang_gets_its_life_back():
    evening = on_phones().do("tap p1; until bang; wait 6; phone p2 gone; until unlit")
    assert "Your phone had stopped, Blue. You keep your life." in evening.said
    assert (evening["lives"], evening["scores"], evening["owner"]) == ([3] * 4, [10] * 4, "p3")


def test_with_every_phone_dead_the_game_waits():
    evening = on_phones(2).do("tap p1; phone p1 gone; phone p2 gone; wait 300")
    assert (evening["phase"], evening["lives"], evening["turn"]) == ("unlit", [3, 3], 1)


def test_a_sleeping_phone_excuses_nobody_who_has_a_button():
    evening = table(settings="mind-phones; set page.enabled true; set page.buzzers true")
    evening.do("phone p2 here; phone p2 gone; tap p1; until unlit")
    assert evening["lives"] == [3, 2, 3, 3]


def test_a_latecomer_takes_their_seat_and_a_leaver_hands_the_start_on():
    evening = table("3 solo").do("tap p1; until unlit").tap("menu p5 yes")
    assert (evening["lives"], evening["scores"]) == ([3, 2, 3, 3], [10, 0, 10, 0])
    assert evening.do("phone host roster p2 1; wait 1")["owner"] == "p3"
    evening.do("tap p3; until bang")
    assert (evening["owner"], evening["scores"]) == ("p5", [20, 0, 20, 0])


def test_another_theme_costs_nobody_a_life():
    evening = table()
    themes = {evening["theme"], evening.tap("no")["theme"]}
    themes.add(evening.do("wait 1; tap p1; wait 3; menu change_theme")["theme"])
    assert (len(themes), evening["phase"], evening["turn"]) == (3, "unlit", 1)


def test_a_start_in_the_middle_of_the_lesson_still_gives_the_theme():
    evening = Evening("start potato 3; wait 6", teach="first", edition=2)
    assert evening.tap(evening["owner"]).said[-1] == evening["theme"]


def dealt(lines):
    states = (line["state"] for line in lines if "state" in line)
    return list(dict.fromkeys((s["theme"], s["letter"]) for s in states if s.get("theme")))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_third_theme_has_a_letter_that_suits_it_and_no_theme_comes_back(language):
    evening, rounds = Evening(f'set language "{language}"; set potato.lives 9', edition=2), []
    for seed in range(3):
        rounds += dealt(play(evening.do("wait 1; start potato 9"), Random(seed), lambda *_: 99))
    ctx = Snapshot(evening.state, evening.display, evening.box.library, (), "").context
    hard = {theme.text: theme.hard_letters for theme in deck_in_play(ctx)}
    assert [bool(letter) for _, letter in rounds] == [False, False, True] * 12
    assert [theme for theme, letter in rounds if letter and letter in hard[theme]] == []
    assert len(dict(rounds)) == 36
    assert set(evening.state.play.played) == set(dict(rounds))


def test_children_get_no_letter_and_a_small_deck_of_ones_own_goes_round():
    kids = table("9 solo", 'set themes.deck "kids"; set potato.lives 9')
    assert {letter for _, letter in dealt(play(kids, Random(0)))} == {None}
    own = replace(built_in_library(), decks={"ours": [Theme(text, 1) for text in "uvwxyz"]})
    evening = Evening("set potato.lives 9", own, edition=2)
    evening.do('phone host set themes.deck "ours"; start potato 9')
    assert {theme for theme, _ in dealt(play(evening, Random(0)))} == set("uvwxyz")


def test_between_sides_that_are_level_the_quicker_wins():
    evening = table("4 solo", "set seed 1; set potato.rounds 1; set potato.fuse_seconds 60")
    said = spoken(play(evening, Random(0), lambda seat, _: 4 - 0.7 * int(seat[1])))
    spared = [score for score in evening["scores"] if score]
    assert spared == [10, 11, 12]
    assert "Level at the top, so speed decides." in said


LENGTHS = {
    f"{people} {format} {at}": length
    for people in (2, 3, 4, 6, 9, 12, 24)
    for format in ("solo", "pairs", "trios")
    for at, length in enumerate(RULEBOOK.lengths(format, people))
}


@matrix(case=LENGTHS, usual=[("2 solo 1",), ("6 pairs 0",), ("24 solo 0",)])
def test_its_lengths_are_honest_and_its_rankings_have_one_winner_and_few_ties(case):
    length, minutes = LENGTHS[case], []
    rules = "; ".join(f"set {rule.key} {value}" for rule, value in length.rules.items())
    for seed in range(5):
        evening = Evening(f"set seed {seed}; {rules}; start potato {case[:-2]}", edition=2)
        play(evening, Random(seed))
        minutes.append(evening.box.now / 60e6)
        ranked = sorted(zip(evening["scores"], evening["lives"], strict=True), reverse=True)
        assert all(a[1] >= b[1] for a, b in pairwise(ranked))
        assert ranked[0][0] > ranked[1][0]
        assert max(Counter(evening["scores"]).values()) <= 3
    assert 3.5 < length.minutes < 15
    assert mean(minutes) == pytest.approx(length.minutes, rel=0.2)


def test_it_has_lengths_only_for_even_teams():
    cases = [("solo", 1), ("solo", 7), ("pairs", 7), ("pairs", 8), ("trios", 9), ("teams", 7)]
    assert [len(RULEBOOK.lengths(*case)) for case in cases] == [0, 3, 0, 3, 3, 0]


@matrix(players=("3 solo", "6 pairs"), seed=range(4), usual=[("3 solo", 0), ("6 pairs", 1)])
def test_lives_and_scores_follow_the_bangs_through_undo_and_power_cuts(players, seed):
    """The tally goes only by the screen, the lamp before each bang, and what was pressed."""
    lot, rulings, tally = Random(seed), [], Counter()
    evening = table(players, "set potato.lives 9; set potato.rounds 40; set potato.fuse_seconds 12")
    sides, burnt = [side.players for side in evening.game.sides], ()
    for _ in range(700):
        phase, holder, refusable = evening["phase"], evening["owner"], evening.screen.no
        move = lot.choices(["wait", "slap", "no", "undo", "cut"], [50, 30, 10, 3, 2])[0]
        if min(evening["lives"]) == 0:
            break
        if phase != "bang" and evening.game.deadline and left(evening) < 1.2:
            assert evening.lamps == holder
            rulings.append(burnt)
            burnt, move = (*burnt, holder), "bang"
            evening.do("until bang")
        elif move == "no" and refusable == "Send back" and left(evening) > 1.2:
            rulings.append(burnt)
            evening.do("tap no; wait 0.5")
            burnt = (*burnt[:-1], evening["owner"]) if phase == "bang" else burnt
            tally[phase] += 1
        elif move == "undo" and rulings:
            burnt = rulings.pop()
            evening.do("phone host undo; wait 0.85")
        else:
            steps = {"slap": f"tap {holder}", "cut": "power-cut; tap yes"}
            evening.do(steps.get(move, "wait 1"))
        tally[move] += 1
        hits = [sum(player in side for player in burnt) for side in sides]
        assert evening["lives"] == [9 - each for each in hits]
        assert evening["scores"] == [10 * (len(burnt) - each) for each in hits]
    assert min(tally[each] for each in ("bang", "ticking", "undo", "cut")) >= 3, tally


@matrix(language=("en", "fr"), letters=("never", "always"), usual=[("fr", "always")])
def test_the_oled_holds_the_longest_theme_with_the_longest_name(language, letters):
    own = replace(built_in_library(), decks={"long": [Theme(LONGEST_THEME, 1)]})
    names = "; ".join(f'set players.p{n}.name "{LONGEST[n]}"' for n in (1, 2))
    evening = Evening(f'set language "{language}"; set potato.letters "{letters}"; {names}', own)
    evening.do('phone host set themes.deck "long"')
    for steps in ("start potato 2", "wait 5; tap yes; tap p1; tap p2", "until bang"):
        assert draw(evening.do(steps).display.oled).shortened == []


def test_a_starter_whose_phone_is_dead_is_asked_for_at_once():
    phones = 'phone p1 enter "a" "Al"; phone p2 enter "b" "Bo"; phone p1 gone; phone p2 gone'
    party = f"party; mind-phones; set page.buzzers true; {phones}"
    assert Evening(f"{party}; start potato 2", edition=2).screen.text.endswith("has no phone")
