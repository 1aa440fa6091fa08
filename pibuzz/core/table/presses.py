"""Sends a press to whoever is listening: a phone's request, the menu, set-up or the game."""

from collections.abc import Callable
from dataclasses import replace

from pibuzz.core.buttons import MENU, NO, PLAYERS, YES
from pibuzz.core.play import OVER
from pibuzz.core.scene import Moment
from pibuzz.core.table import matches, menu, setup
from pibuzz.core.table.state import HOST, Request, Table
from pibuzz.core.units import MS

DOUBLE_PRESS = 400 * MS


def press(table: Table, button: str, m: Moment) -> Table:
    request = table.request
    if request and request.shown and button in (NO, YES if request.seat == HOST else request.seat):
        return _once(table, button, m, lambda: _answer(table, request, button, m))
    return act(table, button, m)


def act(table: Table, button: str, m: Moment) -> Table:
    return _once(table, button, m, lambda: _route(table, button, m))


def _once(table: Table, button: str, m: Moment, effect: Callable[[], Table]) -> Table:
    if button not in (YES, NO):
        return effect()
    if m.now < table.controls_deaf_until or (changed := effect()) is table:
        return table
    return replace(changed, controls_deaf_until=m.now + DOUBLE_PRESS)


def _route(table: Table, button: str, m: Moment) -> Table:
    if table.menu:
        return menu.press(table, table.menu, button, m)
    if button == MENU:
        return menu.open_menu(table, m)
    if (play := table.running) is None:
        return setup.press(table, button, m)
    if button in PLAYERS:
        if play.phase == OVER or button not in play.buttons:
            return table
        return matches.apply(table, m, lambda play, at: play.slap(button, at))
    if play.phase == OVER:
        return setup.rematch(table, m) if button == YES else setup.to_choice(table, m)
    judged = matches.apply(table, m, lambda play, at: play.judge(button == YES, at))
    if judged is not table:
        m.hush()  # the question has been answered
    return judged


def _answer(table: Table, request: Request, button: str, m: Moment) -> Table:
    if button == NO:
        m.say("Phone refused.")
        return replace(table, request=None)
    m.sound("paired")
    return replace(table, request=None, seats={**table.seats, request.seat: request.key})
