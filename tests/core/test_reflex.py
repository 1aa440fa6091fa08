"""Reflex, on the virtual clock."""

import json
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from pibuzz.audio.parts import parts
from pibuzz.content.languages import languages
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.context import Context
from pibuzz.core.units import MS, SECOND
from pibuzz.flow.state import BoxState
from pibuzz.games.reflex import cues, scoring
from pibuzz.games.reflex import rulebook as house
from pibuzz.games.reflex.rules import Reflex
from pibuzz.games.reflex.state import Slap
from pibuzz.screen.drawing import draw
from pibuzz.web.link import Snapshot
from pibuzz.web.messages import for_everyone, for_seats
from tests.support.evening import Evening
from tests.support.players import spoken
from tests.support.reflexes import coming, play_a_game, slap
from tools.voice.script import script

PLAIN = "set reflex.decoys false"
MIXED = "Buttons are a little quicker than phones, so this is not quite fair."


def game(players=3, settings=PLAIN, **more):
    return Evening(f"{settings}; start reflex {players}", edition=2, **more)


def with_a_decoy(players=3):
    """At the start of a wait that has one."""
    for seed in range(20):
        if len(coming(evening := game(players, f"set seed {seed}").do("until steady"))) > 1:
            return evening
    raise AssertionError("no decoy in twenty waits")


def shown(evening):
    snapshot = Snapshot(evening.state, evening.display, evening.box.library, (), "")
    return json.dumps([for_everyone(snapshot), for_seats(snapshot, ["p1", "host"])], default=str)


def test_each_time_is_shown_the_best_is_said_and_a_slap_scores_for_each_rival_that_it_beats():
    evening = slap(game(4), p3=212, p1=340, p4=1250)
    assert (evening["scores"], evening.lamps) == ([3, 0, 4, 2], "p3")
    assert [row[:2] for row in evening.screen.rows] == [
        *(("Green", "212"), ("Red", "340"), ("Yellow", "1250"), ("Blue", "-"))
    ]
    assert evening.said[-2:] == ["Well played, Green!", "212 milliseconds"]


def test_equal_times_share_the_round():
    evening = slap(game(), p1=300, p2=300, p3=301)
    assert (evening["scores"], evening.lamps) == ([2, 2, 1], "p1 p2")


def test_the_oled_gets_round_to_every_time_of_a_crowd():
    evening, seen = slap(game(24), **{seat: 200 + at for at, seat in enumerate(PLAYERS)}), set()
    while evening["phase"] == "times":
        seen |= {row.value for row in evening.screen.rows}
        evening.do("wait 0.5")
    assert seen == set(map(str, range(200, 224)))


@pytest.mark.parametrize(
    ("time", "times", "points"), [(99, [], -1), (100, [100], 6), (1999, [1999], 1)]
)
def test_a_reaction_takes_from_a_tenth_of_a_second_to_two(time, times, points):
    evening = slap(game(1), p1=time)
    assert (evening["times"], evening["scores"]) == (times, [points])


def test_a_slap_past_the_limit_is_a_miss():
    assert slap(game(2), p1=300, p2=2000)["scores"] == [2, 0]


def test_drumming_costs_one_point_and_the_lamp_stays_dark():
    evening = game().do("until steady").tap("p1 p1").do("until signal")
    assert evening.lamps == "p2 p3"
    assert slap(evening, p1=150, p2=200, p3=250)["scores"] == [-1, 3, 2]
    assert evening.said[-1] == "Too early, Red!"
    assert evening.tap("p3 p3")["scores"] == [-1, 3, 2]


def test_the_round_ends_unsignalled_once_everyone_has_jumped():
    evening = game(2).do("until steady")
    evening.do(f"wait {coming(evening)[0][1] / 1e6 - 0.2}; down p1; down p2; wait 1")
    assert (evening["scores"], evening.said) == ([-1, -1], ["Nobody waited for the lightning!"])
    assert [line["sound"] for line in evening.lines if "sound" in line] == ["miss"]


def test_a_decoy_leaves_the_lamps_and_most_of_the_screen_dark_and_costs_whoever_slaps():
    def lit(evening):
        return fmean(map(bool, draw(evening.display.oled).image.convert("L").tobytes()))

    evening = with_a_decoy()
    animal, at = coming(evening)[0]
    evening.do(f"wait {at / 1e6 + 0.3}")
    assert (evening.screen.picture, evening.lamps) == (animal, "")
    assert lit(evening) < 0.25 < 0.75 < lit(evening.tap("p2").do("until signal"))
    assert slap(evening, p1=300, p3=400).said[-1] == f"That was the {animal}, Blue!"
    assert evening["scores"] == [3, -1, 2]


def test_the_sound_leaves_early_by_what_the_speaker_takes():
    evening = game().do("until steady")
    ((_, at),) = coming(evening)
    assert evening.heard("until signal") == [(round((at - cues.SOUND_TAKES) / 1e6, 2), "[zap]")]


