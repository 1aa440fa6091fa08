"""One question of each kind for the tour: as people write them, and as long as they may be."""

from collections.abc import Sequence
from dataclasses import replace

from pibuzz.core.kit.pace import time_to_say
from pibuzz.core.library import Library
from pibuzz.core.questions import CHOICE, NUMBER, TRUTH, Media, Question, QuestionSet
from pibuzz.core.units import SECOND
from pibuzz.files.loading import built_in_library

SET = "Friday night at the Red Lion"
_PICTURE, _SONG = Media("album", "fuji.jpg"), Media("album", "bolero.mp3")
_PROSE = (
    "Parmi les navigateurs portugais qui longèrent les côtes africaines au quinzième siècle, "
    "lequel doubla le premier le cap des Tempêtes, rebaptisé ensuite par son souverain, "
)

USUAL = (
    Question(
        "Which planet has the shortest day?",
        "Jupiter",
        CHOICE,
        ("Mercury", "Jupiter", "Mars", "Neptune"),
        round="Out of this world",
        topic="Space",
        note="It turns once in just under ten hours.",
    ),
    Question(
        "An octopus has three hearts.", "True", TRUTH, ("True", "False"), topic="Animals", points=2
    ),
    Question("How high is Mount Everest, in metres?", "8849", NUMBER),
    Question("Who painted the ceiling of the Sistine Chapel?", "Michelangelo"),
    Question("", "Mount Fuji", also_right=("Fujisan",), picture=_PICTURE),
    Question(
        "In which country is this mountain?",
        "Japan",
        CHOICE,
        ("Japan", "Chile", "Tanzania", "New Zealand"),
        picture=_PICTURE,
    ),
    Question("", "Boléro", sound=_SONG),
)


def _prose(length: int, start: str = "") -> str:
    return f"{start} {_PROSE * 4}".strip()[:length].strip()


def _at_its_longest(question: Question) -> Question:
    choices = question.choices
    if question.kind == CHOICE:
        choices = tuple(_prose(120, each) for each in choices)
    keeps_its_answer = question.kind in (TRUTH, NUMBER)
    return replace(
        question,
        text=_prose(500, question.text) if question.text or question.picture else "",
        answer=question.answer if keeps_its_answer else _prose(120, question.answer),
        choices=choices,
        round=question.round and _prose(100, question.round),
        topic=_prose(100, question.topic),
        points=1000 if question.points > 1 else 1,
        note=_prose(500),
    )


LONGEST = tuple(map(_at_its_longest, USUAL))


def library_of(questions: Sequence[Question]) -> Library:
    return replace(built_in_library(), sets={SET: QuestionSet(questions)})


def time_to_read(question: Question) -> int:
    """In seconds, with its choices, and until the clock is running."""
    return sum(map(time_to_say, (question.text, *question.choices))) // SECOND + 6
