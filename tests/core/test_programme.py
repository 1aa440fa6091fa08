"""A whole evening: its plan, its ranking, and what people can do to it."""

from itertools import combinations, pairwise

import pytest

from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.lineup import Side
from pibuzz.flow.programme import planning
from pibuzz.flow.programme.honours import honours
from pibuzz.flow.programme.planning import Table
from pibuzz.flow.programme.ranking import earned, ranking
from pibuzz.flow.programme.state import DURATIONS, Programme, Result, Slot
from pibuzz.games import GAMES
from tests.support.evening import Evening


def seats(count):
    return " ".join(f"p{number}" for number in range(1, count + 1))


def begun(people=4, minutes=60, opening="wait 0"):
    steps = f"{opening}; phone host evening {minutes} {seats(people)}; wait 1; tap yes; wait 1"
    return Evening(steps, edition=2)


def finish(evening, *scores):
    """Starts the proposed game, and ends it with these scores for its first sides."""
    sides = evening.do("tap yes; wait 1; phone host pause").game.sides
    for side, score in zip(sides, scores, strict=False):
        evening.do(f"wait 1; phone host correct {side.players[0]} {score}")
    return evening.do("wait 1; phone host act end; wait 1; expect phase over")


def onward(evening):
    return evening.do("tap yes; wait 1")


def stars(evening):
    return dict(zip(evening["ranking"], evening["stars"], strict=True))


def result(*sides, feats=()):
    return Result("", "quiz", tuple(Side(tuple(team), score) for team, score in sides), feats)


def programme_of(*results, games=None):
    return Programme(run=(Slot("quiz"),) * (games or len(results)), results=results)


# The plan.


@pytest.mark.parametrize("on_phones", [False, True])
@pytest.mark.parametrize("minutes", DURATIONS)
def test_a_run_fills_its_time_with_games_that_suit_any_table(minutes, on_phones):
    for people in range(2, 25):
        table = Table(people, on_phones)
        programme = planning.planned(minutes, table, seed=people)
        games = programme.games
        assert planning.retimed(programme, table, seed=0).games == games
        assert all(one != other for one, other in pairwise(games))
        assert len(set(games)) >= min(3, len(games))
        assert len(set(games[:3])) == len(games[:3]) or minutes < 60
        assert max(map(games.count, games)) <= len(games) // 3 + 1
        for game in games:
            format = planning.format_for(game, table)
            assert GAMES[game].rulebook.lengths(format.name, people)
            assert on_phones or not format.needs_page
        while programme.ahead:  # each game takes just as long as it was meant to
            programme = planning.retimed(programme, table, seed=0)
            game = programme.ahead[0].game
            length = planning.length_for(programme, planning.format_for(game, table), table)
            spent = programme.spent + length.minutes + planning.BETWEEN_GAMES
            played = (*programme.results, Result("", game, ()))
            programme = Programme(minutes, spent, programme.run, played)
        assert abs(programme.spent - minutes) <= 10, (people, programme.games)


@pytest.mark.parametrize("game", GAMES)
def test_each_length_sets_only_the_games_own_rules_to_values_that_they_take(game):
    rulebook = GAMES[game].rulebook
    for format in rulebook.formats:
        for people in format.players:
            lengths = rulebook.lengths(format.name, people)
            assert [each.minutes for each in lengths] == sorted(each.minutes for each in lengths)
            for rule, value in (pair for each in lengths for pair in each.rules.items()):
                assert rule in rulebook.house_rules
                assert rule.read(list(value) if isinstance(value, tuple) else value) == value


def test_the_buttons_alone_set_an_evening_up():
    evening = Evening(edition=2)
    assert evening.said[-1] == "For a whole evening of games, press menu."
    evening.do("tap menu; tap yes; tap p3; tap yes; expect phase join; expect game evening")
    assert evening.said[-1] == "At least 2 players"
    evening.do("tap p1; wait 1; tap yes; expect phase plan")
    lengths = [evening.screen.title, *(evening.do("tap no").screen.title for _ in DURATIONS)]
    assert lengths[:3] == ["One hour", "An hour and a half", "Two hours"]
    assert lengths[0] == lengths[-1]
    evening.do("tap p2; expect phase join; tap yes; wait 1; tap yes; expect joined p3 p1 p2")
    assert evening.screen.title == f"Game 1 of {len(evening['run'])}"


