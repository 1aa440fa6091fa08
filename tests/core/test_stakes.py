"""Wordings, news, the length of a game, and the house rules that add suspense."""

from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from pibuzz.core.variety import Variety
from tests.support.evening import Evening
from tests.support.players import STARTS, play_on, spoken

IN_ORDER = "set textstory.random_first false"
HALF_HOUR = "set textstory.half_hour true"


def point(evening, button):
    """What is said of a point in Give Me Five, up to the next letter or theme."""
    if evening.do("wait 3")["phase"] == "theme":
        evening.tap("yes")
    return evening.do(f"until search; tap {button}; until verdict").tap("yes").said


@pytest.mark.parametrize("start", STARTS)
def test_a_frequent_line_has_several_wordings_and_never_the_same_twice_running(start, monkeypatch):
    chosen, choose = defaultdict(list), Variety.pick

    def noting(variety, line, wordings):
        chosen[line].append(wordings.index(picked := choose(variety, line, wordings)))
        return picked

    monkeypatch.setattr(Variety, "pick", noting)
    long = "set quiz.questions 20; set show.questions 40; set potato.lives 9"
    play_on(Evening(f"{long}; {start}"))
    assert sum(len(picks) > 4 for picks in chosen.values()) >= 2
    assert [line for line, picks in chosen.items() if any(a == b for a, b in pairwise(picks))] == []


def test_a_tie_a_new_leader_and_a_run_take_the_place_of_the_point():
    evening = Evening("start check 2")
    said = [point(evening, button) for button in ("p1", "p2", "p1", "p2", "p2", "p2", "p2")]
    assert [said[at] for at in (0, 1, 3, 4, 6)] == [
        ["Well played, Red!"],
        ["Level now, Blue!"],
        ["All square, Blue!"],
        ["You lead, Blue!"],
        ["You again, Blue!"],
    ]


def test_a_lost_letter_ends_a_run():
    evening = Evening("start check 2")
    point(evening, "p1"), point(evening, "p1")
    evening.do("until search; until result")
    assert not any(char.isdigit() for char in point(evening, "p1")[0])


def test_the_last_theme_and_the_last_letter_are_announced():
    said = spoken(play_on(Evening("set check.rounds 3; start check 4")))
    letters = [line for line in said if line in ("Letter", "Last letter", "The last theme is:")]
    assert letters == ["Letter"] * 6 + ["The last theme is:", "Letter", "Letter", "Last letter"]


def test_textstory_gives_the_standings_as_each_later_round_opens():
    settings = f'{IN_ORDER}; set talk "chatty"; set textstory.turns_each 3'
    lines = play_on(Evening(f"{settings}; start textstory 4"))
    turn, heard_at = 0, []
    for line in lines:
        turn = line["state"]["turn"] if "state" in line else turn
        heard_at += (
            [(turn, line["say"])]
            if line.get("say") in ("The scores so far:", "Last round!")
            else []
        )
    assert heard_at == [(5, "The scores so far:"), (9, "The scores so far:"), (9, "Last round!")]


@pytest.mark.parametrize("players", range(3, 10))
def test_the_half_hour_game_gives_everyone_the_same_number_of_real_turns(players):
    evening = Evening(f"set seed {players}; set textstory.die [5, 5, 0]; start textstory {players}")
    evening.do("until ready").tap("yes+")
    states = [{"phase": "ready"}, *(line["state"] for line in play_on(evening) if "state" in line)]
    turns = Counter(
        now["owner"] for was, now in pairwise(states) if was["phase"] != now["phase"] == "compose"
    )
    assert (len(turns), len(set(turns.values()))) == (players, 1)
    assert 16 <= turns.total() <= 21


def test_the_half_hour_game_keeps_equal_turns_through_latecomers_and_an_empty_bag():
    evening = Evening(f"{IN_ORDER}; {HALF_HOUR}; set textstory.bag 20; start textstory 4")
    assert (evening.game.rounds, evening.tap("menu p5 yes menu p6 yes").game.rounds) == (4, 3)
    said = spoken(play_on(evening))
    assert (evening["turn"], "Clear the table: all the tiles go back in the bag." in said) == (
        18,
        True,
    )


def test_the_half_hour_game_is_offered_until_someone_plays():
    evening = Evening(f"{IN_ORDER}; set textstory.die [3]; start textstory 3")
    assert [evening.tap(press).game.rounds for press in ("yes", "yes+", "yes+")] == [0, 6, 0]
    assert evening.do("tap p1; tap no; until ready").tap("yes+").game.rounds == 0


