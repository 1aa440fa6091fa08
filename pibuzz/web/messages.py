"""What each page is told. Only what is built here leaves the box, never the state itself."""

from collections.abc import Collection
from dataclasses import asdict
from functools import cache
from typing import Any

from pibuzz.content.art import pictures
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.games import GAMES
from pibuzz.core.play import OVER, Play
from pibuzz.core.scene import Look
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, PAGE, SAY_AS, VOLUME, Setting
from pibuzz.core.table.facts import facts
from pibuzz.core.table.items import describe, what_is_undone
from pibuzz.core.table.state import HOST, Match
from pibuzz.files.schema import button_pins
from pibuzz.web.link import News

Json = dict[str, object]


def look_at(news: News) -> Look:
    return Look(0, news.table.settings, news.library)


def for_everyone(news: News) -> Json:
    table, look, play = news.table, look_at(news), news.table.play
    wired = [button for button in button_pins(table.settings) if button in PLAYERS]
    shown: Json = {
        "type": "state",
        "title": look.tr(table.rulebook.title),
        "facts": facts(table),
        "screen": _screen(news, look),
        "lamps": sorted(news.view.lamps),
        "names": {button: look.name(button) for button in wired},
        "paired": sorted(table.seats),
        "faults": [fault.label.told(look.words) for fault in news.faults],
        "address": news.address if table.settings[PAGE] else "",
        "sides": _sides(play, look) if play else [],
        "margins": [[look.name(m.button), m.told(look)] for m in play.margins] if play else [],
    }
    if table.match and play:
        shown |= play.shown_to(())
        if table.phase == OVER:
            shown["trail"] = _trail(table.match)
    return shown


def for_seats(news: News, seats: Collection[str]) -> Json:
    table = news.table
    mine = {
        seat: {"name": table.settings[NAMES[seat]], "say_as": table.settings[SAY_AS[seat]]}
        for seat in PLAYERS
        if seat in seats
    }
    shown: Json = {"seats": mine, **(table.play.shown_to(seats) if table.play and mine else {})}
    if HOST in seats:
        shown["host"] = _for_host(news)
    return shown


def _screen(news: News, look: Look) -> Json:
    screen, play = news.view.screen, news.table.play
    shown = asdict(screen) | {"picture": _outline(screen.picture), "qr": bool(screen.qr)}
    if play and screen.rows == play.score_rows(look):  # a page always shows the scores
        shown |= {"rows": [], "title": "", "text": screen.title or look.tr("Scores")}
    return shown


@cache
def _outline(picture: str) -> str:
    """As an SVG path."""
    if not picture:
        return ""
    image = pictures()[picture]
    dots = ((x, y) for y in range(image.height) for x in range(image.width))
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in dots if image.getpixel((x, y)))


def _sides(play: Play, look: Look) -> list[Json]:
    return [
        {
            "buttons": side,
            "name": look.names(side),
            "score": score,
            "rank": 1 + sum(other > score for other in play.scores),
            "out": side[0] in play.out,
            "hand": play.owner in side,
        }
        for side, score in zip(play.sides, play.scores, strict=True)
    ]


def _trail(match: Match) -> list[tuple[int, tuple[int, ...]]]:
    """The scores after each turn. The undo history has them, just before the next ruling."""
    after = {match.play.turn: match.play.scores, 0: (0,) * len(match.play.scores)}
    for snapshot in match.undo:
        after.setdefault(snapshot.play.turn - 1, snapshot.play.scores)
    return sorted(after.items())


def _for_host(news: News) -> Json:
    table, look = news.table, look_at(news)
    undo = table.match.undo if table.match and table.stage == "play" else ()
    groups: list[tuple[str, tuple[Setting[Any], ...]]] = [("pibuzz", (VOLUME, LANGUAGE))]
    groups += [(look.tr(g.rulebook.title), g.rulebook.house_rules) for g in GAMES.values()]
    return {
        "undo": what_is_undone(undo[-1], look) if undo else "",
        "step": table.rulebook.correction,
        "rules": [
            {"title": title, "rules": [_rule(rule, look) for rule in rules if rule is not DECK]}
            for title, rules in groups
        ],
        "deck": _rule(DECK, look),
    }


def _rule(setting: Setting[Any], look: Look) -> Json:
    value = look.settings[setting]
    options = list(setting.dial.options(look.library)) if setting.dial else []
    if options and value not in options:
        options.append(value)
    return {
        "key": setting.key,
        "label": look.tr(setting.dial.label) if setting.dial else setting.key,
        "value": value,
        "options": [(option, describe(setting, option, look)) for option in options],
    }
