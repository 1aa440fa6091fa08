"""What the words at the top of a column say about it, in English and French."""

import re
import string
from enum import Enum, auto

from pibuzz.core.library import CARD_LINES

THEME = r"th[eèé]m[ea]"
SUBJECT = rf"{THEME}|sujet|topic|subject|cat[eé]gor(y|ie)"


class Holds(Enum):
    THEMES = auto()
    CATEGORIES = auto()  # the themes of one sheet, and what another sorts its themes by
    NUMBERS = auto()
    NOTES = auto()
    SAY_AS = auto()


def _named(words: str) -> re.Pattern[str]:
    return re.compile(rf"({words})s?\.?[ _-]?(n[o°º])? ?#? ?\d{{0,2}} ?:?", re.IGNORECASE)


_NAMES = {
    Holds.THEMES: _named(
        rf"{THEME}|sujet|topic|subject|question|prompt|line|ligne|col|column|colonne|field"
    ),
    Holds.CATEGORIES: _named("cat[eé]gor(y|ie)"),
    Holds.NUMBERS: _named("card|carte|n[o°º]|num|num[eé]ro|number|id|#"),
    Holds.NOTES: _named(
        "note|comment|commentaire|remark|remarque|observation|description|ex[ae]mple|answer"
        "|r[eé]ponse|difficult[yeé]|level|niveau|author|auteur|source|date"
        "|(added|suggested) by|(ajout|propos)[eé] par"
    ),
    Holds.SAY_AS: _named("say([ _-]?it)?[ _-]?as|se dit|se prononce|pron[uo]nciation"),
}
_PLACE = re.compile(r"#? ?\d{1,2} ?:?")
_NEVER_A_THEME = re.compile(rf"{THEME}s?( ?1)? ?:?", re.IGNORECASE)


def holds(name: str) -> Holds | None:
    return next((kind for kind, names in _NAMES.items() if names.fullmatch(name)), None)


def is_header(cells: list[str]) -> bool:
    """One such word is not enough, since "Questions" and "Notes" are fine themes."""
    if len(cells) < 2:
        return False
    kinds = [Holds.THEMES if _PLACE.fullmatch(cell) else holds(cell) for cell in cells]
    if _PLACE.fullmatch(cells[0]) and not _PLACE.fullmatch(cells[1]):  # a card and its number
        return False
    of_themes = {Holds.THEMES, Holds.CATEGORIES}.intersection(kinds)
    beside_the_card = {Holds.NOTES, Holds.SAY_AS}.intersection(kinds[CARD_LINES:])
    return (
        (all(kinds) and bool(of_themes))
        or names_themes(cells)
        or bool(beside_the_card)
        or _names_a_card(cells[-CARD_LINES:])
    )


def names_themes(cells: list[str]) -> bool:
    return any(map(_NEVER_A_THEME.fullmatch, cells))


def _names_a_card(cells: list[str]) -> bool:
    """A to F, or "Round 1" to "Round 6"."""
    stem = cells[-1].rstrip(string.digits)
    numbered = [f"{stem}{n}" for n in range(1, CARD_LINES + 1)]
    return "".join(cells).upper() == "ABCDEF" or (cells == numbered and len(stem.split()) <= 1)
