"""The screen and the lamps: the prompt, with any fault added, and dimmed when nobody is playing."""

from collections.abc import Sequence
from dataclasses import replace

from pibuzz.core.context import DrawContext
from pibuzz.core.display import DRIFT_PLACES, Display
from pibuzz.core.faults import Fault, with_faults
from pibuzz.core.flow.prompts import prompt
from pibuzz.core.flow.state import BoxState
from pibuzz.core.names.marks import screen_as_typed
from pibuzz.core.settings import IDLE
from pibuzz.core.units import SECOND, seconds

DRIFT_EVERY = 10 * SECOND


def display(state: BoxState, faults: Sequence[Fault], active_at: int, ctx: DrawContext) -> Display:
    """`active_at` is the time of the latest press or other change."""
    asked = prompt(state, ctx)
    screen = with_faults(asked.labelled_screen, faults, state, active_at, ctx)
    shown = Display(
        screen_as_typed(screen), frozenset(asked.lamps), asked.id, asked.host_may_answer
    )
    idle = seconds(state.settings[IDLE])
    if idle and not screen.ticking and not ctx.before(active_at + idle):
        # A press counts even if it wakes the screen, so it goes dark only where none can do harm.
        if state.phase == "choose" and not state.request:
            shown = replace(shown, asleep=True)
        else:
            shown = replace(shown, drift=ctx.cycle(active_at + idle, DRIFT_EVERY, DRIFT_PLACES))
    return replace(shown, changes_at=ctx.changes_at, marked=screen)
