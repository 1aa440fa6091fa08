"""Makes teams of people who have not yet been partners, and evens them out by the ranking."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from pibuzz.flow.people.teams import Groups, split
from pibuzz.flow.programme.ranking import ranking
from pibuzz.flow.programme.state import Programme

_TRIES = 60


def mixed(players: Sequence[str], count: int, programme: Programme, dice: Random) -> Groups:
    def flaws(groups: Groups) -> tuple[int, float]:
        again = sum(partnered[frozenset(pair)] for g in groups for pair in combinations(g, 2))
        strengths = [sum(points.get(each, 0) for each in group) / len(group) for group in groups]
        return again, max(strengths) - min(strengths)

    points = {each.player: each.points for each in ranking(programme)}
    teams = (side.players for result in programme.results for side in result.sides)
    partnered = Counter(frozenset(pair) for team in teams for pair in combinations(team, 2))
    return min((split(dice.sample(players, len(players)), count) for _ in range(_TRIES)), key=flaws)
