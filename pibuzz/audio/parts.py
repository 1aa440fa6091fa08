"""Divides a line into parts that were each recorded ahead.

A part is known by its words and by how it ends, as in "well played," or "3 points.": the same
words have another tune when the sentence goes on. Capitals and inner punctuation do not count.
"""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

GOES_ON, ENDS, ASKS = ",", ".", "?"
MINUS = "−"
_PUNCTUATION = r"[\s,;:.!?…·()\"«»“”]"
_WORD = re.compile(rf"(\d+[.,]\d+|\w+(?:['’-]\w+)*|(?!{_PUNCTUATION})\S)({_PUNCTUATION}*)")
# Seconds of silence after a part, by the punctuation that follows it.
_BETWEEN_WORDS, _AT_A_COMMA, _AT_A_STOP = 0.015, 0.12, 0.24
# Fewer parts are better, then the right tune; an engine is the last resort.
_PART_COST, _OTHER_TUNE_COST, _ENGINE_COST = 3, 1, 100


class Part(NamedTuple):
    text: str  # a key of the pack if it is recorded, or else a name for an engine to say
    recorded: bool
    pause: float  # seconds of silence after it


class _Word(NamedTuple):
    text: str
    marks: str  # the punctuation after it

    @property
    def pause(self) -> float:
        if re.search("[.!?]", self.marks):
            return _AT_A_STOP
        return _AT_A_COMMA if self.marks.strip() else _BETWEEN_WORDS

    def ending(self, is_last: bool) -> str:
        if "?" in self.marks:
            return ASKS
        stops = re.search("[.!]", self.marks) or (is_last and not re.search("[,:…]", self.marks))
        return ENDS if stops else GOES_ON


def key(text: str) -> str:
    """Empty if there is nothing to say. A part that runs into the next word is written with …"""
    words = _words(text)
    return _joined(words) + words[-1].ending(is_last=True) if words else ""


def parts(text: str, recorded: Container[str], names: Iterable[str] = ()) -> list[Part] | None:
    """None if anything but one of these names is not recorded."""
    words, spelling = _words(text), {_joined(_words(name)): name for name in names}
    best: dict[int, tuple[int, list[Part]]] = {0: (0, [])}  # by the number of words covered
    for start in range(len(words)):
        if start not in best:
            continue
        for end in range(start + 1, len(words) + 1):
            said, last, is_last = _joined(words[start:end]), words[end - 1], end == len(words)
            tune, pause = last.ending(is_last), 0.0 if is_last else last.pause
            found = next((said + t for t in (tune, ENDS, GOES_ON) if said + t in recorded), None)
            if found:
                cost = _PART_COST + _OTHER_TUNE_COST * (found[-1] != tune)
                part = Part(found, True, pause)
            elif said in spelling:
                cost, part = _ENGINE_COST, Part(spelling[said], False, pause)
            else:
                continue
            cost += best[start][0]
            if end not in best or cost < best[end][0]:
                best[end] = (cost, [*best[start][1], part])
    return best[len(words)][1] if len(words) in best else None


def _words(text: str) -> list[_Word]:
    text = re.sub(r"(?<![^\s(])-(?=\d)", f"{MINUS} ", text.replace("’", "'"))
    # Hundreds are recorded apart, so that any score up to 999 can be said.
    text = re.sub(r"(?<![\w.,])([1-9])(?:0([1-9])|([1-9]\d))(?![.,]?\d|\w)", r"\g<1>00 \2\3", text)
    return [_Word(word.lower(), marks) for word, marks in _WORD.findall(text)]


def _joined(words: Iterable[_Word]) -> str:
    return " ".join(word.text for word in words)
