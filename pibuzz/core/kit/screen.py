"""What the box shows, as plain values. The OLED and the pages each draw them in their own way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pibuzz.core.text import ENGLISH, Name, Text, Wording, Words

DRIFT_PLACES = 6
Choices = Mapping[str, Mapping[str, Wording]]  # by seat, the label of each answer of its phone


class Row(NamedTuple):
    name: Wording
    value: Wording
    marked: bool = False


class Scoreboard(tuple[Row, ...]):
    """Rows that are the scores of the game, which a page shows in its own way."""


class MenuList(tuple[Row, ...]):
    """Rows that are one level of the menu: each item's label and detail, and the cursor."""


class Clock(NamedTuple):
    left: int  # whole seconds, rounded up
    total: int


@dataclass(frozen=True, kw_only=True)
class Screen:
    """A header, a figure beside a text (or rows), and a footer. Every part is optional."""

    title: Wording = ""
    corner: Wording = ""
    letter: str = ""  # a figure, underlined so that M and W differ upside down
    count: str = ""  # a figure
    picture: str = ""  # a figure: the name of one in a pictures.txt
    qr: str = ""  # a figure: the text to encode
    text: Wording = ""
    note: Wording = ""
    rows: tuple[Row, ...] = ()
    clock: Clock | None = None
    yes: Wording = ""  # filled in from the prompt's answers, as is `no`
    no: Wording = ""
    flash: bool = False
    alert: bool = False  # a corner mark: something is wrong
    warning: Wording = ""  # takes the header's place
    words: Words = ENGLISH  # the language to draw it in, which the box fills in

    @property
    def ticking(self) -> bool:
        return self.clock is not None and self.clock.left > 0


@dataclass(frozen=True)
class Display:
    """The screen and the lamps."""

    oled: Screen
    lamps: frozenset[str] = frozenset()
    choices: Choices = field(default_factory=dict)
    host_may_answer: bool = False
    asleep: bool = False  # the screen is dark
    drift: int | None = None  # the screen is dimmed, and in this one of its DRIFT_PLACES
    changes_at: int | None = None  # when to look again, if nothing is pressed

    @property
    def screen(self) -> Screen:
        """With plain texts, and the names as they were typed."""
        screen, typed = self.oled, self.oled.words.typed
        parts = vars(screen).items()
        texts = {part: typed(text) for part, text in parts if isinstance(text, Text | Name)}
        rows = tuple(Row(typed(row.name), typed(row.value), row.marked) for row in screen.rows)
        return replace(screen, rows=rows, **texts)  # type: ignore[arg-type]
