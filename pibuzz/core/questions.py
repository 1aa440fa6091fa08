"""The questions of a quiz show, whichever file they came from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

OPEN, CHOICE, TRUTH, NUMBER = "open", "choice", "truth", "number"
ANY_KIND = "any"  # it can be asked with its choices or without, and the box decides
MOST_CHOICES = 4  # the colours of a Buzz! pad

_NUMBER = re.compile(r"[+-]?([0-9]{1,3}( [0-9]{3})+|[0-9]{1,15})([.,][0-9]{1,9})?")
_SAME_PLACE = 0.6  # of a set's right answers: more than chance would put there


class Media(NamedTuple):
    """A picture or a sound. Its name may give the answer away, so no page is ever told it."""

    holder: str  # the full path of a folder or of a .zip
    name: str  # within that, with / between folders


@dataclass(frozen=True)
class Question:
    text: str  # empty if the picture or the sound is all there is
    answer: str
    kind: str = OPEN
    choices: tuple[str, ...] = ()  # the answer among them. For TRUTH, the true one is first
    also_right: tuple[str, ...] = ()
    round: str = ""
    topic: str = ""
    points: int = 1
    seconds: int = 0  # 0 for the house rule
    note: str = ""  # read after the answer
    picture: Media | None = None
    sound: Media | None = None

    @property
    def key(self) -> str:
        """The same wherever it is read from, so that it is known to have been asked."""
        media = (each.name for each in (self.picture, self.sound) if each)
        return f"question {crc32('|'.join((self.text, self.answer, *media)).encode()):08x}"

    def is_right(self, choice: str) -> bool:
        return choice == self.answer or choice in self.also_right


@dataclass(frozen=True, eq=False)
class QuestionSet:
    questions: Sequence[Question]
    recordings: Mapping[str, Media] = field(default_factory=dict)  # by the text that each says

    @cached_property
    def is_predictable(self) -> bool:
        """Whether the right choice keeps to one place, so that the choices must be shuffled."""
        places = Counter(q.choices.index(q.answer) for q in self.questions if _has_an_order(q))
        return max(places.values(), default=0) > _SAME_PLACE * places.total()


def _has_an_order(question: Question) -> bool:
    return bool(question.choices) and question.kind != TRUTH


def number_in(text: str) -> float | None:
    """Spaces may part the thousands, and a comma is a decimal point."""
    plain = " ".join(text.replace("−", "-").split())
    return float(plain.replace(" ", "").replace(",", ".")) if _NUMBER.fullmatch(plain) else None
