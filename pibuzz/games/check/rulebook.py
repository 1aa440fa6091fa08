"""The formats, house rules and rulings of Give Me Five."""

from dataclasses import replace
from typing import Any

from pibuzz.core import validators
from pibuzz.core.kit.formats import PAIRS, SOLO, TEAMS, TRIOS, Format, at_least
from pibuzz.core.kit.rulebook import THROUGHOUT, VERDICT, Length, Rulebook, Ruling
from pibuzz.core.kit.themes import CHANGE_THEME
from pibuzz.core.kit.tones import BUZZING, Note, Tone
from pibuzz.core.library import CARD_LINES
from pibuzz.core.settings import DECK, Setting, sudden_death, switch, wait
from pibuzz.core.text import Counted, Joined, Refused, Text, in_seconds, phrase
from pibuzz.core.units import MS, SECOND
from pibuzz.core.validators import number, whole
from pibuzz.games.check.deck import parse_deck
from pibuzz.games.check.migrations import MIGRATIONS

LETTERS_PER_THEME = 3
USUAL_LETTERS = phrase("ABCDEFGHILMNOPRSTW")  # each language has its own


def _letters(value: object) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "".join(value)
    letters = validators.text(120)(value).upper().replace(" ", "").replace(",", "")
    for letter in letters:
        if not letter.isalpha():
            raise Refused("{value} is not a letter", value=validators.quoted(letter))
        if letters.count(letter) > 1:
            raise Refused("{value} comes twice", value=validators.quoted(letter))
    return letters


SEARCH_SECONDS = Setting[float]("check.search_seconds", 45, number(0, 3600)).with_dial(
    phrase("Time to search"), (20, 30, 45, 60, 90, 0), unit=in_seconds, in_play=True
)
RETRY_SECONDS = Setting[float]("check.retry_seconds", 10, number(0, 3600)).with_dial(
    phrase("Time after a miss"), (5, 10, 15, 20, 30), unit=in_seconds, in_play=True
)
HINT_SECONDS = Setting[float]("check.hint_seconds", 15, number(0, 3600)).with_dial(
    phrase("Time to guess"), (10, 15, 20, 30, 0), unit=in_seconds, in_play=True
)
LEAD_IN = Setting("check.lead_in", 1.5, number(0, 10)).with_dial(
    phrase("Pause before five"), (0, 1.5, 2.5), unit=in_seconds, nothing=Joined(0), in_play=True
)
ROUNDS = Setting("check.rounds", 6, whole(1, 12)).with_dial(
    phrase("Game length"), (2, 3, 4, 5, 6), unit=lambda n: Counted("{n} theme", "{n} themes", n)
)
LINE = Setting("check.line", 0, whole(0, CARD_LINES)).with_dial(
    phrase("Card line"), range(CARD_LINES + 1), nothing=Text("any"), in_play=True
)
LETTERS = Setting("check.letters", "", _letters).with_dial(
    phrase("Letters"),
    ("", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    unit=lambda letters: Counted("{n} letter", "{n} letters", len(letters)),
    nothing=Text("the usual 18"),
)

SPELL_LETTERS = switch("check.spell_letters", phrase("Spell the letter"))
TIEBREAK = sudden_death("check.tiebreak")
_CLOCKS = (SEARCH_SECONDS, RETRY_SECONDS, HINT_SECONDS, LEAD_IN)
SOLO_LEAD_IN = wait("check.solo_lead_in", 750 * MS)

BY_THE_BOOK = switch("check.by_the_book", phrase("By the rulebook"), in_play=False)
# The published rules count at once, and have no clock but the ten seconds after a miss.
_THE_BOOK: dict[Setting[Any], object] = {SEARCH_SECONDS: 0, RETRY_SECONDS: 10, HINT_SECONDS: 0}
_THE_BOOK |= {LEAD_IN: 0, SOLO_LEAD_IN: 0, ROUNDS: 6, LETTERS: "", TIEBREAK: False}

BOO = Ruling("boo", phrase("booing {name}"))
REFUSED_HINT = Ruling("refused_hint", phrase("refusing the hint from {name}"))
SKIP = Ruling("skip", phrase("skipping the letter"))

BOOING = Tone("boo", (Note(-10, 0.5, -7, BUZZING),))

QUESTION_AFTER = 4 * SECOND  # of silence at the verdict

_MINUTES_A_THEME = 2.5


def _lengths(format: str, people: int) -> list[Length]:
    """An evening ranks people, so it has no use for a button that a team shares."""
    themes = () if format == "shared" else (3, 5, 6)
    return [Length(count * _MINUTES_A_THEME, {ROUNDS: count}) for count in themes]


RULEBOOK = Rulebook(
    name="check",
    title=phrase("Give Me Five"),
    picture="hand",
    formats=(
        replace(PAIRS, first_with=PAIRS.players),
        replace(SOLO, players=at_least(3), first_with=(3, 5, 7)),
        replace(TRIOS, first_with=(9, 15, 21)),
        Format("shared", phrase("Shared"), phrase("One button per team."), at_least(2), (2,)),
        replace(TEAMS, players=at_least(4), first_with=at_least(11, 2)),
    ),
    phases=("theme", "draw", "search", "hint", "countdown", "verdict", "result"),
    facts=("guesser", "theme", "letter"),
    restarting=("draw", "countdown", "result"),
    silent={
        **dict.fromkeys(("draw", "hint", "countdown", "result"), THROUGHOUT),
        "verdict": QUESTION_AFTER,
    },
    racing=("search",),
    house_rules=(*_CLOCKS, ROUNDS, DECK, LINE, LETTERS, SPELL_LETTERS, TIEBREAK, BY_THE_BOOK),
    on_the_box=(DECK, ROUNDS, BY_THE_BOOK, SEARCH_SECONDS, TIEBREAK),
    presets={BY_THE_BOOK: _THE_BOOK},
    tiebreak=TIEBREAK,
    verdict="verdict",
    between_turns=("theme", "draw", "search", "result"),
    rulings=(VERDICT, BOO, REFUSED_HINT, SKIP, CHANGE_THEME),
    tones=(BOOING,),
    lengths=_lengths,
    parser=parse_deck,
    migrations=MIGRATIONS,
    no_partner_advice=phrase(
        "{name} has no partner, so anyone may slap to guess their hints. Both sides then score."
    ),
    language_advice=phrase("Themes and letters change language from the next letter."),
    join_advice=phrase("Partners join one after the other."),
)
