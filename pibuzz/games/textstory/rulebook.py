"""The formats, house rules, points and rulings of TextStory."""

from dataclasses import replace
from typing import Any

from pibuzz.core import validators
from pibuzz.core.kit.formats import Format, at_least
from pibuzz.core.kit.rulebook import THROUGHOUT, Length, Rulebook, Ruling
from pibuzz.core.kit.tones import CLEAR, tune
from pibuzz.core.settings import Setting, sudden_death, switch
from pibuzz.core.text import Counted, Joined, Refused, Text, in_seconds, phrase
from pibuzz.core.validators import flag, number, whole
from pibuzz.games.textstory.migrations import MIGRATIONS

SMILEY = 0
WORD_POINTS = {3: 5, 4: 10, 5: 15}
SHORTEST_WORD = min(WORD_POINTS)
PENALTY_POINTS = 10
PAPER_TURNS_EACH = 3
CARDS = {
    "mime": phrase("Mime it"),
    "clues": phrase("Give three clues"),
    "story": phrase("Tell a story"),
    "song": phrase("Sing or whistle"),
}


def crossing_points(same_colour: bool, same_shape: bool) -> int:
    return (5, 10, 20)[same_colour + same_shape]


def _face(value: object) -> int:
    if type(value) is not int or value not in (SMILEY, *WORD_POINTS):
        raise Refused(
            "a face is 3, 4, 5, or 0 for the smiley, not {value}", value=validators.quoted(value)
        )
    return value


def _die(value: object) -> tuple[int, ...]:
    faces = validators.list_of(_face, 1, 100)(value)
    if not any(faces):
        raise Refused("a die of smileys only would never let anyone play")
    return faces


SECONDS = Setting[float]("textstory.seconds", 60, number(1, 3600)).with_dial(
    phrase("Hourglass"), (30, 45, 60, 90, 120), unit=in_seconds, in_play=True
)
TURNS_EACH = Setting("textstory.turns_each", 0, whole(0, 100)).with_dial(
    phrase("Game length"),
    (0, 1, 2, 3, 5),
    unit=lambda n: Counted("{n} turn each", "{n} turns each", n),
    nothing=Text("full game"),
)
DIE = Setting[tuple[int, ...]]("textstory.die", (3, 3, 4, 4, 5, 0), _die).with_dial(
    phrase("Die"),
    ((3, 3, 4, 4, 5, 0), (3, 4, 5), (3, 4)),
    unit=lambda faces: Joined(*(face or Text("smiley") for face in faces), by=", "),
    in_play=True,
)
BAG = Setting("textstory.bag", 102, whole(SHORTEST_WORD, 1000)).with_dial(
    phrase("Bag"), (30, 50, 75, 102), unit=lambda n: Counted("{n} tile", "{n} tiles", n)
)
RANDOM_FIRST = Setting("textstory.random_first", True, flag).with_dial(
    phrase("Who starts"),
    (True, False),
    unit=lambda _: Text("by lot"),
    nothing=Text("first to join"),
)

HALF_HOUR = replace(
    switch("textstory.half_hour", phrase("Half-hour game"), in_play=False),
    default=True,
    formerly=False,
    gives_way_to=(TURNS_EACH.key, BAG.key),
)
QUICK_CROSSINGS = switch("textstory.quick_crossings", phrase("Quick crossings"))
TIEBREAK = sudden_death("textstory.tiebreak")

FINDER = Ruling("finder", phrase("the word found by {name}"))
PENALTY = Ruling("penalty", phrase("the penalty for {name}"))
SKIP = Ruling("skip", phrase("skipping the turn"))

DIE_ROLL = tune("die", CLEAR, (20, 0.04), (14, 0.05), (22, 0.04), (16, 0.07), (19, 0.1))

PAPER, PHONES = "paper", "phones"
_SIZES = at_least(3)

_MINUTES_A_TURN, _SHORTEST, _LONGEST = 1.5, 9, 24
_IN_AN_EVENING: dict[Setting[Any], object] = {
    HALF_HOUR: False,
    QUICK_CROSSINGS: True,
    DIE: tuple(face for face in DIE.default if face != SMILEY),  # turns are too few to lose one
}


def _lengths(format: str, people: int) -> list[Length]:
    """Few tables own the tiles, and a crowd would wait too long for its turn."""
    counts = range(1, 6) if format in (PAPER, PHONES) else ()
    found = (
        Length(n * people * _MINUTES_A_TURN, {**_IN_AN_EVENING, TURNS_EACH: n}) for n in counts
    )
    return [length for length in found if _SHORTEST <= length.minutes <= _LONGEST]


RULEBOOK = Rulebook(
    name="textstory",
    title=phrase("TextStory"),
    picture="bubble",
    formats=(
        Format(PAPER, phrase("Paper"), phrase("With pen and paper."), _SIZES),
        Format("tiles", phrase("Tiles"), phrase("With the game's own tiles."), _SIZES),
        Format(PHONES, phrase("Phones"), phrase("With tiles on phones."), _SIZES, needs_page=True),
    ),
    phases=(
        *("pass", "ready", "compose", "card", "perform"),
        *("finder", "crossing", "colour", "shape", "alike", "both", "result"),
    ),
    facts=("tiles", "bag", "card"),
    restarting=("pass", "card", "result"),
    silent=dict.fromkeys(("card", "perform", "finder"), THROUGHOUT),
    between_turns=("pass", "ready", "result"),
    rulings=(FINDER, PENALTY, SKIP),
    tones=(DIE_ROLL,),
    migrations=MIGRATIONS,
    house_rules=(SECONDS, TURNS_EACH, DIE, BAG, RANDOM_FIRST, HALF_HOUR, QUICK_CROSSINGS, TIEBREAK),
    on_the_box=(HALF_HOUR, TURNS_EACH, SECONDS, QUICK_CROSSINGS, TIEBREAK),
    tiebreak=TIEBREAK,
    correction=5,
    lengths=_lengths,
)
