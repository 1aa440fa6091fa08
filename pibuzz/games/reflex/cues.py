"""Draws the waits, and brings each cue to the lamps, the speaker and the pages at one instant."""

from dataclasses import replace
from random import Random

from pibuzz.core.chance import chance
from pibuzz.core.kit.context import StepContext
from pibuzz.core.units import MS, SECOND, seconds
from pibuzz.games.reflex import rulebook as house
from pibuzz.games.reflex.state import AnyReflex, Cue, ReflexState

NOTICE = 500 * MS  # the pages are told this long ahead, which allows for a slow network
SOUND_TAKES = 30 * MS  # from the mixer to the speaker
SHOWN = 650 * MS  # a cue that is not the round's signal
SHORTEST_WAIT, LONGEST_WAIT = 1_200 * MS, 6 * SECOND
_MEAN_EXTRA = 1.5  # seconds
_DECOY_CHANCE, _MOST_DECOYS = 0.35, 3


def drawn(game: ReflexState, ctx: StepContext) -> tuple[Cue, ...]:
    """Any decoys, and then the lightning. A practice turn always has a decoy to learn from."""
    lot, at, cues = chance(game.seed, "wait", game.draws), ctx.now, list[Cue]()
    while ctx.settings[house.DECOYS] and len(cues) < _MOST_DECOYS:
        if lot.random() >= _DECOY_CHANCE and (cues or not game.practice):
            break
        cues.append(Cue(at := at + _wait(lot), lot.choice(house.ANIMALS)))
    return (*cues, Cue(at + _wait(lot), house.LIGHTNING))


def _wait(lot: Random) -> int:
    """Exponential, so that having waited long hardly makes the cue any likelier."""
    extra = seconds(lot.expovariate(1 / _MEAN_EXTRA))
    return SHORTEST_WAIT + extra % (LONGEST_WAIT - SHORTEST_WAIT)


def awaiting(game: AnyReflex, cues: tuple[Cue, ...]) -> AnyReflex:
    return replace(game, cue=None, past_cue=game.cue, to_come=cues, next_at=cues[0].at - NOTICE)


def announced(game: AnyReflex, ctx: StepContext) -> AnyReflex:
    cue, *later = game.to_come
    ctx.sound(house.TONES[cue.figure], after=cue.at - SOUND_TAKES - ctx.now)
    is_the_signal = game.phase == house.STEADY and not later
    next_at = cue.at if is_the_signal else cue.at + SHOWN
    return replace(game, cue=cue, to_come=tuple(later), next_at=next_at)