def test_the_evening_comes_after_the_games_and_an_old_script_never_meets_it():
    assert Evening(edition=2).do("; ".join(["tap no"] * len(GAMES)))["game"] == "evening"
    assert not any("evening" in line for line in Evening(edition=1).said)


def test_a_table_with_phones_gets_the_games_that_use_them():
    def textstory(opening):
        return begun(4, opening=opening).do('phone host plan 1 "textstory"')["format"]

    assert textstory("set page.enabled true") == "paper"
    assert textstory("party; set page.enabled true; set page.buzzers true") == "phones"


def test_the_length_reaches_the_match_but_not_the_settings_and_a_dial_comes_first():
    evening = begun(minutes=30).do('phone host plan 1 "check"; wait 1; tap yes')
    assert evening.state.match.rules.given["check.rounds"] < 6
    assert "check.rounds" not in evening.state.settings.given
    evening = begun().do('phone host plan 1 "check"; phone host set check.rounds 2; tap yes')
    assert evening.state.match.rules.given["check.rounds"] == 2


def test_no_offers_every_game_in_turn_and_the_one_turned_down_does_not_come_back():
    evening = begun(minutes=180)
    first = evening["game"]
    assert first in evening["run"][1:]
    assert {evening.do("tap no")["game"] for _ in range(len(GAMES) - 1)} == GAMES.keys() - {first}
    evening.do("wait 1")
    assert first not in onward(finish(evening, 1))["run"]


def test_a_game_in_play_can_be_swapped_and_is_put_aside():
    evening = begun().do("tap yes; wait 1; phone host correct p1 3")
    game = evening.game.rulebook.name
    evening.do("menu swap_game; expect phase format; expect ranking none")
    assert evening["game"] != game
    assert [match.game.scores[0] for match in evening.state.play.shelved] == [3]


@pytest.mark.parametrize(
    "move",
    [
        *('plan 0 "quiz"', 'plan 99 "quiz"', 'plan 2 "chess"', "plan 2 7", 'plan 1 "textstory"'),
        "evening 60 p1 p2",
    ],
)
def test_a_change_that_cannot_be_made_is_refused(move):
    evening = begun(people=2)
    before = evening.state.roster
    assert evening.do(f"phone host {move}").refusals
    assert evening.state.roster == before


@pytest.mark.parametrize("details", ["5 p1 p2", '"long" p1 p2', "60 p1", "60 p1 p1", "60 p1 p99"])
def test_an_evening_that_cannot_be_is_refused(details):
    evening = Evening(edition=2).do(f"phone host evening {details}")
    assert evening.refusals and evening["phase"] == "choose"


def test_a_long_dinner_shortens_the_run_and_a_quick_table_lengthens_it():
    evening = finish(begun(minutes=120), 1)
    games = len(evening["run"])
    assert "Time is short, so the programme shrinks." in onward(evening.do("wait 5400")).said
    assert 2 <= len(evening["run"]) < games
    evening = begun(minutes=120)
    for _ in range(games - 2):
        onward(finish(evening, 1))
    assert len(evening["run"]) > games


def test_the_menu_goes_to_the_last_game_and_adds_time():
    evening = onward(finish(begun(minutes=120), 1))
    last = evening["run"][-1]
    assert evening.do("menu last_game; power-cut; tap yes")["run"][1:] == [last]
    assert evening.said[0].startswith("The last game, and it counts double")
    assert len(evening.do("menu more_time")["run"]) > 2


def test_partners_change_from_game_to_game():
    evening, pairs = begun(8, minutes=180), []
    for _ in range(4):
        evening.do(f'phone host plan {len(evening.state.programme.results) + 1} "check"; wait 1')
        assert len(evening.state.setup.teams) == 4
        pairs += (frozenset(side.players) for side in evening.state.setup.teams)
        onward(finish(evening, 3, 2, 1))
    assert len(set(pairs)) == len(pairs) == 16


