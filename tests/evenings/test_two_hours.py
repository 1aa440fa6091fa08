"""Whole evenings, through latecomers and power cuts."""

from pibuzz.store.history import past_games
from tests.evenings.reckoning import stars_by_name
from tests.evenings.table import Table
from tests.support.matrix import matrix
from tests.support.players import spoken


@matrix(
    people=(3, 8, 20),
    on_phones=(False, True),
    seed=range(3),
    usual=[(3, True, 0), (8, False, 0), (20, True, 0)],
)
def test_an_evening_reaches_its_finale_on_time_with_the_right_ranking(
    people, on_phones, seed, tmp_path
):
    table = Table(people, on_phones, seed).play(minutes=120)
    evening = table.evening
    assert 105 < table.minutes < 135

    evening.copy_the_store(path := tmp_path / "store")
    games = past_games(path)[::-1]
    assert {game.status for game in games} == {"finished"}
    wanted = stars_by_name([game.summary for game in games])
    assert len(wanted) == people
    names = [evening.state.people.at(seat).name for seat in evening["ranking"]]
    assert dict(zip(names, evening["stars"], strict=True)) == wanted
    assert evening["stars"] == sorted(wanted.values(), reverse=True)

    winning = next(line for line in spoken(table.lines) if "evening goes to" in line)
    assert names[0] in winning and f"{max(wanted.values())} stars" in winning
    assert len(set(evening["run"])) >= 4
