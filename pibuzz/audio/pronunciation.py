"""Respells a line for the speech engine. Captions and transcripts keep the real spelling."""

import re

_RESPELLINGS = {
    "en": ((r"(?<!\S)-(?=\d)", "minus "),),
    "fr": (
        (r"(?<!\S)-(?=\d)", "moins "),  # espeak drops the sign
        (r"\b([2-6])1 secondes", r"\g<1>0 et une secondes"),
        (r"\b81 secondes", "80 une secondes"),
        ("Give Me Five", "Guive mi faïve"),
        ("TextStory", "Texte stori"),
        (r"\bQuiz\b", "Couise"),
        (r"\bBD\b", "bédé"),  # not "boulevard"
        ("collectionne", "collexionne"),
        (r"\bbêtes à\b", "bête à"),  # no liaison
    ),
}


def pronounced(text: str, language: str) -> str:
    # Brackets open phoneme codes and markup in espeak, SAPI and macOS; NUL would end the text.
    text = re.sub(r"[\[\]<>\x00-\x1f]", " ", text)
    # Engines spell out a name in capitals, or drop its end. "TV" stays as it is.
    text = re.sub(r"\w{3,}", lambda word: word[0].title() if word[0].isupper() else word[0], text)
    for pattern, spelling in _RESPELLINGS.get(language, ()):
        text = re.sub(pattern, spelling, text)
    return text.strip()
