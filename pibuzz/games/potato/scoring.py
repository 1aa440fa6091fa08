"""Points for each bang that is escaped, and a few at the end to part the sides that are level."""

from dataclasses import replace
from math import inf
from typing import TypeVar

from pibuzz.core.kit.context import Context
from pibuzz.core.kit.lineup import Side
from pibuzz.games.potato.rulebook import SURVIVAL
from pibuzz.games.potato.state import Pace, PotatoState

State = TypeVar("State", bound=PotatoState)


def with_a_word(game: State, player: str, words: int, time: int = 0) -> State:
    pace = game.paces.get(player, Pace())
    return replace(game, paces={**game.paces, player: Pace(pace.words + words, pace.time + time)})


def after_the_bang(game: State, ctx: Context) -> State:
    """A side that has sat the whole round out ran no risk, and earns nothing."""
    for side in game.sides:
        there = (p not in game.missing or game.can_slap(p, ctx) for p in game.present_in(side))
        if any(there):
            game = game.awarded(side.players[0], SURVIVAL)
    return burnt(game)


def burnt(game: State) -> State:
    lost = () if game.practice else (game.place_of(game.owner),)
    return replace(game.awarded(game.owner, -SURVIVAL), burnt=game.burnt + lost)


def spared(game: State) -> State:
    """Takes back `burnt`."""
    return replace(game.awarded(game.owner, SURVIVAL), burnt=game.burnt[:-1])


def with_ties_settled(game: State) -> State:
    """The quicker side gains more, though never as much as a bang is worth."""
    settled = game
    for side in game.sides:
        rivals = [each for each in game.sides if each.score == side.score and each != side]
        if beaten := sum(_per_word(game, each) > _per_word(game, side) for each in rivals):
            most = min(len(rivals), SURVIVAL - 1)
            settled = settled.awarded(side.players[0], beaten * most // len(rivals))
    return settled


def _per_word(game: PotatoState, side: Side) -> float:
    paces = [game.paces.get(player, Pace()) for player in side.players]
    words = sum(pace.words for pace in paces)
    return sum(pace.time for pace in paces) / words if words else inf
