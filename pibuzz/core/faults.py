"""How the box shows that something is wrong, without getting in the game's way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pibuzz.core.scene import Look
from pibuzz.core.table.state import Table
from pibuzz.core.units import SECOND
from pibuzz.core.views import Screen
from pibuzz.core.words import Message

_WARNING_BEAT = 2 * SECOND
_EXPLANATION_BEAT = 5 * SECOND


@dataclass(frozen=True)
class Fault:
    label: Message  # fits the screen's header
    explanation: Message  # spoken once
    in_full: bool = False  # also shown whole, between games: someone has a file to mend


def with_faults(
    screen: Screen, faults: Sequence[Fault], table: Table, since: int, look: Look
) -> Screen:
    """`since` is the latest change at the table: the real screen always comes first after one."""
    if not faults:
        return screen
    in_full = [fault for fault in faults if fault.in_full]
    if in_full and table.phase in ("choose", "resume"):
        page = look.cycle(since, _EXPLANATION_BEAT, len(in_full) + 1)
        if page:
            fault = in_full[page - 1]
            text = fault.explanation.told(look.words)
            return Screen(warning=fault.label.told(look.words), text=text)
    elif screen.title and table.phase not in table.rulebook.silent:
        turn, beat = divmod(look.cycle(since, _WARNING_BEAT, 3 * len(faults)), 3)
        if beat == 1:
            return replace(screen, warning=faults[turn].label.told(look.words))
    return replace(screen, alert=True)