def test_a_latecomer_who_makes_more_games_possible_gets_them():
    evening = begun(2, minutes=120)
    assert not {"check", "textstory"} & set(evening["run"])
    assert {"check", "textstory"} <= set(onward(finish(evening, 1)).do("tap p3")["run"])


def test_a_power_cut_keeps_the_teams_that_were_announced():
    evening = begun(8).do('phone host plan 1 "check"')
    teams = evening.state.setup.teams
    assert evening.do("power-cut; tap menu; wait 1; tap menu; tap yes").state.setup.teams == teams


def test_a_crowd_with_no_phones_hears_every_name_of_its_new_teams():
    said = " ".join(begun(15).do('phone host plan 1 "check"').said)
    assert all(colour in said for colour in ("Red", "Blue", "Green", "Pink"))
    assert "company" not in said


# The ranking.


@pytest.mark.parametrize(
    ("scores", "wanted"),
    [
        ((5, 3), (10, 1)),
        ((5, 3, -1), (10, 5, 1)),
        ((2, 9, 4, 0), (4, 10, 7, 1)),
        ((4, 4, 0), (7, 7, 1)),
        ((4, 0, 0, 0), (10, 4, 4, 4)),
    ],
)
def test_places_earn_stars(scores, wanted):
    assert tuple(earned(result(*zip("abcd", scores, strict=False))).values()) == wanted


def test_only_the_winner_earns_ten_however_many_play():
    for count in range(2, 25):
        found = [*earned(result(*(([f"p{n}"], -n) for n in range(count)))).values()]
        assert (found[0], found[-1]) == (10, 1)
        assert found == sorted(found, reverse=True) and found[1] < 10


def test_the_last_game_counts_double_and_a_latecomer_starts_level_with_the_last():
    first, last = result(("ab", 2), ("c", 1), ("d", 0)), result(("e", 3), ("c", 2), ("a", 0))
    found = [each[:3] for each in ranking(programme_of(first, last))]
    assert found == [("e", 25, 1), ("c", 15, 2), ("a", 12, 3), ("b", 10, 4), ("d", 1, 5)]


def test_an_undo_takes_a_games_stars_back_even_from_the_next_one():
    evening = finish(begun(3), 5, 2)
    assert stars(evening) == {"p1": 10, "p2": 5, "p3": 1}
    evening.do("phone host correct p3 9")
    assert stars(evening) == {"p3": 10, "p1": 5, "p2": 1}
    onward(evening.do("wait 1")).do("menu undo; wait 1; menu undo; expect ranking none")
    assert stars(evening.do("wait 1; phone host act end")) == {"p1": 10, "p2": 5, "p3": 1}


def test_a_tie_is_explained_and_a_slap_tells_its_own_stars_once():
    evening = finish(begun(5), 5, 5, 2)
    assert "A tie shares the stars: 8 stars each." in evening.said
    assert evening.do("tap p3; wait 1; tap p3").said == ["Green: 5 stars, in place 3."]


@pytest.mark.parametrize(("games", "is_settled"), [(2, False), (3, True)])
def test_the_box_says_when_the_leader_cannot_be_caught(games, is_settled):
    evening = begun(2, minutes=180)
    for _ in range(games):
        onward(finish(evening, 1))
    said = evening.do("menu last_game; wait 1").said
    assert any(line.startswith("Nobody can catch Red") for line in said) == is_settled
    assert finish(evening, 0, 1).said[-1].startswith("So who has won") != is_settled


def test_a_game_that_nobody_won_and_a_practice_earn_nothing():
    evening = finish(begun())
    assert "That game earns no stars." in evening.said
    assert onward(evening).screen.title.startswith("Game 1 of")
    evening.do("menu practice; wait 1; phone host act end; expect ranking none")


