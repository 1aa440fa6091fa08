"""What the host's phone does in one tap, where the box would take a run of presses."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pibuzz.core import validators
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.settings import LANGUAGE, TALK, TEACH, VOLUME, Setting, by_key
from pibuzz.core.text import Refused
from pibuzz.flow.editions import TREE
from pibuzz.flow.match import matches
from pibuzz.flow.menu import tree
from pibuzz.flow.menu.item import Item
from pibuzz.flow.people import teams
from pibuzz.flow.setup import options
from pibuzz.flow.state import BoxState, Setup
from pibuzz.games import GAMES, HOUSE_RULES

NEXT_TEAM = "/"
OF_THE_BOX: tuple[Setting[Any], ...] = (VOLUME, LANGUAGE, TEACH, TALK)
SETTINGS = by_key(*OF_THE_BOX, *HOUSE_RULES)
# The phone has controls of its own for these items.
_FOR_PEOPLE = ("correct", "players", "swap", "change_team", "exchange")
_ITS_OWN_WAY = (*SETTINGS, "kids", "undo", "redo", *_FOR_PEOPLE)


class Action(NamedTuple):
    item: Item
    group: Item | None


def start(
    state: BoxState, game: object, format: object, seats: Sequence[object], ctx: StepContext
) -> BoxState:
    """A game that is under way is put aside."""
    given = [each if each == NEXT_TEAM else player_at(state, each) for each in seats]
    joined = tuple(dict.fromkeys(each for each in given if each != NEXT_TEAM))
    groups = [tuple(group) for gap, group in groupby(given, NEXT_TEAM.__eq__) if not gap]
    state = matches.shelved(state, ctx.now)
    state = state.having(Setup(validators.one_of(*GAMES)(game), joined=joined))
    for each in (each for each in state.rulebook.formats if options.fits(state, each)):
        arranged = each.in_teams and len(groups) > 1 and sum(map(len, groups)) == len(joined)
        arranged &= not each.side_size or set(map(len, groups)) == {each.side_size}
        if each.name == format and (arranged or NEXT_TEAM not in given):
            return matches.start(teams.proposed(state, each, groups if arranged else ()), ctx)
    raise Refused("That way to play does not suit this number of players.")


def actions(state: BoxState, ctx: Context) -> dict[str, Action]:
    """The items of the menu that a phone may take, by their keys."""
    stopped = matches.stamped(state, ctx.now)  # they expect the game to have been paused
    return {
        item.key: Action(item, level.group)
        for level in tree.levels(stopped, ctx)
        for item in (level.items[:-1] if level.group else level.items)
        if item.by_phone or (state.edition.has(TREE) and _has_no_other_way(item))
    }


def may_press_for(state: BoxState, lamps: Collection[str]) -> list[str]:
    """For someone with no buzzer that works. Never in a race, or to agree to a phone's request."""
    game = state.running
    if not game or game.over or game.phase in game.rulebook.racing or state.phones.shown_request:
        return []
    return [seat for seat in PLAYERS if seat in lamps]


def _has_no_other_way(item: Item) -> bool:
    return not item.inside and item.key not in _ITS_OWN_WAY


def player_at(state: BoxState, seat: object) -> str:
    return state.people.at(validators.one_of(*state.usable_seats)(seat)).id
