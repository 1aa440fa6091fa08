"""Runs a game on its own clock: starting, freezing, resuming and undoing."""

from collections.abc import Callable
from dataclasses import replace

from pibuzz.core.chance import next_seed
from pibuzz.core.context import Ruling, StepContext
from pibuzz.core.flow.state import BoxState, Match, Snapshot
from pibuzz.core.game import Game
from pibuzz.core.games import GAMES

Change = Callable[[Game, StepContext], Game]


def start(state: BoxState, ctx: StepContext) -> BoxState:
    number = state.matches_started + 1
    sides = state.chosen_format.sides(state.joined)
    seed = next_seed(state.seed, "match", number)
    game = GAMES[state.game_name](
        format=state.format, sides=sides, scores=(0,) * len(sides), seed=seed
    )
    ctx.hush()
    match = Match(f"{state.run}-{number}", game.begin(ctx.at(0)))
    return replace(
        state, stage="play", menu=None, match=match, epoch=ctx.now, matches_started=number
    )


def apply(
    state: BoxState, ctx: StepContext, change: Change, ruling: Ruling | None = None
) -> BoxState:
    """Makes a change to the game, and keeps a snapshot first if it is a ruling."""
    if (match := state.match) is None:
        return state
    in_game = ctx.at(state.game_time(ctx.now))
    game = change(match.game, in_game)
    if game is match.game:
        return state
    history = match.undo
    if ruling := ruling or in_game.ruling:
        history = (*history, Snapshot(ruling, match.game, in_game.now, in_game.ruled_about))
    played = state.played
    if new := game.themes_played[len(match.game.themes_played) :]:
        played = (*(theme for theme in played if theme not in new), *new)
    return replace(state, match=Match(match.id, game, in_game.now, history), played=played)


def stamped(state: BoxState, now: int) -> BoxState:
    """With the match's clock brought up to date, as it must be before freezing or saving."""
    if state.match is None:
        return state
    return replace(state, match=replace(state.match, clock=state.game_time(now)))


def thawed(state: BoxState, ctx: StepContext) -> BoxState:
    """With game time running again from the match's clock. Nothing is said."""
    clock = state.match.clock if state.match else 0
    ctx.hush()
    return replace(state, stage="play", menu=None, epoch=ctx.now - clock)


def resume(state: BoxState, ctx: StepContext) -> BoxState:
    return apply(thawed(state, ctx), ctx, lambda game, in_game: game.resume(in_game))


def undo(state: BoxState, ctx: StepContext) -> BoxState:
    if state.match is None or not state.match.undo:
        return state
    *earlier, last = state.match.undo
    game = last.game.rewound_from(state.match.game)
    ctx.sound("undo")
    return resume(
        replace(state, match=Match(state.match.id, game, last.clock, tuple(earlier))), ctx
    )


def correct(state: BoxState, button: str, points: int, ctx: StepContext) -> BoxState:
    return apply(state, ctx, lambda game, _: game.awarded(button, points), Ruling.CORRECTION)
