"""One step of the box: a state and an input give the next state and its sounds."""

from dataclasses import replace
from typing import NamedTuple

from pibuzz.core.cues import Cues
from pibuzz.core.library import Library
from pibuzz.core.scene import Moment
from pibuzz.core.table import commands, matches, presses, setup
from pibuzz.core.table.commands import Command
from pibuzz.core.table.state import HOST, Table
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


def step(table: Table, event: Input, now: int, library: Library) -> tuple[Table, Cues]:
    m = Moment(now, table.settings, library, table.played)
    match event:
        case Pressed(button):
            table = presses.press(table, button, m)
        case Due() if _game_due(table) == now:
            table = matches.apply(table, m, lambda play, at: play.expire(at))
        case Woken():
            table = setup.enter(table, table.stage, m)
        case Started(game, joined, format):
            table = replace(table, game=game, joined=joined, format=format, controls_deaf_until=0)
            table = matches.start(table, m)
        case Command():
            table = commands.obey(table, event, m)
        case Message():
            table = replace(table, notices=(*table.notices, event.told(m.words)))
    return _interject(table, m), m.cues


def due(table: Table, now: int) -> int | None:
    """When the box must next act with no press."""
    waiting = table.notices or (table.request and not table.request.shown)
    calm = _calm_at(table)
    return earliest(_game_due(table), calm if waiting and calm > now else None)


def _game_due(table: Table) -> int | None:
    play = table.running
    return None if play is None or play.due is None else play.due + table.epoch


def _calm_at(table: Table) -> int:
    if (play := table.running) is None:
        return 0
    return table.epoch + play.since + play.rulebook.silent.get(play.phase, 0)


def _interject(table: Table, m: Moment) -> Table:
    """Speaks notices and shows a phone's request, when that disturbs no hint and no race."""
    calm = m.now >= _calm_at(table)
    if table.notices:
        notices = table.notices[-MOST_NOTICES:]
        for notice in notices if calm else ():
            m.speak(notice)
        table = replace(table, notices=() if calm else notices)
    if (request := table.request) is None:
        return table
    shown = calm and table.phase not in table.rulebook.racing
    if shown == request.shown:
        return table
    if shown and request.seat == HOST:
        m.say("A phone asks to be the host. Press yes to agree.")
    elif shown:
        m.say("A phone asks to be {name}. Press that button to agree.", name=m.name(request.seat))
    return replace(table, request=replace(request, shown=shown))
