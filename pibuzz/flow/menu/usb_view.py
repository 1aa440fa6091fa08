"""The menu's view that learns USB buttons: it asks for each button in turn, by voice.

The core never sees a device. It is told of keys by number, and hands back which is which.
"""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import CONTROLS, NO, PLAYERS, YES
from pibuzz.core.cues import UseKeys
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Text
from pibuzz.core.units import SECOND
from pibuzz.flow import repeats
from pibuzz.flow.events import Event, UsbChanged, UsbKey, UsbWanted
from pibuzz.flow.match import matches
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import showing
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState

ITEM = "usb"
PATIENCE = 30 * SECOND
Keys = tuple[int | None, ...]


def learning(state: BoxState) -> Menu | None:
    return showing(state, ITEM)


def due(state: BoxState) -> int | None:
    menu = learning(state)
    return None if menu is None or menu.taken_at is None else menu.taken_at + PATIENCE


def react(state: BoxState, event: Event, ctx: StepContext) -> BoxState:
    menu = learning(state)
    match event:
        case UsbChanged(devices, wired):
            plugged, could_buzz = devices == "plugged", state.usable_seats
            state = state.having(replace(state.hardware, usb_plugged=plugged, wired=wired))
            playing = state.game.present if state.game and state.in_play else ()
            lost = set(could_buzz) - set(state.usable_seats)
            if names := ctx.names(p for p in playing if state.people.seats.get(p) in lost):
                ctx.say("There is no button for {names}.", names=names)
            return give_up(state, ctx) if menu and not plugged else state
        case UsbWanted("cancel") if menu:
            return give_up(state, ctx)
        case UsbWanted("learn") if state.hardware.usb_plugged and not menu:
            return begin(matches.stamped(state, ctx.now), ctx)
        # A contact that bounces must not answer the next question too.
        case UsbKey(number) if menu and ctx.now >= state.asking.controls_deaf_until:
            return repeats.deafened(_pressed(state, menu.keys, number, ctx), ctx.now)
    return state


def begin(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.hush()
    ctx.say("Let us set up the buttons.")
    return _ask(repeats.deafened(state, ctx.now), (), ctx)


def give_up(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.hush()
    ctx.say("The buttons stay as they were.")
    return _leave(state, ctx)


def view(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    wanted = _order(state)[len(menu.keys)]
    skip = partial(_take, state, menu.keys, None)
    answers: BoxAnswers = {wanted: Answer("", skip)}  # to keep a wired button, people press it
    if wanted in PLAYERS:
        answers[YES] = Answer(Text("Done"), partial(_finish, state, menu.keys))
        answers[NO] = Answer(Text("Skip"), skip)
    screen = Screen(title=Text("Press the button for"), text=ctx.button_name(wanted))
    return Prompt(screen, answers, (wanted,) if wanted in PLAYERS else ())


def _order(state: BoxState) -> list[str]:
    """The controls come first, since they work the rest of this view."""
    return state.edition.offers("usb", (*CONTROLS, *PLAYERS))


def _pressed(state: BoxState, keys: Keys, number: int, ctx: StepContext) -> BoxState:
    if number not in keys:
        return _take(state, keys, number, ctx)
    already = _order(state)[keys.index(number)]
    if len(keys) >= len(CONTROLS) and already in (YES, NO):
        return _finish(state, keys, ctx) if already == YES else _take(state, keys, None, ctx)
    ctx.hush()
    ctx.say("That one is already {name}.", name=ctx.button_name(already))
    return _ask(state, keys, ctx)


def _take(state: BoxState, keys: Keys, number: int | None, ctx: StepContext) -> BoxState:
    ctx.hush()
    if number is not None:
        ctx.sound(tones.PAIRED)
    keys = (*keys, number)
    return _finish(state, keys, ctx) if len(keys) == len(_order(state)) else _ask(state, keys, ctx)


def _ask(state: BoxState, keys: Keys, ctx: StepContext) -> BoxState:
    ctx.say("Press the button for {name}.", name=ctx.button_name(_order(state)[len(keys)]))
    if len(keys) >= len(CONTROLS):
        ctx.say("No to skip. Yes if that is everyone.")
    return state.having(Menu(ITEM, taken_at=ctx.now, keys=keys))


def _finish(state: BoxState, keys: Keys, ctx: StepContext) -> BoxState:
    ctx.hush()
    learnt = {b: key for b, key in zip(_order(state), keys, strict=False) if key is not None}
    ctx.requests.append(UseKeys(learnt))
    if learnt:
        ctx.say("The buttons are ready.")
    else:
        ctx.say("No USB button is in use.")
    return _leave(state, ctx)


def _leave(state: BoxState, ctx: StepContext) -> BoxState:
    if not state.in_play:
        return stages.enter(state, state.stage, ctx)
    ctx.say("Press menu to go back to the game.")  # no clock starts while people find their seats
    return state.having(Menu("scores"))
