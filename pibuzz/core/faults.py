"""How the box shows that something is wrong, without getting in the game's way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pibuzz.core.context import DrawContext
from pibuzz.core.display import Screen
from pibuzz.core.flow.state import BoxState
from pibuzz.core.settings import DECK
from pibuzz.core.units import SECOND
from pibuzz.core.words import Message

_WARNING_BEAT = 2 * SECOND
_EXPLANATION_BEAT = 5 * SECOND


@dataclass(frozen=True)
class Fault:
    label: Message  # fits the screen's header
    explanation: Message  # spoken once
    in_full: bool = False  # also shown whole, between games: someone has a file to mend
    deck: str = ""  # the name of the deck that it is about


def deck_fault_key(name: str) -> str:
    return f"deck {name}"


def deck_fault(name: str, problem: Message) -> Fault:
    return Fault(Message("Theme deck"), problem, in_full=True, deck=name)


def with_faults(
    screen: Screen, faults: Sequence[Fault], state: BoxState, since: int, ctx: DrawContext
) -> Screen:
    """`since` is the time of the latest change, after which the real screen always comes first."""
    between_games = state.phase in ("choose", "resume")
    # A deck that nobody is playing with only gets a word in the header, between games.
    pressing = [fault for fault in faults if fault.deck in ("", state.settings[DECK])]
    faults = faults if between_games else pressing
    if not faults:
        return screen
    in_full = [fault for fault in pressing if fault.in_full]
    if in_full and between_games and not state.request:
        page = ctx.cycle(since, _EXPLANATION_BEAT, len(in_full) + 1)
        if page:
            fault = in_full[page - 1]
            text = fault.explanation.told(ctx.words)
            warning = fault.label.told(ctx.words)
            return Screen(warning=warning, text=text, yes=screen.yes, no=screen.no)
    elif screen.title and state.phase not in state.rulebook.silent:
        turn, beat = divmod(ctx.cycle(since, _WARNING_BEAT, 3 * len(faults)), 3)
        if beat == 1:
            return replace(screen, warning=faults[turn].label.told(ctx.words))
    return replace(screen, alert=True)
