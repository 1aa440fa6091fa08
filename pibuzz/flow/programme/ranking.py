"""From places in games to one ranking of people."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from pibuzz.flow.programme.state import Programme, Result

FIRST_PLACE, LAST_PLACE = 10, 1


class Standing(NamedTuple):
    player: str
    points: int
    rank: int  # shared by those who are level
    gained: int  # in the latest game


def earned(result: Result) -> dict[str, int]:
    """The places are spread evenly, so a game is worth the same alone, in pairs or in two teams.
    Sides that are level take the middle of the places that they share."""
    scores = [side.score for side in result.sides]
    rivals, found = len(scores) - 1, dict[str, int]()
    for side in result.sides:
        halves = 2 * sum(each < side.score for each in scores) + scores.count(side.score) - 1
        points = LAST_PLACE + (FIRST_PLACE - LAST_PLACE) * halves // max(1, 2 * rivals)
        found |= dict.fromkeys(side.players, points)
    return found


def rankings(programme: Programme) -> Iterator[list[Standing]]:
    """After each game. A latecomer starts level with the last of those whom they join."""
    totals: dict[str, int] = {}
    for number, result in enumerate(programme.results, 1):
        weight = 2 if number == len(programme.run) else 1
        gains = {player: weight * points for player, points in earned(result).items()}
        start = min((totals[player] for player in gains if player in totals), default=0)
        totals |= {player: totals.get(player, start) + gain for player, gain in gains.items()}
        yield _ranked(totals, gains)


def ranking(programme: Programme) -> list[Standing]:
    """Best first."""
    return [[], *rankings(programme)][-1]


def public_ranking(programme: Programme) -> list[Standing]:
    """What the last game did to it is kept for the finale."""
    return [[], *rankings(programme)][min(programme.played, len(programme.run) - 1)]


def out_of_reach(programme: Programme, players: Collection[str]) -> str | None:
    """Whoever is sure to win, with only the last game left for these players."""
    first, second, *_ = [*public_ranking(programme), None, None]
    if not (first and second and len(programme.run) - programme.played <= 1):
        return None
    swing = 2 * (FIRST_PLACE - LAST_PLACE * (first.player in players))
    return first.player if first.points - second.points > swing else None


def _ranked(totals: Mapping[str, int], gains: Mapping[str, int]) -> list[Standing]:
    best_first = sorted(totals.values(), reverse=True)
    return [
        Standing(player, totals[player], 1 + best_first.index(totals[player]), gains.get(player, 0))
        for player in sorted(totals, key=lambda player: -totals[player])
    ]
