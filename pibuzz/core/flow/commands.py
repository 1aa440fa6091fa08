"""What phones ask of the box. Who may send what is checked before a command gets here."""

from dataclasses import replace
from typing import NamedTuple

from pibuzz.core import validators
from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.context import StepContext
from pibuzz.core.flow import matches, menu, routing
from pibuzz.core.flow.state import HOST, BoxState, Request
from pibuzz.core.games import GAMES
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, SAY_AS, VOLUME, by_key
from pibuzz.core.words import Refused

SEATS = (*PLAYERS, HOST)
HOST_SETTINGS = by_key(
    VOLUME,
    LANGUAGE,
    *(rule for game in GAMES.values() for rule in game.rulebook.house_rules),
)


class Command(NamedTuple):
    seat: str
    verb: str
    details: tuple[object, ...] = ()


def obey(state: BoxState, command: Command, ctx: StepContext) -> BoxState:
    seat, verb, details = command
    match verb, details:
        case "ask", (code, str(key)):
            return replace(state, request=Request(seat, validators.whole(0, 99)(code), key))
        case "withdraw", ():
            return replace(state, request=None)
        case _ if seat == HOST:
            return _obey_host(state, command, ctx)
        case "name", (name, say_as):
            for setting, value in ((NAMES[seat], name), (SAY_AS[seat], say_as)):
                state = menu.with_setting(state, setting, setting.read(value), ctx)
            return replace(state, notices=(*state.notices, ctx.name(seat)))
    if state.running is None:
        raise Refused("That move cannot be made now.")
    return matches.apply(state, ctx, lambda game, at: game.move(seat, verb, details, at))


def _obey_host(state: BoxState, command: Command, ctx: StepContext) -> BoxState:
    match command.verb, command.details:
        case "pause", () if not state.menu:
            return menu.open_menu(state, ctx)
        case "resume", () if state.menu:
            return menu.close_menu(state, ctx)
        case "undo", () if state.stage == "play" and state.match and state.match.undo:
            return matches.undo(state, ctx)
        # The phase that the host was looking at: a verdict slowed by Wi-Fi must not judge the next.
        case verb, (phase,) if verb in (YES, NO) and phase == state.phase != "menu":
            return routing.act(state, verb, ctx)
        case "correct", (str(button), points) if state.game and button in state.game.buttons:
            state = matches.correct(state, button, validators.whole(-1000, 1000)(points), ctx)
            told = [menu.side_score(state.game, button, ctx)] if state.game else []
            return replace(state, notices=(*state.notices, *told))
        case "set", (str(key), value) if key in HOST_SETTINGS:
            setting = HOST_SETTINGS[key]
            value = setting.read(value)
            known = setting.dial.options(ctx.library) if setting.dial else ()
            if setting in (LANGUAGE, DECK) and value not in known:
                raise Refused("There is no {value} on this box.", value=validators.quoted(value))
            return menu.with_setting(state, setting, value, ctx)
    raise Refused("That move cannot be made now.")
