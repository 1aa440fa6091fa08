"""All that can happen to the box. An event that a script can give knows its own line."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, dataclass_transform

from pibuzz.core.library import Library
from pibuzz.core.settings import Settings
from pibuzz.core.text import Text
from pibuzz.flow.appliance import Network

if TYPE_CHECKING:
    from pibuzz.flow.saved import Saved


@dataclass_transform(frozen_default=True)
class Event:
    """Each kind is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Pressed(Event):
    button: str
    ago: int = 0  # more than 0 if it was known too late to be taken at its own time


class Held(Event):
    """A button that was pressed a second ago is still down."""

    button: str


class Due(Event):
    """The time that `due` gave has come."""


class Woken(Event):
    """The box has just started."""


class Notice(Event):
    text: Text


class Recovered(Event):
    """The saves could not be read at the start, and now they have been."""

    saved: "Saved"
    settings: Settings


class LibraryLoaded(Event):
    """Content has been read, away from the game's thread."""

    library: Library


class Scripted(Event):
    """Each word of `form` that is in capitals, or that gives a choice, is the next field."""

    form: ClassVar[str]

    @property
    def words(self) -> tuple[object, ...]:
        """Its fields, as a script has them."""
        fields = vars(self).values()
        return tuple(each for f in fields for each in (f if isinstance(f, tuple) else (f,)))

    @property
    def line(self) -> str:
        fixed = [word for word in self.form.split() if word.isalpha() and word.islower()]
        return " ".join(map(str, (*fixed, *self.words)))


class Started(Scripted):
    """Short for the presses that set up a game."""

    form = "start GAME N [FORMAT]"
    game: str
    players: int
    format: str = ""


class Taken(Scripted):
    """Short for the presses that open the menu, reach an item and take it."""

    form = "menu ITEM"
    item: str


class Command(Scripted):
    form = "phone SEAT MOVE [DETAIL...]"
    seat: str
    verb: str
    details: tuple[object, ...] = ()
    prompt: str | None = None  # the ids that the phone was showing. A script has none

    @property
    def words(self) -> tuple[object, ...]:
        return self.seat, self.verb, *map(json.dumps, self.details)


class UsbChanged(Scripted):
    form = "usb plugged|unplugged [PLAYER...]"
    devices: str  # "plugged" if there is any to learn from
    wired: tuple[str, ...] = ()  # the seats that have a button, on a pin or on USB


class UsbPads(Scripted):
    form = "usb pads [PLAYER...]"
    seats: tuple[str, ...] = ()  # those that have a Buzz! handset


class UsbWanted(Scripted):
    """The box has no working control, so it begins by itself. Or its controls have come back."""

    form = "usb learn|cancel"
    wish: str


class UsbKey(Scripted):
    form = "usb key N"
    number: int


class WifiAvailable(Scripted):
    form = "wifi available"


class WifiOpened(Scripted):
    form = "wifi open NAME PASSWORD"
    name: str
    password: str

    @property
    def network(self) -> Network:
        return Network(self.name, self.password)

    @property
    def words(self) -> tuple[object, ...]:
        """Recordings are passed around, so the password is left out."""
        return self.name, "0" * len(self.password)


class WifiFailed(Scripted):
    form = "wifi failed TROUBLE"
    trouble: str


class PowerButton(Scripted):
    """The Pi's own, which asks no question: the system is already stopping."""

    form = "power button"


class ReportAvailable(Scripted):
    form = "report available"


class ReportEnded(Scripted):
    form = "report healthy|problems|failed"
    outcome: str