@pytest.mark.parametrize(
    ("answers", "bonus"), [("no", 0), ("yes no", 5), ("yes yes no", 10), ("yes yes yes", 20)]
)
def test_quick_crossings_ask_no_more_than_the_table_allows(answers, bonus):
    turn = "tap {0}; wait 1; tap {0}; until perform; tap {0}; wait 1; tap p3"
    evening = Evening(
        f"{IN_ORDER}; set textstory.die [3]; set textstory.quick_crossings true; start textstory 3"
    )
    evening.do(f"{turn.format('p1')}; until ready; {turn.format('p2')}").tap(answers)
    assert (evening["phase"], evening["scores"][1]) == ("result", 5 + bonus)


def test_sudden_death_in_give_me_five_is_for_the_tied_until_one_scores():
    evening = Evening('set check.tiebreak true; set check.letters "BM"; start check 3 shared')
    point(evening, "p1"), point(evening, "p2")
    assert "Sudden death: Red, against Blue!" in evening.do("until theme").said
    evening.do(
        "tap yes; until search; tap p3; expect phase search; until theme; power-cut; tap yes"
    )
    point(evening, "p2")
    assert (evening.do("until over")["winners"], evening["turn"]) == (["p2"], 4)


def test_sudden_death_in_the_quiz_and_a_correction_that_settles_it():
    steps = "set quiz.tiebreak true; set quiz.questions 2; start quiz 3"
    steps += "; tap p1; tap yes; tap p2; tap yes"
    assert Evening(steps).tap("p3 p1 no p2 yes")["winners"] == ["p2"]
    assert Evening(steps).do("phone host correct p1 1")["winners"] == ["p1"]
    assert Evening(steps).tap("menu p4 yes p4")["owner"] is None


@pytest.mark.parametrize("format", ["tiles", "phones"])
def test_sudden_death_in_textstory_refills_an_empty_bag(format):
    settings = (
        f"{IN_ORDER}; set textstory.die [3]; set textstory.bag 3; set textstory.tiebreak true"
    )
    evening = Evening(f"{settings}; start textstory 3 {format}")
    play_on(evening, 2, until=lambda evening: evening.game.sudden_death)
    assert (evening["bag"], evening["owner"] in evening.game.tied_for_first) == (3, True)
    play_on(evening)
    assert len(evening["winners"]) == 1


@pytest.mark.parametrize("start", ["start check 4", "start quiz 2"])
def test_a_tie_stands_unless_the_house_rule_is_on(start):
    evening = Evening(f'set check.letters "B"; set quiz.questions 1; {start}; tap yes; until over')
    assert len(evening["winners"]) > 1


def test_a_number_of_questions():
    evening = Evening("set quiz.questions 3; start quiz 2; tap p1; tap yes")
    assert (evening.tap("yes").said, evening.screen.title) == (["Last question!"], "Question 3/3")
    assert evening.tap("p2 no p1 no")["winners"] == ["p1"]


def test_armed_buzzers_lock_a_false_start_out_for_a_second():
    evening = Evening("set quiz.arming true; start quiz 3").tap("p1")
    assert (evening["phase"], evening.lamps, "Red" in evening.screen.note) == ("reading", "", True)
    assert (evening.tap("yes").lamps, evening.tap("p1")["phase"]) == ("p2 p3", "open")
    assert (evening.lamps, evening.tap("yes")["turn"]) == ("p1 p2 p3", 1)
    assert evening.tap("p1 no p2 yes")["scores"] == [0, 1, 0]
    assert (evening["phase"], evening.game.early) == ("reading", ())


@pytest.mark.parametrize(
    ("start", "slaps", "lit"),
    [("check 4", "p1", "p1 p2"), ("check 3 solo", "p1 p1 p1 p3", "p1 p3")],
)
def test_the_lamps_pulse_once_for_each_number(start, slaps, lit):
    evening = Evening(f"start {start}; tap yes; until search").tap(slaps)
    pulses, was = [], evening.lamps
    while evening["phase"] == "countdown":
        if (
            (now := evening.do("wait 0.01").lamps) != was
            and now
            and evening["phase"] == "countdown"
        ):
            pulses.append((now, evening.screen.count))
        was = now
    assert pulses == [(lit, count) for count in "54321"]


@pytest.mark.parametrize(("language", "line"), [("fr", "B comme Berthe"), ("en", "B for Bravo")])
def test_a_house_rule_spells_the_letter(language, line):
    settings = f'set language "{language}"; set check.letters "B"; set check.spell_letters true'
    evening = Evening(f"{settings}; start check 4; tap yes").do("until search")
    assert (evening.said[-2:], evening.tap("yes").said[-1]) == (["B", line], line)
