"""Sends a press to whoever is listening: a phone's request, the menu, set-up or the game."""

from collections.abc import Callable
from dataclasses import replace

from pibuzz.core.buttons import MENU, NO, PLAYERS, YES
from pibuzz.core.context import StepContext
from pibuzz.core.flow import matches, menu, setup
from pibuzz.core.flow.state import HOST, BoxState, Request
from pibuzz.core.game import OVER
from pibuzz.core.units import MS

DOUBLE_PRESS = 400 * MS


def press(state: BoxState, button: str, ctx: StepContext) -> BoxState:
    request = state.request
    if request and request.shown and button in (NO, YES if request.seat == HOST else request.seat):
        return _once(state, button, ctx, lambda: _answer(state, request, button, ctx))
    return act(state, button, ctx)


def act(state: BoxState, button: str, ctx: StepContext) -> BoxState:
    return _once(state, button, ctx, lambda: _route(state, button, ctx))


def _once(
    state: BoxState, button: str, ctx: StepContext, effect: Callable[[], BoxState]
) -> BoxState:
    if button not in (YES, NO):
        return effect()
    if ctx.now < state.controls_deaf_until or (changed := effect()) is state:
        return state
    return replace(changed, controls_deaf_until=ctx.now + DOUBLE_PRESS)


def _route(state: BoxState, button: str, ctx: StepContext) -> BoxState:
    if state.menu:
        return menu.press(state, state.menu, button, ctx)
    if button == MENU:
        return menu.open_menu(state, ctx)
    if (game := state.running) is None:
        return setup.press(state, button, ctx)
    if button in PLAYERS:
        if game.phase == OVER or button not in game.buttons:
            return state
        return matches.apply(state, ctx, lambda game, at: game.slap(button, at))
    if game.phase == OVER:
        return setup.rematch(state, ctx) if button == YES else setup.to_choice(state, ctx)
    judged = matches.apply(state, ctx, lambda game, at: game.judge(button == YES, at))
    if judged is not state:
        ctx.hush()  # the question has been answered
    return judged


def _answer(state: BoxState, request: Request, button: str, ctx: StepContext) -> BoxState:
    if button == NO:
        ctx.say("Phone refused.")
        return replace(state, request=None)
    ctx.sound("paired")
    return replace(state, request=None, seats={**state.seats, request.seat: request.key})
