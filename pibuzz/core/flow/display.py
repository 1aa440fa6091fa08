"""The screen and the lamps for any state of the box."""

from dataclasses import replace

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.context import DrawContext
from pibuzz.core.display import Display, Row, Screen
from pibuzz.core.flow import setup
from pibuzz.core.flow.items import items
from pibuzz.core.flow.menu import CONFIRMATIONS, button_name, position
from pibuzz.core.flow.state import HOST, BoxState, Menu, Request
from pibuzz.core.game import OVER, Game
from pibuzz.core.units import MS, SECOND

LAMP_CHASE = 400 * MS
PODIUM_PAGE = 4 * SECOND


def display(state: BoxState, ctx: DrawContext, address: str = "") -> Display:
    """`address` is where phones find the page, if it is being served."""
    if state.request and state.request.shown:
        return _request(state.request, ctx)
    if state.menu:
        return _menu(state, state.menu, ctx, address)
    if (game := state.running) is None:
        return setup.display(state, ctx)
    in_game = DrawContext(state.game_time(ctx.now), ctx.settings, ctx.library)
    if game.phase == OVER:
        shown = Display(_ending(game, in_game), frozenset(game.winners))
    else:
        shown = Display(game.screen(in_game), frozenset(game.lamps(in_game)))
    if in_game.changes_at is not None:
        ctx.before(in_game.changes_at + state.epoch)
    return shown


def _ending(game: Game, ctx: DrawContext) -> Screen:
    screen = Screen(yes=ctx.tr("Rematch"), no=ctx.tr("New game"))
    if ctx.cycle(game.since, PODIUM_PAGE, 2):
        return replace(screen, title=ctx.tr("Final scores"), rows=game.score_rows(ctx))
    title = ctx.trn("Winner", "Winners", len(game.winners))
    return replace(screen, title=title, picture="trophy", text=ctx.names(game.winners))


def _request(request: Request, ctx: DrawContext) -> Display:
    screen = Screen(title=ctx.tr("A phone asks"), count=str(request.code), no=ctx.tr("Refuse"))
    if request.seat == HOST:
        return Display(replace(screen, text=ctx.tr("to be the host"), yes=ctx.tr("Agree")))
    text = ctx.tr("{name}: press your button", name=ctx.name(request.seat))
    return Display(replace(screen, text=text), frozenset({request.seat}))


def _menu(state: BoxState, menu: Menu, ctx: DrawContext, address: str) -> Display:
    listed = items(state, ctx)
    at = position(listed, menu)
    item, game, onward = listed[at], state.game, ctx.tr("Next")
    if menu.opened_at is None:
        screen = Screen(
            title=item.label if item.detail else ctx.tr("Menu"),
            corner=f"{at + 1}/{len(listed)}",
            text=item.detail or item.label,
            yes=ctx.tr("Change") if item.setting else ctx.tr("OK"),
            no=onward,
        )
        return Display(screen)
    screen = Screen(title=item.label, no=onward)
    match item.key:
        case "scores" if game:
            screen = Screen(rows=game.score_rows(ctx), no=onward)
        case "help":
            tips = state.rulebook.how_to_play
            more = f"{menu.step + 1}/{len(tips)}…"
            screen = Screen(text=ctx.tr(tips[menu.step]), yes=more, no=ctx.tr("Close"))
        case "power_off" if menu.step:
            screen = Screen(text=ctx.tr("Goodbye!"))
        case "end" | "power_off":
            screen = Screen(
                text=ctx.tr(CONFIRMATIONS[item.key]), yes=ctx.tr("Yes"), no=ctx.tr("No")
            )
        case "page" if address:
            screen = Screen(qr=f"{address}/phone", text=address.removeprefix("http://"), no=onward)
        case "page":
            screen = replace(screen, text=ctx.tr("No network"))
        case "test":
            return _test(menu, menu.opened_at, ctx)
        case "correct" if game:
            return _correction(game, menu, screen, ctx)
    return Display(screen)


def _correction(game: Game, menu: Menu, screen: Screen, ctx: DrawContext) -> Display:
    if not menu.buttons:
        asking = replace(screen, text=ctx.tr("Whose score? Press their button."))
        return Display(asking, frozenset(game.buttons))
    side, amount = game.side_of(menu.buttons[0]), game.rulebook.correction
    score = str(game.scores[game.sides.index(side)])
    changing = replace(screen, count=score, text=ctx.names(side), yes=f"+{amount}", no=f"-{amount}")
    return Display(changing, frozenset(side))


def _test(menu: Menu, latest: int, ctx: DrawContext) -> Display:
    screen = Screen(
        title=ctx.tr("Menu ends the test"),
        text="" if menu.buttons else ctx.tr("Press each button"),
        rows=tuple(Row(button_name(b, ctx), "", b == menu.buttons[-1]) for b in menu.buttons),
    )
    if menu.buttons and ctx.before(latest + 2 * SECOND):
        return Display(screen, frozenset(menu.buttons[-1:]) & set(PLAYERS))
    return Display(screen, frozenset({PLAYERS[ctx.cycle(latest, LAMP_CHASE, len(PLAYERS))]}))
