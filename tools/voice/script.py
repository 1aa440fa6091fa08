"""What a language's pack must hold. Working it out needs no model."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from anyascii import anyascii

from pibuzz.audio.parts import GOES_ON, MINUS, key
from pibuzz.audio.pronunciation import pronounced
from pibuzz.content.languages import languages
from pibuzz.core.buttons import COLOURS
from pibuzz.core.kit.themes import SPELLING
from pibuzz.core.library import KIDS
from pibuzz.core.settings import DECK, LANGUAGE
from pibuzz.core.text import Counted, Words, in_points
from pibuzz.files.loading import built_in_library
from pibuzz.files.schema import SETTINGS
from pibuzz.games.check.speech import NUMBERS
from tools.voice.texts import spoken_texts

_NAMES = Path(__file__).with_name("names")
_USUAL_SCORES = (*range(21), *range(25, 101, 5))
_USUAL_GAINS = range(5, 41, 5)  # in TextStory, where a sentence goes on after them


class Recording(NamedTuple):
    text: str  # ends with … if it runs into the next word
    language: str
    vital: bool = False  # a game is spoilt if it is misheard

    @property
    def key(self) -> str:
        return key(self.text)

    @property
    def runs_on(self) -> bool:
        return self.key.endswith(GOES_ON)

    @property
    def spelling(self) -> str:
        """As the model is given it."""
        return pronounced(self.text.removesuffix("…"), self.language)

    @property
    def name(self) -> str:
        """A new spelling makes a new clip."""
        words = "-".join(re.findall("[a-z0-9]+", anyascii(self.spelling).lower()))[:32].strip("-")
        digest = hashlib.sha256(f"{self.key}\n{self.spelling}".encode()).hexdigest()
        return f"{words or 'sign'}-{digest[:6]}"


def script(language: str) -> list[Recording]:
    """The most needed first."""
    words = languages()[language]
    wanted = [Recording(text, language, vital=True) for text in _vital(words)]
    others = (*_fixed(words), *_with_numbers(words), *first_names(language))
    wanted += [Recording(text, language) for text in others]
    found: dict[str, Recording] = {}
    for recording in wanted:
        found.setdefault(recording.key, recording)
    return [recording for name, recording in found.items() if name]


def themes(language: str) -> list[str]:
    library = built_in_library()
    decks = (library.deck(name, language) for name in ("", KIDS))
    return list(dict.fromkeys(theme.say_as or theme.text for deck in decks for theme in deck))


def first_names(language: str) -> list[str]:
    return (_NAMES / f"{language}.txt").read_text("utf-8").split()


def _vital(words: Words) -> Iterator[str]:
    yield words.tr("Letter")
    yield from map(words.tr, (*NUMBERS, *COLOURS.values()))
    yield from ascii_uppercase
    yield from themes(words.language)


def _fixed(words: Words) -> Iterator[str]:
    for forms in spoken_texts():
        if forms[0] == SPELLING:
            for word in words.tr(SPELLING).split():
                yield words.tr("{letter} for {word}", letter=word[0], word=word)
        elif not (forms[0].isupper() and len(forms[0]) > 3):  # a list of letters is no line
            for template in _translations(forms, words):
                yield from _between_blanks(template)
    yield from (f"{words.tr(colour)}," for colour in COLOURS.values())


def _translations(forms: tuple[str, ...], words: Words) -> list[str]:
    if len(forms) == 1:
        return [words.tr(*forms)]
    return [Counted(*forms, count).translated(words) for count in (1, 2)]


def _between_blanks(template: str) -> Iterator[str]:
    *leading, last = (re.sub(r"^[\s,.:!?]+|\s+$", "", p) for p in re.split(r"{\w+}", template))
    yield from (part if part.endswith(tuple(",.:!?")) else f"{part}…" for part in leading)
    yield last


def _with_numbers(words: Words) -> Iterator[str]:
    yield f"{MINUS}…"
    yield from map(str, range(101))
    yield from (f"{hundreds}…" for hundreds in range(100, 1000, 100))
    yield from (in_points(score).told(words) for score in _USUAL_SCORES)
    yield from (f"{in_points(gain).told(words)}…" for gain in _USUAL_GAINS)
    for length in (3, 4, 5):
        yield words.trn("{n} tile", "{n} tiles", length)
        yield words.trn("{n} character", "{n} characters", length)
    for setting in SETTINGS.values():
        if setting.label and setting not in (LANGUAGE, DECK):
            for value in setting.options(built_in_library()):
                if not isinstance(value, int) or value <= 100:  # hundreds are said apart
                    yield words.typed(setting.describe(value))
