"""Respells a line for the speech engine. Captions and transcripts keep the real spelling."""

import re

from pibuzz.audio.respellings import RESPELT
from pibuzz.audio.roman_numerals import in_figures

# Those that are said letter by letter, though they have a vowel as a name does.
_INITIALS = re.compile(
    "USA|UAE|URSS|USSR|FBI|CIA|VIP|DIY|UFO|SUV|ATM|NBA|ABC|USB|CEO|DNA|ADN|RER|EDF|RATP|SOS|UCLA"
    "|IBM|ITV|MBA|NYC|RSPCA|YMCA|OGM|ONG|PMU|EPS|ULM|IRM|MRI|CPU|URL|GPIO|SPI|I2S|[B-DF-HJ-NP-TV-XZ]+"
)
_LETTER = r"[^\W\d_]"
_MINUS = r"(?<!\S)-(?=\d)|−"
_SLASH_BETWEEN_WORDS = rf"(?<={_LETTER}) ?/ ?(?={_LETTER})"
_RESPELLINGS = {
    "en": (
        (_MINUS, "minus "),
        (r"^([AI]) for\b", r"\1, for"),  # the letters, not the words
        (r"(?i)\b(and|AC|24)/(or|DC|7)\b", r"\1 \2"),
        (r"\bkm/h\b", "kilometres an hour"),
        (_SLASH_BETWEEN_WORDS, " or "),
    ),
    "fr": (
        (_MINUS, "moins "),  # espeak drops the sign
        (r"\b([2-6])1 secondes", r"\g<1>0 et une secondes"),
        (r"\b81 secondes", "80 une secondes"),
        ("Give Me Five", "Guive mi faïve"),
        ("TextStory", "Texte stori"),
        (r"(?i)\bquiz\b", "Couise"),
        (r"^Y comme\b", "i grec comme"),
        (r"\bde plus(?= ?[?.])", "de plusse"),
        (r"\bportent (?=un)", "porte "),  # espeak doubles the t
        (r"\b([Ss]cience|remise)s (?=et |à )", r"\1 "),
        (r"\bBD\b", "bédé"),  # not "boulevard"
        ("collectionne", "collexionne"),
        (r"\bbêtes à\b", "bête à"),  # no liaison
        (r"(?i)\b(m)ythe(s?)\b", r"\1ite\2"),  # espeak takes it for English
        (r"\b[EÉ]li[sz]abeth\b", "Élizabette"),  # likewise
        (r"(?i)\b(et|AC)/(ou|DC)\b", r"\1 \2"),
        (r"\bkm/h\b", "kilomètres-heure"),
        (_SLASH_BETWEEN_WORDS, " ou "),
        # "voisin·e·s" is said as "voisins".
        (rf"(?<={_LETTER})[·‧⋅•](?:[a-zè]{{1,6}}?)[·‧⋅•]?(s?)\b", r"\1"),
        (rf"(?<={_LETTER})\([lnt]?e\)", ""),
    ),
}


def pronounced(text: str, language: str) -> str:
    # Brackets open phoneme codes and markup in espeak, SAPI and macOS; NUL would end the text.
    text = re.sub(r"[\[\]<>\x00-\x1f]", " ", text)
    text = re.sub(r"\w{3,}", lambda word: _capitals(word[0]), in_figures(text, language))
    for pattern, spelling in _RESPELLINGS.get(language, ()):
        text = re.sub(pattern, spelling, text)
    respelt = RESPELT.get(language, {})
    text = re.sub(r"\w+(?:-\w+)*", lambda word: respelt.get(word[0].lower(), word[0]), text)
    return re.sub(" ?· ?", ", ", text).strip()


def _capitals(word: str) -> str:
    """Engines spell out a name in capitals, or drop its end, and read some initials as a word."""
    if _INITIALS.fullmatch(word):
        return ".".join(word)
    return word.title() if word.isupper() else word
