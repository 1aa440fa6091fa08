"""Where each item is in the menu. A level has seven at most, the likeliest first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.rulebook import SKIP_ACTION
from pibuzz.core.settings import DECK
from pibuzz.core.text import Text, phrase
from pibuzz.flow.match.state import SHELF
from pibuzz.flow.menu import items
from pibuzz.flow.menu.item import Item
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.state import BoxState

MOST_ITEMS = 7
TOP, MORE, RULES, BOX, EVENING = "menu", "more", "rules", "box", "evening"
_TITLES = {
    MORE: phrase("More"),
    RULES: phrase("House rules"),
    BOX: phrase("The box"),
    EVENING: phrase("The evening"),
    "shelf": phrase("Unfinished games"),
    "people": phrase("Players"),
    "learning": phrase("New to the game"),
    "setup": phrase("Set-up"),
}
_LEVELS = {
    TOP: ("undo", "scores", SKIP_ACTION, "end", "exchange", RULES, "vote", "shelf", MORE, BOX),
    MORE: ("redo", "help", "choose", "people", "learning", "wins", "clear_wins"),
    BOX: ("volume", "page", "power_off", "language", "talk", "setup"),
    EVENING: (
        *("plan_evening", "last_evening", "ranking", "swap_game", "format"),
        *("more_time", "last_game", "end_evening"),
    ),
    "shelf": tuple(f"shelved_{place}" for place in range(1, SHELF + 1)),
    "people": ("players", "correct", "shuffle", "teams", "change_team", "swap", "join_again"),
    "learning": ("practice", "new_guests", "teach"),
    "setup": ("wifi", "wifi_off", "usb", "test", "report", "page_off"),
}


class Level(NamedTuple):
    group: Item | None  # None at the top
    items: tuple[Item, ...]


def levels(state: BoxState, ctx: Context) -> list[Level]:
    """The top one first."""
    found = {item.key: item for item in items.todays(state, ctx)}
    top = _listed(TOP, found, {**_layout(state, ctx), **state.edition.lists}, state)
    for at, item in enumerate(top):
        if item.key == MORE and len(top) + len(item.inside[:-1]) - 1 <= MOST_ITEMS:
            top = (*top[:at], *item.inside[:-1], *top[at + 1 :])
    return list(_with_those_below(Level(None, top)))


def place(found: list[Level], key: str) -> tuple[Level, int]:
    places = ((each, at) for each in found for at, item in enumerate(each.items) if item.key == key)
    return next(places, (found[0], 0))


def offer(state: BoxState, item: Item, ctx: StepContext) -> BoxState:
    """Puts the cursor on it."""
    ctx.hush()
    ctx.speak(item.spoken)
    return state.having(Menu(item.key))


def _layout(state: BoxState, ctx: Context) -> dict[str, tuple[str, ...]]:
    game = state.game if state.in_play and state.unfinished else None
    own = [key for key in game.actions(state.in_game(ctx)) if key != SKIP_ACTION] if game else []
    presets = state.rulebook.presets.items()
    idle = {rule for preset, fixed in presets if state.settings[preset] for rule in fixed}
    idle |= set() if ctx.library.decks else {DECK}
    rules = (rule for rule in state.rulebook.on_the_box if rule not in idle)
    # In a game, the top level has no room for the evening.
    above, below = ((), (EVENING,)) if state.match else ((EVENING,), ())
    return _LEVELS | {
        TOP: (*_LEVELS[TOP][:1], *above, *_LEVELS[TOP][1:]),
        MORE: (*_LEVELS[MORE][:2], *own, *below, *_LEVELS[MORE][2:]),
        RULES: ("kids", *(rule.key for rule in rules)),
    }


def _listed(
    name: str, found: Mapping[str, Item], layout: Mapping[str, Sequence[str]], state: BoxState
) -> tuple[Item, ...]:
    listed = []
    for key in layout[name]:
        if key not in _TITLES:
            listed += [found[key]] if key in found else []
        elif len(inside := _listed(key, found, layout, state)) > 1:
            listed.append(_group(state, key, inside))
        else:
            listed += inside
    return tuple(listed)


def _group(state: BoxState, key: str, inside: tuple[Item, ...]) -> Item:
    def the_long_way(ctx: StepContext) -> BoxState:
        entered = offer(state, inside[0], ctx)
        ctx.say("Holding menu down also leads here.")
        return entered

    group = Item(key, Text(_TITLES[key]), partial(offer, state, inside[0]), yes=phrase("Open"))
    if key == BOX:
        group = replace(group, detail=Text("volume, phones, power"), take=the_long_way)
    back = Item(f"back_from_{key}", Text("Back"), partial(offer, state, group))
    return replace(group, inside=(*inside, back))


def _with_those_below(level: Level) -> Iterator[Level]:
    yield level
    for item in level.items:
        if item.inside:
            yield from _with_those_below(Level(item, item.inside))
