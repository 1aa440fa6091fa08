"""Judges each slap, and gives a round its points."""

from collections.abc import Mapping
from dataclasses import replace
from math import floor

from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.context import Context
from pibuzz.core.units import MS, SECOND
from pibuzz.games.reflex import rulebook as house
from pibuzz.games.reflex.state import MISSED, TOO_EARLY, AnyReflex, ReflexState, Slap

QUICKEST_REACTION = 100 * MS  # as in athletics: any sooner was a guess
LIMIT = 2 * SECOND  # long enough for a small child
PACEMAKERS = (600, 450, 350, 280, 230)  # the times that someone who plays alone has to beat
FALSE_START = -1
_FOOLED_FOR = 1 * SECOND


def judged(game: ReflexState, player: str, at: int) -> Slap:
    for cue in filter(None, (game.cue, game.past_cue)):
        after = at - cue.at
        if cue.figure == house.LIGHTNING and after >= QUICKEST_REACTION:
            return Slap(player, after // MS)
        if cue.figure in house.ANIMALS and 0 <= after < _FOOLED_FOR:
            return Slap(player, fault=cue.figure)
    return Slap(player, fault=TOO_EARLY)


def scored(game: AnyReflex, ctx: Context) -> AnyReflex:
    """A dead phone's miss is left out, so that it does not weigh on its team."""
    slaps = [*game.slaps, *(Slap(player, fault=MISSED) for player in game.yet_to_slap)]
    slaps.sort(key=lambda slap: (slap.is_false, bool(slap.fault), slap.time))
    game = replace(game, slaps=tuple(slaps), owner=next(iter(game.quickest), None))
    if game.practice:
        return game
    points = {
        slap.player: _points(game, slap)
        for slap in slaps
        if slap.fault != MISSED or ctx.people.seats.get(slap.player) not in ctx.on_dead_phones
    }
    game = _with_bests(_with_averages(game, points))
    return replace(game, record=game.record_tonight(ctx))


def _points(game: ReflexState, slap: Slap) -> int:
    """One for a good slap, and one for each rival that it beat."""
    if slap.fault:  # in sudden death, a cost could put both leaders behind someone who is out
        return FALSE_START if slap.is_false and not game.sudden_death else 0
    if len(game.slaps) == 1:
        return 1 + sum(slap.time < time for time in PACEMAKERS)
    return 1 + sum(bool(other.fault) or slap.time < other.time for other in game.slaps)


def _with_averages(game: AnyReflex, points: Mapping[str, int]) -> AnyReflex:
    """So a large team expects no more than a small one. What is rounded off counts next time."""
    carried = [*game.carried, *[0.0] * (len(game.sides) - len(game.carried))]
    for at, side in enumerate(game.sides):
        if own := [points[player] for player in side.players if player in points]:
            exact = round(sum(own) / len(own) + carried[at], 6)
            gain = floor(exact + 0.5)
            game, carried[at] = game.awarded(side.players[0], gain), exact - gain
    return replace(game, carried=tuple(carried))


def _with_bests(game: AnyReflex) -> AnyReflex:
    bests: dict[str, Feat] = {}
    new = (Feat(house.QUICKEST.name, slap.player, slap.time) for slap in game.timed)
    for feat in sorted((*game.bests, *new), key=lambda feat: feat.value):
        bests.setdefault(feat.player, feat)
    return replace(game, bests=tuple(bests.values()))