def test_a_slap_that_comes_late_is_judged_by_when_it_was_made():
    evening = game().do("until signal; wait 0.4; down p1; wait 0.1")
    assert evening.do("down p2 0.25; down p3 0.52; wait 0")["times"] == [250, 400]
    assert evening["early"] == ["p3"]


def test_the_round_waits_for_a_slap_that_is_on_its_way():
    evening = game(2).do("until signal; wait 0.3; tap p1; wait 1.4; down p2 0.25; wait 0")
    assert evening["times"] == [300, 1950]


def test_nothing_shown_tells_how_long_the_wait_is():
    a, b = (game(2, f"{PLAIN}; set seed {seed}").do("until steady") for seed in (1, 2))
    assert coming(a) != coming(b)
    assert shown(a) == shown(b)
    before, display = shown(a), a.display.oled
    a.do(f"wait {(coming(a)[0][1] - cues.NOTICE - MS) / 1e6}")
    assert shown(a) == before
    a.do(f"wait {cues.NOTICE / 1e6}")
    assert (a.display.oled, a.lamps, a["phase"]) == (display, "", "steady")


def test_having_waited_long_tells_little():
    evening = game(2)
    ctx = Context(0, evening.state.settings, evening.box.library)
    waits = [cues.drawn(replace(evening.game, draws=n), ctx)[0].at for n in range(3_000)]
    assert cues.SHORTEST_WAIT <= min(waits) < max(waits) < cues.LONGEST_WAIT
    for waited in range(0, 5 * SECOND, 500 * MS):  # a slap 100 to 200 ms before it would pay
        left = [wait - waited for wait in waits if wait > waited]
        assert sum(each < 100 * MS for each in left) < 0.15 * len(left)


@pytest.mark.parametrize("phase", ["steady", "signal"])
@pytest.mark.parametrize("break_", ["tap menu; wait 1; tap menu", "power-cut; tap yes"])
def test_a_pause_or_a_power_cut_draws_a_new_wait_and_a_false_start_stands(phase, break_):
    evening = game().do("until steady")
    first = coming(evening)
    evening.do(f"tap p1; until {phase}; {break_}; expect phase intro; until steady")
    assert coming(evening) != first
    assert slap(evening, p2=200, p3=300)["scores"] == [-1, 3, 2]


def test_undo_takes_back_a_round_with_its_record_and_plays_it_with_a_wait_never_seen():
    evening, waits = slap(game(2), p1=400, p2=500), []
    waits.append(coming(evening.do("until steady")))
    slap(evening.tap("p1"), p2=150)
    waits.append(coming(evening.do("until steady")))
    evening.do("phone host undo")
    assert (evening["scores"], evening["turn"], evening["early"]) == ([2, 1], 2, [])
    assert (evening.game.record, [feat.value for feat in evening.game.feats]) == (400, [400, 500])
    assert coming(evening.do("until steady")) not in waits
    assert evening.do("phone host redo")["scores"] == [1, 3]


def test_it_stops_when_nobody_slaps_and_that_round_is_not_lost():
    evening = game().do("until idle; wait 3600")
    assert (evening["phase"], evening["turn"], evening.state.match.undo) == ("idle", 1, ())
    assert slap(evening.tap("p2"), p2=300)["scores"] == [0, 3, 0]


def test_it_stops_between_rounds_for_a_phone_that_asks_for_a_seat():
    evening = game(2, f"{PLAIN}; set page.enabled true").do('until steady; phone p1 ask 42 "key"')
    assert slap(evening, p1=300, p2=400).do("wait 60").screen.title == "A phone asks"
    assert (evening.tap("p1").state.phones.keys, evening["turn"]) == ({"p1": "key"}, 2)
    assert evening.do("wait 1").tap("p2")["phase"] == "intro"


def test_a_dead_phone_neither_costs_nor_weighs_on_its_team():
    def scores(steps):
        evening = game("4 pairs", f"{PLAIN}; set page.buzzers true; mind-phones").do(steps)
        return slap(evening, p1=200, p3=300, p4=400)["scores"]

    assert (scores("phone p2 here; phone p2 gone"), scores("phone p2 here")) == ([4, 3], [2, 3])


def test_a_small_team_and_a_large_one_of_equal_players_score_alike():
    evening, lot = game("7 teams"), Random(0)
    big, small = evening.state.game.sides
    sides = (
        replace(big, players=(*big.players, small.players[0])),
        small.without(small.players[0]),
    )
    state = replace(evening.state.game, sides=sides)
    ctx = evening.state.context(Context, 0, evening.box.library)
    for _ in range(1_500):
        faults = lot.choices(["", "early"], (9, 1), k=7)
        slaps = map(Slap, state.players, lot.sample(range(200, 500), 7), faults)
        state = scoring.scored(replace(state, slaps=tuple(slaps)), ctx)
    assert [len(side.players) for side in state.sides] == [5, 2]
    assert state.scores[0] == pytest.approx(state.scores[1], rel=0.03)


