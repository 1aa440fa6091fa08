"""What phones ask of the box. Who may send what is checked before a command gets here."""

from dataclasses import replace
from typing import NamedTuple

from pibuzz.core import values
from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.games import GAMES
from pibuzz.core.scene import Moment
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, SAY_AS, VOLUME, by_key
from pibuzz.core.table import matches, menu, presses
from pibuzz.core.table.state import HOST, Request, Table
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


def obey(table: Table, command: Command, m: Moment) -> Table:
    seat, verb, details = command
    match verb, details:
        case "ask", (code, str(key)):
            return replace(table, request=Request(seat, values.whole(0, 99)(code), key))
        case "withdraw", ():
            return replace(table, request=None)
        case _ if seat == HOST:
            return _obey_host(table, command, m)
        case "name", (name, say_as):
            for setting, value in ((NAMES[seat], name), (SAY_AS[seat], say_as)):
                table = menu.with_setting(table, setting, setting.read(value), m)
            return replace(table, notices=(*table.notices, m.name(seat)))
    if table.running is None:
        raise Refused("That move cannot be made now.")
    return matches.apply(table, m, lambda play, at: play.move(seat, verb, details, at))


def _obey_host(table: Table, command: Command, m: Moment) -> Table:
    match command.verb, command.details:
        case "pause", () if not table.menu:
            return menu.open_menu(table, m)
        case "resume", () if table.menu:
            return menu.close_menu(table, m)
        case "undo", () if table.stage == "play" and table.match and table.match.undo:
            return matches.undo(table, m)
        # The phase that the host was looking at: a verdict slowed by Wi-Fi must not judge the next.
        case verb, (phase,) if verb in (YES, NO) and phase == table.phase != "menu":
            return presses.act(table, verb, m)
        case "correct", (str(button), points) if table.play and button in table.play.buttons:
            table = matches.correct(table, button, values.whole(-1000, 1000)(points), m)
            told = [menu.side_score(table.play, button, m)] if table.play else []
            return replace(table, notices=(*table.notices, *told))
        case "set", (str(key), value) if key in HOST_SETTINGS:
            setting = HOST_SETTINGS[key]
            value = setting.read(value)
            known = setting.dial.options(m.library) if setting.dial else ()
            if setting in (LANGUAGE, DECK) and value not in known:
                raise Refused("There is no {value} on this box.", value=values.quoted(value))
            return menu.with_setting(table, setting, value, m)
    raise Refused("That move cannot be made now.")
