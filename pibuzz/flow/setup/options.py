"""What the set-up can offer to those who have joined."""

from collections.abc import Sequence
from dataclasses import replace

from pibuzz.core.kit.formats import Format
from pibuzz.core.settings import PAGE
from pibuzz.core.text import Text
from pibuzz.flow.people.roster import can_buzz, same_players
from pibuzz.flow.people.state import Doubt
from pibuzz.flow.programme import proposal
from pibuzz.flow.programme.state import EVENING
from pibuzz.flow.state import BoxState
from pibuzz.games import GAMES


def games_on_offer(state: BoxState) -> list[str]:
    return state.edition.offers("games", (*GAMES, EVENING))


def fitting(state: BoxState) -> list[Format]:
    """Those that the box itself proposes."""
    found = {each.name: each for each in state.rulebook.formats if fits(state, each)}
    return [found[name] for name in state.edition.offers(state.setup.game, found)]


def fits(state: BoxState, format: Format) -> bool:
    has_its_page = state.settings[PAGE] or not format.needs_page
    return has_its_page and len(state.setup.joined) in format.players


def first_format(state: BoxState, formats: list[Format]) -> Format:
    count = len(state.setup.joined)
    as_it_was = state.edition.proposed.get(state.setup.game, {})
    return max(formats, key=lambda f: (count in as_it_was.get(f.name, ()), count in f.first_with))


def following_format(state: BoxState) -> Format:
    formats = fitting(state)
    at = formats.index(state.chosen_format) + 1 if state.chosen_format in formats else 0
    return formats[at % len(formats)]


def with_joined(state: BoxState, players: Sequence[str]) -> BoxState:
    return state.having(replace(state.setup, joined=tuple(players), format="", teams=()))


def is_enough(state: BoxState) -> bool:
    if state.setup.draft or state.programme:
        return len(state.setup.joined) >= proposal.FEWEST
    return bool(fitting(state))


def may_keep_the_players(state: BoxState) -> bool:
    return not state.setup.joined and is_enough(with_joined(state, same_players(state)))


def needed(state: BoxState) -> Text:
    fewest = min(min(each.players) for each in state.rulebook.formats)
    fewest = proposal.FEWEST if state.setup.draft or state.programme else fewest
    if fewest == 1:
        return Text("Press your button to join.")
    return Text("At least {n} players", n=fewest)


def open_doubt(state: BoxState) -> Doubt | None:
    return next((doubt for doubt in state.evening.doubts if doubt.on_the_box), None)


def without_a_buzzer(state: BoxState) -> list[str]:
    return [each for each in state.game.present if not can_buzz(state, each)] if state.game else []