def test_people_come_and_go_between_games_and_keep_their_stars():
    evening = onward(finish(begun(3), 5, 2))
    assert "Latecomers start with as many stars as last place." in evening.do("tap p7").said
    evening.do("menu players; tap p1; wait 1; tap yes; wait 1; expect joined p2 p3 p7")
    assert stars(finish(evening, 1, 2, 3)) == {"p7": 11, "p1": 10, "p2": 6, "p3": 6}
    assert onward(evening).do("tap p1")["joined"] == ["p2", "p3", "p7", "p1"]


def test_an_evening_waits_for_a_second_player():
    evening = begun(2).do("menu players; tap p1; wait 1; tap yes; wait 1; tap yes")
    assert evening["phase"] == "join" and "At least 2 players" in evening.said
    evening.do("tap p5; expect phase format; expect joined p2 p5")


def test_stars_stay_with_a_person_who_changes_seat_or_is_replaced():
    evening = onward(finish(begun(3, opening='phone p1 name "Zoé" ""'), 5, 2))
    assert stars(evening.do("phone host swap p1 p5")) == {"p5": 10, "p2": 5, "p3": 1}
    evening.do("wait 1; phone host roster p5 2; power-cut; tap yes; wait 1")
    rows = finish(evening, 0, 0, 1).do("menu ranking").screen.rows
    assert ("Zoé", "10") in [row[:2] for row in rows] and len(rows) == 4


@pytest.mark.parametrize("cut", ["wait 0", "tap yes", "tap yes; wait 1; tap yes"])
def test_a_power_cut_loses_neither_the_ranking_nor_the_place(cut):
    evening = finish(begun(3), 5, 2).do(cut)
    run = evening["run"]
    evening.do("power-cut; expect phase resume; tap yes")
    assert (evening["run"], stars(evening)) == (run, {"p1": 10, "p2": 5, "p3": 1})
    assert evening["phase"] not in ("resume", "choose")


def test_an_evening_that_is_put_aside_counts_no_other_game_and_comes_back():
    evening = finish(begun(3), 5, 2).do("menu power_off; tap yes; power-cut; tap no")
    evening.do("start quiz 2; tap p2; tap yes; wait 1; phone host act end; wait 1; tap no")
    assert stars(evening.do("menu last_evening")) == {"p1": 10, "p2": 5, "p3": 1}


# The finale.


def at_the_last_podium():
    evening = onward(finish(begun(3), 5, 2)).do("menu last_game; wait 1")
    return finish(evening, 1, 2, 3)


def test_the_last_game_gives_nothing_away_and_the_finale_works_up_to_the_winner():
    evening = at_the_last_podium()
    assert not any("star" in line for line in evening.said)
    assert stars(evening) == {"p1": 10, "p2": 5, "p3": 1}
    assert evening.do("tap yes; wait 60").said == [
        "First, the awards!",
        "Best comeback: Green, up 2 places.",
        "Third place: Red, 12 stars.",
        "Second place: Blue, 15 stars.",
        "And the evening goes to Green, with 21 stars!",
        "Well played, everyone!",
    ]
    assert evening.lamps == "p3"
    evening.do("tap no; expect phase choose; power-cut; expect phase choose")
    assert stars(evening.do("menu last_evening; expect phase finale"))["p3"] == 21


def test_the_finale_waits_in_the_menu_and_outlives_a_power_cut_and_an_undo():
    evening = at_the_last_podium().do("tap yes; wait 1; tap yes; tap menu; wait 60")
    assert evening.do("tap menu").said == ["Best comeback: Green, up 2 places."]
    evening.do("wait 60; tap no; wait 1; menu undo; wait 1; phone host correct p1 9")
    assert stars(evening.do("wait 1; phone host act end; power-cut; tap yes"))["p1"] == 30


def test_an_evening_that_is_ended_early_doubles_nothing():
    evening = onward(finish(begun(3), 5, 2)).do("tap yes; wait 1; menu end_evening; tap yes")
    assert (evening["phase"], stars(evening)) == ("finale", {"p1": 10, "p2": 5, "p3": 1})
    begun().do("menu end_evening; tap yes; expect phase choose; expect run none")


