"""The languages and theme decks that the rules can draw on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pibuzz.core.words import Words

CARD_LINES = 6


class Theme(NamedTuple):
    text: str
    line: int  # its place on its card, from 1
    say_as: str = ""  # a spelling that the voice reads better
    hard_letters: str = ""  # those for which it has no ordinary word


Deck = tuple[Theme, ...]


@dataclass(frozen=True)
class Library:
    words: Mapping[str, Words]  # by language
    built_in: Mapping[str, Deck]  # by language
    decks: Mapping[str, Deck] = field(default_factory=dict)  # the user's, by name

    def deck(self, name: str, language: str) -> Deck:
        return self.decks.get(name) or self.built_in.get(language) or self.built_in["en"]
