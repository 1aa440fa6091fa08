"""One step of the box: a state and an input give the next state and its sounds."""

from dataclasses import replace
from typing import NamedTuple

from pibuzz.core.context import StepContext
from pibuzz.core.cues import Cues
from pibuzz.core.flow import commands, matches, routing, setup
from pibuzz.core.flow.commands import Command
from pibuzz.core.flow.state import HOST, BoxState
from pibuzz.core.library import Library
from pibuzz.core.units import earliest
from pibuzz.core.words import Message

MOST_NOTICES = 6


class Pressed(NamedTuple):
    button: str


class Due(NamedTuple):
    """The time that `due` gave has come."""


class Woken(NamedTuple):
    """The box has just started."""


class Started(NamedTuple):
    """Short for the presses that set up a game."""

    game: str
    joined: tuple[str, ...]
    format: str


Input = Pressed | Due | Woken | Started | Command | Message


def step(state: BoxState, event: Input, now: int, library: Library) -> tuple[BoxState, Cues]:
    ctx = StepContext(now, state.settings, library, state.played)
    match event:
        case Pressed(button):
            state = routing.press(state, button, ctx)
        case Due() if _game_due(state) == now:
            state = matches.apply(state, ctx, lambda game, at: game.expire(at))
        case Woken():
            state = setup.enter(state, state.stage, ctx)
        case Started(game, joined, format):
            state = replace(
                state, game_name=game, joined=joined, format=format, controls_deaf_until=0
            )
            state = matches.start(state, ctx)
        case Command():
            state = commands.obey(state, event, ctx)
        case Message():
            state = replace(state, notices=(*state.notices, event.told(ctx.words)))
    return _interject(state, ctx), ctx.cues


def due(state: BoxState, now: int) -> int | None:
    """When the box must next act with no press."""
    waiting = state.notices or (state.request and not state.request.shown)
    calm = _calm_at(state)
    return earliest(_game_due(state), calm if waiting and calm > now else None)


def _game_due(state: BoxState) -> int | None:
    game = state.running
    return None if game is None or game.due is None else game.due + state.epoch


def _calm_at(state: BoxState) -> int:
    if (game := state.running) is None:
        return 0
    return state.epoch + game.since + game.rulebook.silent.get(game.phase, 0)


def _interject(state: BoxState, ctx: StepContext) -> BoxState:
    """Speaks notices and shows a phone's request, when that disturbs no hint and no race."""
    calm = ctx.now >= _calm_at(state)
    if state.notices:
        notices = state.notices[-MOST_NOTICES:]
        for notice in notices if calm else ():
            ctx.speak(notice)
        state = replace(state, notices=() if calm else notices)
    if (request := state.request) is None:
        return state
    shown = calm and state.phase not in state.rulebook.racing
    if shown == request.shown:
        return state
    if shown and request.seat == HOST:
        ctx.say("A phone asks to be the host. Press yes to agree.")
    elif shown:
        ctx.say(
            "A phone asks to be {name}. Press that button to agree.", name=ctx.name(request.seat)
        )
    return replace(state, request=replace(request, shown=shown))
