"""One step of the box: a state and an event give the next state, its sounds and its requests."""

from dataclasses import replace
from typing import NamedTuple

from pibuzz.core.cues import Cues, DeviceRequest
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import holding
from pibuzz.core.library import Library
from pibuzz.core.units import earliest
from pibuzz.core.variety import Variety
from pibuzz.flow import commands, events, prompts, repeats, routing
from pibuzz.flow.appliance import ReportStatus, Trouble
from pibuzz.flow.interruptions import interrupted
from pibuzz.flow.match import matches
from pibuzz.flow.menu import box_items, cursor, report_view, usb_view, vote_view, wifi_view
from pibuzz.flow.people import identity, latecomers, phoneless, seating, secrecy
from pibuzz.flow.programme import finale, running
from pibuzz.flow.saved import merged
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxPrompt, BoxState


class Outcome(NamedTuple):
    state: BoxState
    cues: Cues
    requests: tuple[DeviceRequest, ...]


def step(
    before: BoxState,
    event: events.Event,
    now: int,
    library: Library,
    address: str = "",
    known: BoxPrompt | None = None,
) -> Outcome:
    """`known` is what `prompt_at` gives, if the caller has that already."""
    ctx, wordings = before.context(StepContext, now, library), before.speech.wordings
    ctx.address, ctx.played = address, before.play.played
    ctx.variety = Variety(wordings, before.seed)
    state = wifi_view.follow(before, _react(secrecy.noted(before), event, known, ctx), ctx)
    state = running.follow(latecomers.follow(state, ctx), ctx)
    phoneless.follow(before, state, ctx)
    state = interrupted(before, identity.with_open_doubts(state), ctx)
    if ctx.variety.counts is not wordings:
        state = state.having(replace(state.speech, wordings=ctx.variety.counts))
    return Outcome(prompts.renumbered(before, secrecy.noted(state)), ctx.cues, tuple(ctx.requests))


def due(state: BoxState) -> int | None:
    """When the box must next act with no press."""
    in_the_menu = (usb_view.due(state), vote_view.due(state)) if state.menu else ()
    return earliest(_game_due(state), finale.due(state), state.speech.interrupt_at, *in_the_menu)


def prompt_at(state: BoxState, now: int, library: Library, address: str = "") -> BoxPrompt:
    return prompts.prompt(state, glance_at(state, now, library, address))


def glance_at(state: BoxState, now: int, library: Library, address: str) -> DrawContext:
    glance = state.context(DrawContext, now, library)
    glance.address = address
    return glance


def _react(
    state: BoxState, event: events.Event, known: BoxPrompt | None, ctx: StepContext
) -> BoxState:
    def asked() -> BoxPrompt:
        return known or prompt_at(state, ctx.now, ctx.library, ctx.address)

    match event:
        case events.Pressed(button, ago):
            shown, ctx.pressed_ago = asked(), ago
            return routing.noting_a_press(routing.press(state, shown, button, ctx), shown, button)
        case events.Held(button) if button in state.asking.may_hold:
            return routing.press(state, asked(), holding(button), ctx)
        case events.Command():
            return commands.obey(state, asked(), event, ctx)
        case events.Due() if state.running and _game_due(state) == ctx.now:
            if seating.stranded(state):  # a dead phone costs no points
                return phoneless.skip(state, state.running, ctx)
            return matches.apply(state, state.running.expire, ctx)
        case events.Due() if finale.due(state) == ctx.now:
            return finale.at_step(state, state.setup.step + 1, ctx)
        case events.Due() if usb_view.due(state) == ctx.now:
            return usb_view.give_up(state, ctx)
        case events.Due() if state.menu and vote_view.due(state) == ctx.now:
            return vote_view.go_on(state, state.menu, ctx)
        case events.UsbChanged() | events.UsbWanted() | events.UsbKey():
            return cursor.settled(usb_view.react(state, event, ctx), ctx)
        case events.UsbPads(seats):
            return state.having(replace(state.hardware, pads=seats))
        case events.WifiAvailable():
            able = state.having(replace(state.hardware, can_open_wifi=True))
            return wifi_view.with_the_page(able, ctx)
        case events.WifiOpened():
            return wifi_view.has_opened(state, event.network, ctx)
        case events.WifiFailed(trouble):
            return wifi_view.has_failed(state, Trouble(trouble))
        case events.ReportAvailable():
            return state.having(replace(state.hardware, can_report=True))
        case events.ReportEnded(outcome):
            return report_view.has_ended(state, ReportStatus(outcome))
        case events.PowerButton():
            return box_items.power_off(matches.stamped(state, ctx.now), ctx)
        case events.Woken():
            return stages.wake(identity.as_the_settings_say(state, ctx), ctx)
        case events.Started(game, players, format):
            return stages.skip(repeats.forgotten(state), game, players, format, ctx)
        case events.Taken(item):
            return routing.answered(cursor.take(repeats.forgotten(state), item, ctx))
        case events.Recovered(saved, settings):
            return merged(state, saved, settings, ctx)
        case events.Notice(text):
            return state.noting(text)
    return state


def _game_due(state: BoxState) -> int | None:
    game = state.running
    return None if game is None or game.due is None else game.due + state.play.epoch
