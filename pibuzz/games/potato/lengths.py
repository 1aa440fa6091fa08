"""How long a game of Hot potato takes."""

from functools import cache
from math import comb

from pibuzz.core.kit.formats import PAIRS, SOLO, TRIOS
from pibuzz.core.kit.rulebook import Length
from pibuzz.games.potato.house import FUSE_SECONDS, LIVES, MOST_LIVES, ROUNDS

_ROUNDS = (6, 12, 18)
_FUSE = FUSE_SECONDS.default
_BETWEEN_FUSES = 20  # seconds for the bang, the next theme, and a first word
_USUALLY_PLAYED = 0.85  # of the rounds, before a side runs out of lives


def lengths(format: str, people: int) -> list[Length]:
    """None for teams of any size, since the larger team would get the potato more often."""
    for each in (SOLO, PAIRS, TRIOS):
        if each.name == format and people in each.players:
            return [_length(people // each.side_size, rounds) for rounds in _ROUNDS]
    return []


@cache
def _length(sides: int, rounds: int) -> Length:
    """With as few lives as let the game go most of its way."""
    for lives in range(2, MOST_LIVES + 1):
        played = sum(_ways(sides, lives, bangs) / sides**bangs for bangs in range(rounds))
        if played >= _USUALLY_PLAYED * rounds:
            break
    minutes = played * (_FUSE + _BETWEEN_FUSES) / 60
    return Length(round(minutes, 1), {LIVES: lives, ROUNDS: rounds, FUSE_SECONDS: _FUSE})


@cache
def _ways(sides: int, lives: int, bangs: int) -> int:
    """In how many ways these bangs can fall and leave every side a life."""
    if not sides:
        return int(not bangs)
    on_the_first = range(min(lives, bangs + 1))
    return sum(comb(bangs, n) * _ways(sides - 1, lives, bangs - n) for n in on_the_first)
