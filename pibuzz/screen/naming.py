"""Fits a text that holds players' names. A name that must be shortened gains its badge, so that
no two come out alike."""

from functools import lru_cache
from typing import NamedTuple

from pibuzz.core.names.marks import Label, worded
from pibuzz.screen.fitting import Fitted, fit

BADGE = "\x04"  # keeps a badge's place in a line
_LONGEST_SHORTENED = 24
_ENDING, _ROOM_FOR_ENDING = 3, 8  # the end tells Marie-Christine from Marie-Christophe


class Wording(NamedTuple):
    text: str
    badges: str  # one character for each BADGE in the text


def wording(text: str, room: int | None = None) -> Wording:
    """`room` is the most characters that any one name may have."""
    badges = []

    def name(label: Label) -> str:
        shown = label.shown if room is None else _shortened(label.shown, room)
        if shown == label.shown and not label.badged:
            return shown
        badges.append(label.badge)
        return f"{BADGE}\u00a0{shown}"

    return Wording(worded(text, name), "".join(badges))


@lru_cache(maxsize=256)
def fit_with_names(text: str, width: int, height: int, largest: int) -> tuple[Fitted, str]:
    """The lines, and their badges in order."""
    whole = wording(text)
    fitted = fit(whole.text, width, height, largest)
    if fitted.whole or whole.text == text:
        return fitted, whole.badges
    for shorter in dict.fromkeys(wording(text, n) for n in range(_LONGEST_SHORTENED, -1, -1)):
        # Only the smallest font is tried: the whole text did not fit even in that one.
        if (attempt := fit(shorter.text, width, height, fitted.font.height)).whole:
            break
    return attempt._replace(whole=False), shorter.badges


def _shortened(name: str, room: int) -> str:
    if len(name) <= room:
        return name
    ending = name[-_ENDING:].lstrip() if room >= _ROOM_FOR_ENDING else ""
    return f"{name[: room - 1 - len(ending)].rstrip()}…{ending}" if room > 1 else ""
