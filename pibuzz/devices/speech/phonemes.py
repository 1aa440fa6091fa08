"""Spells text in the phonemes that Kokoro was trained on, through espeak-ng."""

import logging
import re
from functools import cache
from typing import Any

_ACCENTS = {"en": "en-us", "fr": "fr-fr"}
_TIE = "^"  # espeak-ng puts it inside a phoneme that takes two letters
# Kokoro has one symbol for each of these. Its English has no length marks, and always sounds an r.
_SYMBOLS = {"a^ɪ": "I", "a^ʊ": "W", "e^ɪ": "A", "o^ʊ": "O", "ɔ^ɪ": "Y", "d^ʒ": "ʤ", "t^ʃ": "ʧ"}
_FRENCH = {"œ̃": "ɛ̃"}  # as most of France says it; the model's "un" is heard as "en"
_ENGLISH = {
    "ʔˌn̩": "ʔn",
    "ʔn̩": "ʔn",
    "ə^l": "ᵊl",
    "ɚ": "əɹ",
    "ɜːɹ": "ɜɹ",
    "ɜː": "ɜɹ",
    "ɐ": "ə",
    "ː": "",
    "o": "ɔ",
    "ɾ": "T",
    "ʔ": "t",
    "r": "ɹ",
    "ɹɹ": "ɹ",
    "x": "k",
}


def phonemes(text: str, language: str) -> str:
    """Punctuation is kept, since it sets the tune."""
    spelt = " ".join(_espeak(language).phonemize([text], strip=True))
    for old, new in (*_SYMBOLS.items(), *(_ENGLISH if language == "en" else _FRENCH).items()):
        spelt = spelt.replace(old, new)
    spelt = re.sub(r"(?<!\S)I\b", "ˌI", spelt)  # with no stress at all, the model drops the word
    return re.sub(r" (?=[?!:;])|[-^]", "", spelt)


@cache
def _espeak(language: str) -> Any:
    from phonemizer.backend import EspeakBackend

    quiet = logging.Logger("phonemizer", logging.ERROR)
    if not EspeakBackend.is_available():
        raise OSError("the natural voice needs espeak-ng for its phonemes")
    return EspeakBackend(
        _ACCENTS[language],
        preserve_punctuation=True,
        with_stress=True,
        tie=_TIE,
        language_switch="remove-flags",
        logger=quiet,
    )
