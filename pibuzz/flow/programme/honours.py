"""The awards of an evening. Each is a fact, and is left out if the evening gave it no winner."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pibuzz.core.text import Counted, Text, Wording
from pibuzz.flow.programme.ranking import earned, rankings
from pibuzz.flow.programme.results import PHOTO_FINISH
from pibuzz.flow.programme.state import Programme
from pibuzz.games import GAMES

MOST_AWARDS, MOST_WINNERS = 5, 4
_A_REAL_CLIMB = 2  # places


class Honour(NamedTuple):
    name: str
    title: Text
    players: tuple[str, ...]
    detail: Wording


def honours(programme: Programme) -> list[Honour]:
    found = (*_best_partners(programme), *_for_feats(programme), *_comeback(programme))
    return [each for each in found if 0 < len(each.players) <= MOST_WINNERS][:MOST_AWARDS]


def _for_feats(programme: Programme) -> Iterator[Honour]:
    feats = [feat for result in programme.results for feat in result.feats]
    for award in (*(a for game in GAMES.values() for a in game.rulebook.awards), PHOTO_FINISH):
        if best := award.best(feats):
            players = tuple(feat.player for feat in best)
            yield Honour(award.name, Text(award.title), players, award.told(best[0].value))


def _best_partners(programme: Programme) -> Iterator[Honour]:
    """Those who earned the most as partners, or else who led their games by most."""
    games: dict[frozenset[str], list[tuple[int, float, bool]]] = {}
    for result in programme.results:
        points, scores = earned(result), [side.score for side in result.sides]
        for side in result.sides:
            lead = (side.score - min(scores)) / max(1, sum(scores) - len(scores) * min(scores))
            stars, has_won = points[side.players[0]], side.score == max(scores)
            for pair in map(frozenset, combinations(side.players, 2)):
                games.setdefault(pair, []).append((stars, lead, has_won))
    together = {pair: tuple(map(sum, zip(*each, strict=True))) for pair, each in games.items()}
    best = max((each for each in together.values() if each[2]), default=None)
    pairs = {pair for pair, each in together.items() if each == best}
    players = tuple(sorted(frozenset().union(*pairs)))
    if best and pairs == set(map(frozenset, combinations(players, 2))):  # they are one team
        title = Text("Best pair") if len(players) == 2 else Text("Best team")
        detail = Counted("one game won together", "{n} games won together", best[2])
        yield Honour("partners", title, players, detail)


def _comeback(programme: Programme) -> Iterator[Honour]:
    """From their lowest place after any game."""
    ranks = [{each.player: each.rank for each in ranking} for ranking in rankings(programme)]
    climbs = {p: max(then.get(p, 0) for then in ranks) - rank for p, rank in ranks[-1].items()}
    if (most := max(climbs.values())) >= _A_REAL_CLIMB:
        players = tuple(player for player, climb in climbs.items() if climb == most)
        yield Honour("comeback", Text("Best comeback"), players, Text("up {n} places", n=most))
