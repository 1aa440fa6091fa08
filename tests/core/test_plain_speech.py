"""The games say whom they mean, and say nothing at more length or more often than it needs."""

from collections import Counter

import pytest

from pibuzz.core.units import SECOND
from pibuzz.games.potato.rulebook import ESCAPE
from tests.core.test_stakes import point
from tests.core.test_teaching import guide_of
from tests.support.evening import Evening
from tests.support.players import play_on, spoken
from tests.support.reflexes import slap
from tests.support.shows import CHOICE_ONE, OPEN_ONE, show

SHARED_LIVES = "A team shares its lives."


def test_the_point_before_the_last_letter_goes_to_whoever_slapped():
    evening = Evening("set check.rounds 1; start check 4 pairs")
    point(evening, "p3")
    assert point(evening, "p2") == ["Great, Blue!"]


def test_one_player_is_not_called_the_leader_for_a_whole_team():
    evening = Evening("start quiz 4 pairs", edition=2).tap("p1 yes p4 yes")
    assert evening.tap("p4").tap("yes").said[0] == "Into the lead, Yellow!"


@pytest.mark.parametrize(
    ("game", "new"),
    [
        ("reflex", "Everyone slaps, and a team scores its average."),
        ("potato", SHARED_LIVES),
        ("show", "In a team, the majority decides."),
    ],
)
def test_a_known_game_in_teams_tells_only_what_is_new_and_first(game, new):
    evening = Evening(f"start {game} 4 solo", teach="first", edition=2)
    play_on(evening)
    said = spoken(play_on(evening.do(f"wait 9; start {game} 4 pairs")))
    assert said[0] == new
    assert not set(guide_of(evening).idea) & set(said)
    assert new not in evening.do(f"wait 9; start {game} 4 teams").said


def test_a_format_with_other_rules_is_still_taught():
    evening = Evening("set check.rounds 1; start check 4 solo", teach="first", edition=2)
    play_on(evening)
    assert evening.do("wait 9; start check 4 pairs").state.speech.latest_lessons


def test_teams_hear_that_they_share_their_lives_before_they_lose_one():
    evening = Evening("start potato 4 pairs", teach="first", edition=2)
    assert SHARED_LIVES in evening.said
    said = spoken(play_on(evening))
    assert said.count(SHARED_LIVES) == 1
    assert "We stop after the last theme, or when a team runs out of lives." in said


def test_the_narrowest_escape_says_from_what():
    assert str(ESCAPE.told(2)) == "0.2 seconds before the bang"


def test_the_show_tells_its_length_once_and_varies_its_cues():
    said = Counter(spoken(play_on(Evening("set show.questions 20; start show 3", edition=2))))
    assert said["We play 20 questions."] == 1
    assert 0 < said["Slap on yours!"] <= 3
    assert 0 < said["Did they get it?"] <= 3


def test_the_tables_no_is_put_in_words():
    evening = show(OPEN_ONE, CHOICE_ONE).do("tap p2; until verdict; wait 1")
    assert evening.tap("no").said[0] == "Not this time, Blue."


def test_textstory_lets_the_first_poser_think_and_names_the_finder():
    rules = "set textstory.random_first false; set textstory.die [3]"
    evening = Evening(f"{rules}; start textstory 3 paper", teach="first", edition=2)
    assert len(evening.do("wait 2; tap p1").said) == 3
    evening.do("wait 3; tap p1; until perform; wait 2; tap p1; wait 2")
    assert evening.tap("p3").said[:2] == ["Well played, Green!", "5 points each"]


def test_a_large_teams_miss_names_whoever_slapped():
    evening = Evening("start quiz 24 teams", edition=2)
    assert "Blue, your team is out." in evening.tap("p2").tap("no").said


def test_hot_potato_teaches_its_tie_break():
    evening = Evening("start potato 4", teach="first", edition=2)
    assert "Speed settles any tie." in spoken(play_on(evening))


def test_a_word_refused_after_the_bang_gives_a_life_back_aloud():
    evening = Evening("start potato 3", edition=2)
    evening.do(f"wait 4; tap {evening['owner']}")
    left = evening.game.deadline - evening.state.game_time(evening.box.now)
    evening.do(f"wait {left / SECOND - 0.5:.3f}")
    evening.tap(evening["owner"]).do("until bang")
    burnt = {"p1": "Red", "p2": "Blue", "p3": "Green"}[evening["owner"]]
    assert evening.tap("no").said[:2] == ["Word refused.", f"{burnt} gets that life back."]


@pytest.mark.parametrize(("time", "is_quick"), [(300, True), (900, False)])
def test_reflex_praises_speed_only_when_there_was_some(time, is_quick):
    rules = "set reflex.decoys false; set reflex.rounds 12"
    evening = Evening(f"{rules}; start reflex 2", edition=2)
    said = {line for _ in range(11) for line in slap(evening, p1=time, p2=time + 50).said}
    assert ("What speed, Red!" in said) == ("Quick hands, Red!" in said) == is_quick