def test_undoing_the_last_ending_reopens_an_evening_that_was_ended_early():
    evening = finish(begun(3), 5, 2).do("menu end_evening; tap yes; wait 1")
    assert evening.do('phone host plan 2 "check"').refusals
    evening.do("menu undo; wait 1; phone host act end; wait 1; tap yes; expect phase format")
    assert stars(evening) == {"p1": 10, "p2": 5, "p3": 1}


@pytest.mark.parametrize(
    "steps",
    [
        "power button; power-cut; expect phase choose",
        "phone host evening 30 p1 p2; expect phase plan",
        "start quiz 2; tap p1; tap yes; wait 1; phone host act end; wait 1; tap no",
    ],
)
def test_an_evening_is_over_once_its_winner_is_told(steps):
    evening = at_the_last_podium().do("tap yes; wait 60")
    results = evening.state.programme.results
    assert evening.do(steps).state.programme is None
    assert evening.state.roster.programme.results == results


def test_the_last_game_stays_the_last_when_people_come_or_go():
    evening = onward(finish(begun(3), 1)).do("menu last_game; wait 1")
    for steps in ("phone host roster p3 1", "tap p3; tap p4; tap p5"):
        assert evening.do(steps).state.programme.is_at_its_last_game


@pytest.mark.parametrize("delay", ["wait 0", "tap yes"])
def test_someone_who_played_on_two_phones_has_one_place(delay):
    names = (f'phone p{n} enter "key{n}" "{name}"' for n, name in enumerate(("Al", "Bo", "Cy"), 1))
    opening = f"party; mind-phones; set page.buzzers true; {'; '.join(names)}"
    evening = onward(finish(begun(3, 90, opening), 0, 0, 3))
    finish(evening.do('phone p3 gone; phone p4 enter "key4" "Cy"; wait 1'), 2, 1, 0, 3)
    assert evening.do(f"{delay}; phone p4 same")["stars"] == [20, 8, 4]


def awards(*results):
    return {h.name: ("".join(h.players), str(h.detail)) for h in honours(programme_of(*results))}


def test_the_best_pair_earned_the_most_together():
    one, two = result(("ab", 3), ("cd", 2), ("ef", 0)), result(("ac", 0), ("bd", 9), ("ef", 1))
    assert awards(one, two)["partners"] == ("bd", "one game won together")
    assert awards(one, two, one)["partners"] == ("ab", "2 games won together")
    assert awards(result(("abc", 3), ("def", 0)))["partners"][0] == "abc"
    assert "partners" not in awards(result(("ab", 3), ("cd", 3), ("ef", 0)))
    assert "partners" not in awards(result(("a", 3), ("b", 0)))


def test_an_award_goes_to_the_best_feat_of_any_game_and_is_shared_if_level():
    def race(*gaps):
        return result(("a", 1), ("b", 0), feats=[Feat("photo_finish", *each) for each in gaps])

    assert awards(race(("a", 9_000)), race(("b", 4_200))) == {
        "photo_finish": ("b", "first by 4 milliseconds")
    }
    assert awards(race(("a", 300)), race(("b", 300)))["photo_finish"][0] == "ab"


def test_the_closest_race_is_a_real_one_and_is_forgotten_with_an_undo():
    race = "down p2; wait {}; down p1; wait 0.1; up p1; up p2; wait 1; tap yes; wait 1"
    evening = begun(2).do('phone host plan 1 "quiz"; wait 1; tap yes; wait 1')
    evening.do(f"{race.format(0.007)}; {race.format(0.003)}; phone host undo; wait 1")
    evening.do("phone host undo; wait 1; phone host act skip; wait 1; phone host act end")
    evening.do("wait 1; phone host undo; wait 1; tap p1; wait 1; tap yes; phone host act end")
    said = evening.do("menu end_evening; tap yes; wait 60").said
    assert "Photo finish: Blue, first by 7 milliseconds." in said


def test_no_two_awards_have_one_name():
    names = [award.name for game in GAMES.values() for award in game.rulebook.awards]
    assert all(one != other for one, other in combinations([*names, "photo_finish"], 2))
