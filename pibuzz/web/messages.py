"""What each page is told. Only what is built here leaves the box, never the state itself."""

from collections.abc import Collection
from dataclasses import asdict
from functools import cache
from typing import Any

from pibuzz.content.art import pictures
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.context import Context
from pibuzz.core.flow import undo
from pibuzz.core.flow.dials import describe
from pibuzz.core.flow.facts import facts
from pibuzz.core.flow.state import HOST, Match
from pibuzz.core.game import OVER, Game
from pibuzz.core.games import GAMES
from pibuzz.core.names.marks import as_typed
from pibuzz.core.names.table import advice
from pibuzz.core.scoreboard import score_rows
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, PAGE, SAY_AS, TEACH, VOLUME, Setting
from pibuzz.web.link import News

Json = dict[str, object]


def page_context(news: News) -> Context:
    return Context(0, news.state.settings, news.library)


def for_everyone(news: News) -> Json:
    state, ctx, game = news.state, page_context(news), news.state.game
    in_game = Context(0, state.settings_in_game, news.library)
    shown: Json = {
        "type": "state",
        "title": ctx.tr(state.rulebook.title),
        "facts": facts(state),
        "prompt": news.display.prompt,
        "screen": _screen(news, in_game),
        "lamps": sorted(news.display.lamps),
        "names": {button: ctx.name(button) for button in state.wired},
        "paired": sorted(state.seats),
        "faults": [as_typed(fault.label.told(ctx.words)) for fault in news.faults],
        "address": news.address if state.settings[PAGE] else "",
        "sides": _sides(game, in_game) if game else [],
        "margins": [[ctx.name(m.button), m.told(ctx)] for m in game.margins] if game else [],
    }
    if state.match and game:
        shown |= game.shown_to(())
        if state.phase == OVER:
            shown["trail"] = _trail(state.match)
    return shown


def for_seats(news: News, seats: Collection[str]) -> Json:
    state = news.state
    mine = {seat: _name_form(seat, page_context(news)) for seat in PLAYERS if seat in seats}
    shown: Json = {"seats": mine, **(state.game.shown_to(seats) if state.game and mine else {})}
    if HOST in seats:
        shown["host"] = _for_host(news)
    return shown


def _name_form(seat: str, ctx: Context) -> Json:
    form: Json = {"name": ctx.settings[NAMES[seat]], "say_as": ctx.settings[SAY_AS[seat]]}
    if told := advice(seat, ctx.settings, ctx.words):
        form["advice"] = told.told(ctx.words)
    return form


def _screen(news: News, ctx: Context) -> Json:
    screen, game = news.display.screen, news.state.game
    shown = asdict(screen) | {"picture": _outline(screen.picture), "qr": bool(screen.qr)}
    if game and screen.rows == score_rows(game, ctx):  # a page always shows the scores
        shown |= {"rows": [], "title": "", "text": screen.title or ctx.tr("Scores")}
    return shown


@cache
def _outline(picture: str) -> str:
    """As an SVG path."""
    if not picture:
        return ""
    image = pictures()[picture]
    dots = ((x, y) for y in range(image.height) for x in range(image.width))
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in dots if image.getpixel((x, y)))


def _sides(game: Game, ctx: Context) -> list[Json]:
    return [
        {
            "buttons": side.buttons,
            "name": ctx.names(game.as_called(side).buttons),
            "score": side.score,
            "rank": 1 + sum(other > side.score for other in game.scores),
            "out": side.buttons[0] in game.out,
            "away": [button for button in side.buttons if button in game.away],
            "hand": game.owner in side.buttons,
        }
        for side in game.sides
    ]


def _trail(match: Match) -> list[tuple[int, tuple[int, ...]]]:
    """The scores after each turn. The undo history has them, just before the next ruling."""
    after = {match.game.turn: match.game.scores, 0: (0,) * len(match.game.scores)}
    for entry in match.undo:
        after.setdefault(entry.game.turn - 1, entry.game.with_players_of(match.game).scores)
    return sorted(after.items())


def _for_host(news: News) -> Json:
    state, ctx = news.state, page_context(news)
    match = state.in_play
    groups: list[tuple[str, tuple[Setting[Any], ...]]] = [("pibuzz", (VOLUME, LANGUAGE, TEACH))]
    groups += [(ctx.tr(g.rulebook.title), g.rulebook.settings) for g in GAMES.values()]
    return {
        "may_answer": news.display.host_may_answer,
        "undo": undo.describe(match.undo[-1], ctx) if match and match.undo else "",
        "redo": undo.describe(match.redo[-1].undone, ctx) if match and match.redo else "",
        "may_correct": not state.parked,
        "step": state.rulebook.correction,
        "rules": [
            {"title": title, "rules": [_rule(rule, ctx) for rule in rules if rule is not DECK]}
            for title, rules in groups
        ],
        "deck": {
            **_rule(DECK, ctx),
            "built_in": [*filter(ctx.library.is_built_in, ctx.library.deck_names)],
            "warnings": [(f.deck, f.explanation.told(ctx.words)) for f in news.faults if f.deck],
        },
    }


def _rule(setting: Setting[Any], ctx: Context) -> Json:
    value = ctx.settings[setting]
    options = list(setting.dial.options(ctx.library)) if setting.dial else []
    if options and value not in options:
        options.append(value)
    return {
        "key": setting.key,
        "label": ctx.tr(setting.dial.label) if setting.dial else setting.key,
        "value": value,
        "options": [(option, describe(setting, option, ctx)) for option in options],
    }
