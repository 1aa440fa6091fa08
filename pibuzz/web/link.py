"""All that passes between the loop and the web server's thread."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from pibuzz.audio.schedule import Entry
from pibuzz.core.cues import Cut
from pibuzz.core.faults import Fault
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.screen import Display
from pibuzz.core.library import Library
from pibuzz.core.settings import PAGE
from pibuzz.core.text import Text
from pibuzz.files.folders import Folders
from pibuzz.flow.box import Reply
from pibuzz.flow.events import Command
from pibuzz.flow.state import BoxState
from pibuzz.web import network
from pibuzz.web.addresses import Addresses


class Buttons(Protocol):
    @property
    def names(self) -> list[str]: ...

    def set(self, button: str, closed: bool) -> None: ...


class SetLoader(Protocol):
    """Both are slow: they read the file."""

    def check(self, path: Path, in_place_of: Sequence[str]) -> None: ...

    def reread(self, name: str) -> Sequence[Text]: ...


# Stops the box, to start it again on the files in a folder. It replies False during a game.
Restorer = Callable[[Path, Callable[[bool], object]], None]


class Party(NamedTuple):
    """There is no box to press, so a phone takes a free seat just by asking."""

    first_phone_hosts: bool


class Batch(NamedTuple):
    """One step's sounds."""

    time: int
    cut: Cut
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Snapshot:
    """The box after one step. It never changes, so the server's thread can read it freely."""

    state: BoxState
    display: Display
    library: Library
    faults: tuple[Fault, ...]
    address: str
    owns_the_saves: bool = True

    @cached_property
    def context(self) -> Context:
        return self.state.context(Context, 0, self.library)


@dataclass
class Link:
    folders: Folders
    addresses: Addresses
    now: Callable[[], int]
    command: Callable[[Command, Reply], None]
    reread_deck: Callable[[str], None]  # slow: it reads the file
    sets: SetLoader
    restore: Restorer
    slap: Callable[[str, int], None]
    wait_for_phones: Callable[[int], None]
    buttons: Buttons | None = None  # only the simulator has any
    party: Party | None = None
    has_a_tv: bool = False  # on the box's own HDMI
    snapshot: Snapshot | None = None
    frame: bytes = b""
    batches: deque[Batch] = field(default_factory=lambda: deque(maxlen=100))
    wake: Callable[[], object] = lambda: None

    def is_open_to(self, address: str, page: str) -> bool:
        is_own_tv = self.has_a_tv and page == "table" and network.is_loopback(address)
        return is_own_tv or bool(self.snapshot and self.snapshot.state.settings[PAGE])

    def has_the_buttons(self, address: str) -> bool:
        """Only the computer that runs a simulator or a party has."""
        return self.buttons is not None and network.is_loopback(address)

    def publish(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.wake()

    def publish_frame(self, frame: bytes) -> None:
        self.frame = frame
        self.wake()
