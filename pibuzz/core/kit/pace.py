"""The rules cannot hear the voice, so they allow each line a time from its length."""

from pibuzz.core.cues import Say
from pibuzz.core.kit.context import StepContext
from pibuzz.core.units import MS, earliest

_A_LINE, _A_CHARACTER, _BETWEEN_LINES = 430 * MS, 54 * MS, 160 * MS
_DIGIT = 7  # takes as long to say as this many more letters


def time_to_say(text: str) -> int:
    return _A_LINE + _A_CHARACTER * (len(text) + _DIGIT * sum(map(str.isdigit, text)))


def time_spoken(ctx: StepContext) -> int:
    """Of all that this step has said so far."""
    lines = (cue for cue in ctx.cues.items if isinstance(cue, Say) and cue.pieces)
    lengths = (earliest(cue.within, time_to_say(cue.text)) or 0 for cue in lines)
    return sum(length + _BETWEEN_LINES for length in lengths)