def test_what_rounding_takes_from_a_team_it_gives_back():
    evening = game("3 teams")
    for _ in range(4):
        slap(evening, p1=200, p2=300, p3=400).do("until intro")
    assert evening["scores"] == [10, 4]


def test_a_latecomer_enters_between_rounds():
    evening = slap(game(1), p1=300).tap("menu p2 yes")
    assert slap(evening, p1=300, p2=200)["scores"] == [5, 2]
    assert evening.tap("menu p1+ yes").game.present == ("p2",)
    assert "Nobody else is playing. You can end the game." in evening.tap("menu p2+").said


def test_one_player_sets_up_plays_and_wins_nothing():
    evening = Evening("set reflex.rounds 1", edition=2)
    while evening["game"] != "reflex":
        evening.tap("no")
    assert evening.do("tap yes; wait 1").tap("yes").said == ["Press your button to join."]
    slap(evening.tap("p2 yes").do("wait 1; tap yes"), p2=270)
    assert "Your score: 5 points." in evening.do("until over").said
    assert (evening.screen.title, evening.roster.wins) == ("Final scores", ())
    assert evening.tap("yes")["phase"] == "intro"


def test_the_record_counts_tonights_other_games(monkeypatch):
    earlier, context = (
        [Feat(house.QUICKEST.name, "gone", 250), Feat("other", "p1", 1)],
        BoxState.context,
    )

    def with_feats(*arguments):
        (ctx := context(*arguments)).feats = earlier
        return ctx

    monkeypatch.setattr(BoxState, "context", with_feats)
    evening = game(2)
    assert "The time to beat tonight: 250 milliseconds." in evening.said
    news = [slap(evening, p1=time, p2=900).said[-1] for time in (260, 250, 249, 249)]
    assert news == ["260 milliseconds", "250 milliseconds", "A new record!", "249 milliseconds"]
    assert house.QUICKEST.best(evening.game.feats) == (Feat(house.QUICKEST.name, "p1", 249),)


def test_a_rematch_keeps_the_record_but_practice_sets_none():
    evening = slap(game(2, "set reflex.rounds 1"), p1=300, p2=400).do("until over; tap yes")
    slap(evening.do("menu practice"), p1=150, p2=160).do("until intro")
    assert (evening.game.practice, evening.game.record, evening.game.feats) == (False, 300, ())


@pytest.mark.parametrize(("phones", "times"), [("", 0), ("p1", 1), ("p1 p2", 0)])
def test_it_says_once_that_phones_against_buttons_is_not_quite_fair(phones, times):
    here = "".join(f"; phone {seat} here" for seat in phones.split())
    evening = game(2, f"set page.buzzers true; set reflex.rounds 3; mind-phones{here}")
    assert spoken(play_a_game(evening, Random(0))).count(MIXED) == times


def test_the_lesson_shows_the_lightning_and_an_animal_as_they_will_come():
    evening, seen = game(2, "set volume 80", teach="first"), []
    while evening.do("wait 0.1; down p1; wait 0.02; up p1")["phase"] == "lesson":
        seen.append((evening.screen.picture, evening.lamps))
    assert list(dict.fromkeys(seen)) == [("cloud", ""), ("lightning", "p1 p2"), ("duck", "")]
    assert evening["early"] == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_first_wait_begins_within_25_seconds(language):
    evening = game("6 teams", f'set language "{language}"', teach="first").do("until steady")
    assert evening.box.now <= 25 * SECOND


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_clips_that_are_recorded_can_say_any_time(language):
    recorded, words = {each.key for each in script(language)}, languages()[language]
    times = range(scoring.QUICKEST_REACTION // MS, scoring.LIMIT // MS)
    assert [n for n in times if not parts(words.line(house.in_milliseconds(n)), recorded)] == []
    assert [str(house.in_milliseconds(n)) for n in (1000, 1001)] == [
        *("one second", "one second, 1 millisecond")
    ]


def test_sudden_death_is_for_the_tied_and_its_false_starts_cost_no_place():
    evening = slap(
        game(3, f"{PLAIN}; set reflex.rounds 1; set reflex.tiebreak true"), p1=200, p2=200, p3=300
    )
    assert evening.do("until steady").tap("p3 p1").do("down p2; wait 0.1; up p2")["scores"] == [
        2,
        2,
        1,
    ]
    assert slap(evening, p1=300, p2=250).do("until over")["winners"] == ["p2"]


@pytest.mark.parametrize("people", [2, 8, 24])
def test_a_table_takes_as_long_as_the_rulebook_says_and_few_places_are_shared(people):
    length, minutes, places = Reflex.rulebook.lengths("solo", people)[0], [], Counter()
    for seed in range(3):
        evening = game(people, f"set seed {seed}; set reflex.rounds {length.rules[house.ROUNDS]}")
        play_a_game(evening, Random(seed))
        minutes.append(evening.box.now / SECOND / 60)
        places.update((seed, score) for score in evening["scores"])
    assert fmean(minutes) == pytest.approx(length.minutes, rel=0.1)
    assert len(places) >= 0.8 * 3 * people
