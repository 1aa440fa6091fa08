"""What the box shows, as plain values. The OLED and the pages each draw them in their own way."""

from dataclasses import dataclass
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    value: str
    marked: bool = False


class Clock(NamedTuple):
    left: int  # whole seconds, rounded up
    total: int


@dataclass(frozen=True, kw_only=True)
class Screen:
    """A header, a figure beside a text (or rows), and a footer. Every part is optional."""

    title: str = ""
    corner: str = ""
    letter: str = ""  # a figure, underlined so that M and W differ upside down
    count: str = ""  # a figure
    picture: str = ""  # a figure: the name of one in content/pictures.txt
    qr: str = ""  # a figure: the text to encode
    text: str = ""
    note: str = ""
    rows: tuple[Row, ...] = ()
    clock: Clock | None = None
    yes: str = ""
    no: str = ""
    flash: bool = False
    alert: bool = False  # a corner mark: something is wrong
    warning: str = ""  # takes the header's place


@dataclass(frozen=True)
class Display:
    screen: Screen
    lamps: frozenset[str] = frozenset()
    asleep: bool = False
    changes_at: int | None = None  # when to look again, if nothing is pressed
