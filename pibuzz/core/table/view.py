"""The screen and the lamps for any state of the box."""

from dataclasses import replace

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.play import OVER, Play
from pibuzz.core.scene import Look
from pibuzz.core.table import setup
from pibuzz.core.table.items import items
from pibuzz.core.table.menu import CONFIRMATIONS, button_name, position
from pibuzz.core.table.state import HOST, Menu, Request, Table
from pibuzz.core.units import MS, SECOND
from pibuzz.core.views import Row, Screen, View

LAMP_CHASE = 400 * MS
PODIUM_PAGE = 4 * SECOND


def view(table: Table, look: Look, address: str = "") -> View:
    """`address` is where phones find the page, if it is being served."""
    if table.request and table.request.shown:
        return _request(table.request, look)
    if table.menu:
        return _menu(table, table.menu, look, address)
    if (play := table.running) is None:
        return setup.view(table, look)
    in_game = Look(table.game_time(look.now), look.settings, look.library)
    if play.phase == OVER:
        shown = View(_ending(play, in_game), frozenset(play.winners))
    else:
        shown = View(play.screen(in_game), frozenset(play.lamps(in_game)))
    if in_game.changes_at is not None:
        look.before(in_game.changes_at + table.epoch)
    return shown


def _ending(play: Play, look: Look) -> Screen:
    screen = Screen(yes=look.tr("Rematch"), no=look.tr("New game"))
    if look.cycle(play.since, PODIUM_PAGE, 2):
        return replace(screen, title=look.tr("Final scores"), rows=play.score_rows(look))
    title = look.trn("Winner", "Winners", len(play.winners))
    return replace(screen, title=title, picture="trophy", text=look.names(play.winners))


def _request(request: Request, look: Look) -> View:
    screen = Screen(title=look.tr("A phone asks"), count=str(request.code), no=look.tr("Refuse"))
    if request.seat == HOST:
        return View(replace(screen, text=look.tr("to be the host"), yes=look.tr("Agree")))
    text = look.tr("{name}: press your button", name=look.name(request.seat))
    return View(replace(screen, text=text), frozenset({request.seat}))


def _menu(table: Table, menu: Menu, look: Look, address: str) -> View:
    listed = items(table, look)
    at = position(listed, menu)
    item, play, onward = listed[at], table.play, look.tr("Next")
    if menu.opened_at is None:
        screen = Screen(
            title=item.label if item.detail else look.tr("Menu"),
            corner=f"{at + 1}/{len(listed)}",
            text=item.detail or item.label,
            yes=look.tr("Change") if item.setting else look.tr("OK"),
            no=onward,
        )
        return View(screen)
    screen = Screen(title=item.label, no=onward)
    match item.key:
        case "scores" if play:
            screen = Screen(rows=play.score_rows(look), no=onward)
        case "help":
            tips = table.rulebook.how_to_play
            more = f"{menu.step + 1}/{len(tips)}…"
            screen = Screen(text=look.tr(tips[menu.step]), yes=more, no=look.tr("Close"))
        case "power_off" if menu.step:
            screen = Screen(text=look.tr("Goodbye!"))
        case "end" | "power_off":
            screen = Screen(
                text=look.tr(CONFIRMATIONS[item.key]), yes=look.tr("Yes"), no=look.tr("No")
            )
        case "page" if address:
            screen = Screen(qr=f"{address}/phone", text=address.removeprefix("http://"), no=onward)
        case "page":
            screen = replace(screen, text=look.tr("No network"))
        case "test":
            return _test(menu, menu.opened_at, look)
        case "correct" if play:
            return _correction(play, menu, screen, look)
    return View(screen)


def _correction(play: Play, menu: Menu, screen: Screen, look: Look) -> View:
    if not menu.buttons:
        asking = replace(screen, text=look.tr("Whose score? Press their button."))
        return View(asking, frozenset(play.buttons))
    side, amount = play.side_of(menu.buttons[0]), play.rulebook.correction
    score = str(play.scores[play.sides.index(side)])
    changing = replace(
        screen, count=score, text=look.names(side), yes=f"+{amount}", no=f"-{amount}"
    )
    return View(changing, frozenset(side))


def _test(menu: Menu, latest: int, look: Look) -> View:
    screen = Screen(
        title=look.tr("Menu ends the test"),
        text="" if menu.buttons else look.tr("Press each button"),
        rows=tuple(Row(button_name(b, look), "", b == menu.buttons[-1]) for b in menu.buttons),
    )
    if menu.buttons and look.before(latest + 2 * SECOND):
        return View(screen, frozenset(menu.buttons[-1:]) & set(PLAYERS))
    return View(screen, frozenset({PLAYERS[look.cycle(latest, LAMP_CHASE, len(PLAYERS))]}))
