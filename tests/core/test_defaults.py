"""What a party gets if it chooses nothing, and the published rules with one choice."""

import pytest

from pibuzz.core.kit.context import Context
from pibuzz.core.kit.themes import deck_in_play
from tests.support.evening import Evening
from tests.support.players import play_on

TIED = {
    "quiz": "start quiz 2; tap p1; tap yes; tap p2; tap yes",
    "check": "start check 4; phone host correct p1 1; phone host correct p3 1; tap yes; wait 5",
    "textstory": "start textstory 3 phones; phone host correct p1 5; phone host correct p3 5",
}


def test_three_people_get_solo_also_when_a_pair_has_lost_one():
    assert Evening(edition=2).tap("yes p1 p2 p3 yes")["format"] == "solo"
    evening = Evening("start check 4; phone host roster p4 2; phone host act end", edition=2)
    assert evening.do("wait 1; tap yes")["format"] == "solo"


def test_textstory_is_on_paper_for_half_an_hour_and_the_menu_has_the_full_game():
    evening = Evening(edition=2).tap("no yes p1 p2 p3 p4 p5 p6 yes").do("wait 1; tap yes")
    assert (evening.game.format, evening.game.half_hour, evening.game.turns) == ("paper", True, 18)
    assert not evening.do("phone host act length").game.half_hour


def test_a_quiz_ends_after_ten_questions():
    evening = Evening("start quiz 3", edition=2)
    play_on(evening)
    assert evening["turn"] == 10


@pytest.mark.parametrize("setting", ["textstory.turns_each 2", "textstory.bag 30"])
def test_a_length_that_is_set_comes_before_the_half_hour(setting):
    assert not Evening(f"set {setting}; start textstory 3 tiles", edition=2).game.half_hour


@pytest.mark.parametrize("setting", ["quiz.target 30", "quiz.questions 0"])
def test_a_length_that_is_set_comes_before_the_ten_questions(setting):
    evening = Evening(f"set {setting}; start quiz 2" + "; tap p1; tap yes" * 12, edition=2)
    assert (evening["phase"], evening["scores"]) == ("open", [12, 0])


@pytest.mark.parametrize("game", TIED)
@pytest.mark.parametrize("end", ["menu end; tap yes", "phone host act end"])
def test_ending_a_tie_offers_the_sudden_death_that_is_on(game, end):
    def ended(on):
        rules = f"set page.enabled true; set {game}.tiebreak {on}"
        return Evening(f"{rules}; {TIED[game]}; {end}; wait 1", edition=2)

    assert ended("false")["phase"] == ended("true").tap("no")["phase"] == "over"
    evening = ended("true").tap("yes")
    assert evening.game.sudden_death
    assert not evening.do("menu undo").game.sudden_death
    play_on(evening.do("menu redo"))
    assert len(evening.game.leaders) == 1


@pytest.mark.parametrize(("players", "slaps"), [(4, "tap p1"), (5, "tap p1; wait 2; tap p2")])
def test_by_the_rulebook_the_count_starts_at_once_and_only_a_retry_has_a_clock(players, slaps):
    house = "set check.rounds 2; set check.retry_seconds 30; set check.lead_in 2.5"
    evening = Evening(f"{house}; menu check.by_the_book; start check {players}", edition=2)
    assert (evening.do("tap yes; wait 600")["phase"], evening.game.turns) == ("search", 18)
    assert evening.do(slaps).said[-1] == "Five"
    assert evening.game.span == 5_000_000
    assert evening.do("until verdict; tap no").screen.clock.total == 10


@pytest.mark.parametrize("seed", range(3))
def test_by_the_rulebook_a_game_keeps_to_one_line_of_the_cards(seed):
    evening = Evening(f"set seed {seed}; set check.by_the_book true; start check 4", edition=2)
    play_on(evening)
    deck = deck_in_play(Context(0, evening.state.settings, evening.box.library))
    lines = [theme.line for theme in deck if theme.text in evening.game.themes_played]
    assert (len(lines), len(set(lines))) == (6, 1)


@pytest.mark.parametrize("by_the_book", ["true", "false"])
def test_ending_a_tie_offers_sudden_death_only_if_it_would_be_played(by_the_book):
    rules = f"set check.tiebreak true; set check.by_the_book {by_the_book}"
    tie = "phone host correct p1 1; phone host correct p3 1"
    evening = Evening(f"{rules}; start check 4; {tie}; phone host act end", edition=2)
    assert (evening["phase"] == "over") == (by_the_book == "true")
