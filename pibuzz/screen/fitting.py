"""Fits text into a box, in the largest font that holds all of it."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from pibuzz.content.art import Font, font

HEIGHTS = (32, 24, 20, 16, 14, 12, 8, 6)
_SMALLEST_COMFORTABLE = 8
_EMOJI_PARTS = ("So", "Sk", "Mn", "Cf", "Cn")


class Fitted(NamedTuple):
    font: Font
    lines: Sequence[str]
    whole: bool = True

    @property
    def height(self) -> int:
        return self.font.height * len(self.lines)

    @property
    def width(self) -> int:
        return self.font.width * max(map(len, self.lines), default=0)


def fit(text: str, width: int, height: int, largest: int = HEIGHTS[0]) -> Fitted:
    """Shrinks first, then splits words, and only then ends the text with an ellipsis."""
    text = drawable(text)
    sizes = [size for size in HEIGHTS if size <= min(largest, height)] or [HEIGHTS[-1]]
    attempts = [(size, False) for size in sizes if size >= _SMALLEST_COMFORTABLE]
    attempts += [(size, True) for size in sizes if size <= _SMALLEST_COMFORTABLE]
    for size, split_words in attempts:
        fitted = Fitted(font(size), _wrap(text, width // font(size).width, split_words))
        if fitted.width <= width and fitted.height <= height and font(size).has(text):
            return fitted
    smallest = font(sizes[-1])
    columns, rows = max(1, width // smallest.width), max(1, height // smallest.height)
    lines = _wrap(drawable(text, smallest), columns, split_words=True)
    if len(lines) <= rows:
        return Fitted(smallest, lines)
    last = " ".join(lines[rows - 1 :])[: columns - 1].rstrip() + "…"
    return Fitted(smallest, [*lines[: rows - 1], last], whole=False)


def drawable(text: str, face: Font | None = None) -> str:
    """A letter that the font lacks becomes its base letter, or a question mark. Emoji go."""
    face = face or font(12)
    if face.has(text):
        return text
    kept = "".join(c for c in text if face.has(c) or unicodedata.category(c) not in _EMOJI_PARTS)
    text = re.sub(" +", " ", kept).strip() or text
    bases = (unicodedata.normalize("NFKD", char)[0] for char in text)
    return "".join(
        char if face.has(char) else base if face.has(base) else "?"
        for char, base in zip(text, bases, strict=True)
    )


def _wrap(text: str, columns: int, split_words: bool) -> list[str]:
    glued = re.sub(r" (?=[?!:;%»])|(?<=«) ", "\u00a0", text)  # French punctuation stays attached
    wrapper = textwrap.TextWrapper(max(1, columns), break_long_words=split_words)
    return [line for paragraph in glued.split("\n") for line in wrapper.wrap(paragraph)]
